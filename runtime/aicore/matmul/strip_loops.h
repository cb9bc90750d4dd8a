/* strip_loops.h: Matmul's own loops, which multiply row-major matrices of floats.
 *
 * They copy B strip by strip into a small array, which stays in the first cache while all of A
 * passes by. A is read where it lies.
 */
#ifndef AICPU_AICORE_MATMUL_STRIP_LOOPS_H
#define AICPU_AICORE_MATMUL_STRIP_LOOPS_H

#include <aicpu/aicore/cube_abi.h>
#include <stddef.h>

#include "aicore/simd/variant.h"

/* The rows of a strip. An integer sum saturates after each strip, at the same places as in Mmad. Up
 * to there, a sum of products of int8 is exact in a float. */
#define STRIP_DEPTH 128
#define MAX_STRIP_WIDTH 64

struct strip_product {
    struct aicore_float_matrix a, b;
    size_t rows, columns, depth; /* M, N and K */
    void *sums;
    size_t pitch;    /* of the sums. It is a multiple of 16, and the loops may write all of it. */
    bool adds;       /* to the sums, and otherwise the product replaces them */
    bool is_integer; /* the sums are int32_t */
};

struct strip_loops {
    /* `strip` has room for STRIP_DEPTH × MAX_STRIP_WIDTH floats. */
    void (*multiply)(const struct strip_product *product, float *strip);
};

DECLARE_VARIANTS(struct strip_loops, strip_loops);

#endif
