/* product.h: multiplies row-major matrices, for Matmul.
 *
 * Inputs of every type are converted to float, and the BLAS multiplies them. For integers that is
 * exact only up to a certain K, so callers cut K into pieces, whose products are added as integers.
 */
#ifndef AICPU_AICORE_CUBE_PRODUCT_H
#define AICPU_AICORE_CUBE_PRODUCT_H

#include <aicpu/aicore/cube_abi.h>

#include "aicore/cube/epilogue.h"

/* The longest piece of K. 1024 × 128 × 128 is 2²⁴, and a float holds every integer up to that. */
#define CUBE_EXACT_DEPTH 1024

struct cube_product {
    aicore_gemm_function *multiply;
    bool is_integer; /* if so, K must be at most CUBE_EXACT_DEPTH */
    struct aicore_float_matrix a;
    struct aicore_float_matrix b;
    int32_t shape[3]; /* M, N and K */
};

/* Stores the product in `sums`, or with `adds` adds it. `sums` has M rows of N, without gaps. */
void cube_multiply(struct aicore *core, const struct cube_product *product, union cube_sum *sums,
                   bool adds);

#endif
