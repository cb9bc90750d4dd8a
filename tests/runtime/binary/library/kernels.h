/* kernels.h: the arguments of the kernels in the library that these suites load. */
#ifndef TESTS_BINARY_KERNELS_H
#define TESTS_BINARY_KERNELS_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* A test edits the last character of this in a copy of the library, to get another build of it. */
#define VERSION_TEXT "the version is 1"

/* Every kernel's arguments start with the address of its result. */
struct sum_args {
    atomic_int *result;
    int8_t small;
    const int *terms;
    int64_t count;
};

#endif
