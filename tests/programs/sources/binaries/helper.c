/* helper.c: a second library of the package, which the kernels' library needs. */
int factor = 2;

int twice(int value)
{
    return factor * value;
}
