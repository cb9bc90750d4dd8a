/* product.h: multiplies row-major matrices of floats, with the BLAS or with our own loops. */
#ifndef AICPU_AICORE_MATMUL_PRODUCT_H
#define AICPU_AICORE_MATMUL_PRODUCT_H

#include "aicore/matmul/strip_loops.h"
#include "aicore/state/aicore.h"

void matmul_multiply(struct aicore *core, aicore_gemm_function *blas,
                     const struct strip_product *product);

#endif
