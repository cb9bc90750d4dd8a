/* A C file that a kernel file includes. */
static int factor_from_c(void)
{
    return 8;
}
