/* args.h: the arguments of the kernels in this folder. */
struct Args {
    int *out;
    const int *in;
    long count;
};
