// A kernel in an included file, with its qualifiers blanked for other compilers.
#ifndef __global__
#define __global__
#endif
#ifndef __aicpu__
#define __aicpu__
#endif

__global__ __aicpu__ uint32_t in_cpp_file(void *args)
{
    return add_scaled(args, 9);
}
