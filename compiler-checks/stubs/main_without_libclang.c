/* main_without_libclang.c: aicpu-stubs in a build without libclang. */
#include <stdio.h>

int main(void)
{
    fputs("aicpu-stubs: error: this aicpu was configured --without-libclang, so it cannot find "
          "kernels; install libclang 17 or later (Debian: libclang-19-dev), and build it again\n",
          stderr);
    return 1;
}
