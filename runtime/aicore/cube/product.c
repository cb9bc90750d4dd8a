#include "aicore/cube/product.h"

#include "aicore/memory/buffers.h"

void cube_multiply(struct aicore *core, const struct cube_product *product, union cube_sum *sums,
                   bool adds)
{
    const size_t count = (size_t)product->shape[0] * (size_t)product->shape[1];
    /* The BLAS cannot add to integers, so then it writes to another array, and we add below. */
    const bool is_apart = product->is_integer && adds;
    union cube_sum *result = is_apart ? scratch_array(core, SCRATCH_PRODUCT, count) : sums;
    aicore_services->cancel_disable();
    const bool has_blas = product->multiply(product->a, product->b, &result->real,
                                            product->shape[1], product->shape, adds && !is_apart);
    aicore_services->cancel_enable();
    AICORE_REQUIRE(has_blas,
                   "this aicpu was configured without a BLAS, and so cannot multiply matrices");
    if (!product->is_integer)
        return;
    const uint32_t kept = adds ? UINT32_MAX : 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sums[i].integer = (sums[i].integer & kept) + (uint32_t)(int32_t)result[i].real;
}
