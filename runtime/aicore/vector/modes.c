#include "aicore/vector/modes.h"

#include <string.h>

#include "aicore/numeric/integer.h"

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

bool run_with_saturation(const struct elementwise_job *job)
{
    const enum aicore_operation operation = job->operation;
    if (operation != AICORE_OP_ADD && operation != AICORE_OP_SUB && operation != AICORE_OP_MUL)
        return false;
    const enum aicore_dtype dtype = job->to_dtype;
    const size_t size = dtype_bytes(dtype, 1);
    const wide most = ((wide)1 << (8 * size - dtype_infos[dtype].is_signed)) - 1;
    const wide least = dtype_infos[dtype].is_signed ? -most - 1 : 0;
    for (size_t i = 0; i < job->count; i++) {
        const wide a = load_integer(job->a, dtype, i);
        const wide b = load_integer(job->b, dtype, job->b_shape == B_IS_SCALAR ? 0 : i);
        wide result = operation == AICORE_OP_SUB ? a - b : a + b;
        /* Only two uint64_t can have a product that is too large for 128 bits. */
        if (operation == AICORE_OP_MUL && __builtin_mul_overflow(a, b, &result))
            result = most;
        const uint64_t bits = (uint64_t)(result > most ? most : result < least ? least : result);
        memcpy(job->to + i * size, &bits, size);
    }
    return true;
}
