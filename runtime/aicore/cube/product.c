#include "aicore/cube/product.h"

#define CHUNK 1024

char *cube_need(struct core *core, const struct aicpu_span *span, enum core_buffer buffer,
                const char *role, size_t size)
{
    struct aicpu_span whole = *span;
    if (whole.room > 0)
        whole.room = (int64_t)core_round_up((uint64_t)whole.room, 2 * CUBE_FRACTAL);
    return memory_need_in(core, &whole, buffer, role, size, memory_alignment(buffer));
}

void cube_multiply(struct core *core, const struct cube_product *product, union cube_sum *sums,
                   bool adds)
{
    const size_t count = (size_t)product->shape[0] * (size_t)product->shape[1];
    const bool is_apart = product->is_integer && adds;
    union cube_sum *result = is_apart ? memory_scratch(core, CORE_SCRATCH_PRODUCT, count) : sums;
    core_runtime->cancel_disable();
    const bool has_blas = product->multiply(product->a, product->b, &result->real,
                                            product->shape[1], product->shape, adds && !is_apart);
    core_runtime->cancel_enable();
    CORE_NEED(has_blas,
              "this aicpu was configured without a BLAS, and so cannot multiply matrices");
    if (!product->is_integer)
        return;
    const uint32_t kept = adds ? UINT32_MAX : 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sums[i].integer = (sums[i].integer & kept) + (uint32_t)(int32_t)result[i].real;
}

void cube_store(struct core *core, const struct aicpu_span *span, char *at,
                const union cube_sum *sums, size_t count, enum aicpu_element element,
                enum aicpu_atomic mode)
{
    if (element_bits(element) == 8 * sizeof *sums) {
        memory_store(core, span, at, (const char *)sums, count * sizeof *sums, mode, element);
        return;
    }
    for (size_t done = 0; done < count; done += CHUNK) {
        uint16_t narrow[CHUNK];
        const size_t part = count - done < CHUNK ? count - done : CHUNK;
        element_narrow(narrow, &sums[done].real, element, part);
        memory_store(core, span, at + done * sizeof *narrow, (const char *)narrow,
                     part * sizeof *narrow, mode, element);
    }
}
