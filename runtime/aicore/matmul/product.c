#include "aicore/matmul/product.h"

#include "aicore/memory/buffers.h"

/* The BLAS has no integers. On a CPU with AVX-512 it is no faster than our loops, and it is much
 * slower if it takes that CPU for an older one. For other CPUs it has been tuned, and we have not.
 */
static bool prefers_blas(const struct strip_product *product)
{
    return !product->is_integer && simd_variant != AICORE_SIMD_AVX512;
}

/* Returns false if aicpu was built without a BLAS. */
static bool multiply_in_blas(aicore_gemm_function *blas, const struct strip_product *product)
{
    const int32_t shape[] = { (int32_t)product->rows, (int32_t)product->columns,
                              (int32_t)product->depth };
    aicore_services->cancel_disable();
    const bool is_done =
        blas(product->a, product->b, product->sums, (int32_t)product->pitch, shape, product->adds);
    aicore_services->cancel_enable();
    return is_done;
}

void matmul_multiply(struct aicore *core, aicore_gemm_function *blas,
                     const struct strip_product *product)
{
    if (prefers_blas(product) && multiply_in_blas(blas, product))
        return;
    float *strip = scratch_array(core, SCRATCH_PRODUCT, (size_t)STRIP_DEPTH * MAX_STRIP_WIDTH);
    CHOSEN_VARIANT(strip_loops)->multiply(product, strip);
}
