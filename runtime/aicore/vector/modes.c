#include "aicore/vector/modes.h"

#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/state/aicore.h"

/* How many elements of each source are on the stack at a time. */
#define CHUNK 256

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_FLUSH(name, type, exponent, sign)                                                   \
    static void name(void *to, const void *from, size_t count)                                     \
    {                                                                                              \
        _Pragma("omp simd") for (size_t i = 0; i < count; i++)                                     \
        {                                                                                          \
            const type bits = ((const type *)from)[i];                                             \
            ((type *)to)[i] = bits & (exponent) ? bits : bits & (sign);                            \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_FLUSH(flush_halves, uint16_t, 0x7C00, 0x8000)
DEFINE_FLUSH(flush_floats, uint32_t, 0x7F800000, 0x80000000)

bool run_without_subnormals(const struct elementwise_job *job)
{
    const size_t size = dtype_bytes(job->to_dtype, 1);
    void (*flush)(void *, const void *, size_t) = size == 2 ? flush_halves : flush_floats;
    _Alignas(64) char a[CHUNK * sizeof(float)];
    _Alignas(64) char b[CHUNK * sizeof(float)];
    struct elementwise_job part = *job;
    part.a = a;
    part.b = b;
    for (size_t done = 0; done < job->count; done += CHUNK) {
        part.count = min_size(job->count - done, CHUNK);
        part.to = job->to + done * size;
        flush(a, job->a + done * size, part.count);
        if (job->b_shape == B_IS_SCALAR)
            flush(b, job->b, 1);
        else
            flush(b, job->b + done * size, part.count);
        if (!elementwise_run(&part))
            return false;
        flush(part.to, part.to, part.count);
    }
    return true;
}

__extension__ typedef __int128 wide;

static wide load_integer(const char *array, enum aicore_dtype dtype, size_t index)
{
    const size_t width = dtype_bits(dtype);
    uint64_t bits = 0;
    memcpy(&bits, array + index * width / 8, width / 8);
    const bool is_negative = dtype_infos[dtype].is_signed && bits >> (width - 1);
    return (wide)bits - (is_negative ? (wide)1 << width : 0);
}

static wide saturate(wide value, enum aicore_dtype dtype)
{
    const bool is_signed = dtype_infos[dtype].is_signed;
    const wide most = ((wide)1 << (dtype_bits(dtype) - is_signed)) - 1;
    const wide least = is_signed ? -most - 1 : 0;
    return value > most ? most : value < least ? least : value;
}

static wide saturated_product(wide a, wide b, enum aicore_dtype dtype)
{
    /* Only two uint64_t can have a product that is too large for 128 bits. */
    wide product;
    return saturate(__builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product, dtype);
}

/* The result before its last saturation, and before any ReLU. */
static wide exact_lane(const struct elementwise_job *job, size_t i)
{
    const enum aicore_dtype dtype = job->to_dtype;
    const wide a = load_integer(job->a, dtype, i);
    const wide b = load_integer(job->b, dtype, job->b_shape == B_IS_SCALAR ? 0 : i);
    switch (job->operation) {
    case AICORE_OP_ADD:
    case AICORE_OP_ADD_RELU:
        return a + b;
    case AICORE_OP_SUB:
    case AICORE_OP_SUB_RELU:
        return a - b;
    case AICORE_OP_MUL:
        return saturated_product(a, b, dtype);
    case AICORE_OP_AXPY:
    case AICORE_OP_MUL_ADD_DST:
        return saturated_product(a, b, dtype) + load_integer(job->to, dtype, i);
    case AICORE_OP_FUSED_MUL_ADD:
    case AICORE_OP_MUL_ADD_RELU:
        return saturated_product(a, load_integer(job->to, dtype, i), dtype) + b;
    default:
        aicore_fail("aicpu lacks it in the mode that saturates integers");
    }
}

bool run_with_saturation(const struct elementwise_job *job)
{
    const bool has_relu = job->operation == AICORE_OP_ADD_RELU ||
                          job->operation == AICORE_OP_SUB_RELU ||
                          job->operation == AICORE_OP_MUL_ADD_RELU;
    const size_t size = dtype_bytes(job->to_dtype, 1);
    for (size_t i = 0; i < job->count; i++) {
        const wide result = saturate(exact_lane(job, i), job->to_dtype);
        const uint64_t bits = has_relu && result < 0 ? 0 : (uint64_t)result;
        memcpy(job->to + i * size, &bits, size);
    }
    return true;
}
