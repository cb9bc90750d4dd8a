/* main_without_libclang.c: aicpu-lint in a build without libclang. */
#include <stdio.h>

int main(void)
{
    fputs("aicpu-lint: error: this aicpu was configured --without-libclang, so it cannot check the "
          "rules; install libclang 17 or later (Debian: libclang-19-dev), and build it again\n",
          stderr);
    return 2;
}
