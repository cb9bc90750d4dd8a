/* What other.asc defines. */
extern __gm__ int stride;
__aicore__ int in_other_file();
__host__ __aicore__ int pass_of_other_file();
__global__ __mix__(1, 1) void other_kernel(unsigned char *out);
