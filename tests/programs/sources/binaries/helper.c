/* helper.c: a second library of the package, which the kernels' library needs. */
int twice(int value)
{
    return 2 * value;
}
