/* arithmetic.c: elementwise operations. Sixteen-bit reals go through float, which has enough bits
 * to spare that rounding twice gives the same as rounding once. */
#include <math.h>

#include "aicore/numeric/dtype.h"

#define CHUNK 256

// NOLINTBEGIN(bugprone-branch-clone): it does not look inside an OpenMP loop
#define EACH(result)                                                                               \
    _Pragma("omp simd") for (size_t i = 0; i < count; i++) to[i] = (result);                       \
    return

static void combine_floats(enum aicpu_operation operation, float *to, const float *a,
                           const float *b, size_t count)
{
    switch (operation) {
    case AICPU_ADD:
        EACH(a[i] + b[i]);
    case AICPU_SUB:
        EACH(a[i] - b[i]);
    case AICPU_MUL:
        EACH(a[i] * b[i]);
    case AICPU_DIV:
        EACH(a[i] / b[i]);
    case AICPU_MAX:
        EACH(a[i] > b[i] || isnan(a[i]) ? a[i] : b[i]);
    case AICPU_MIN:
        EACH(a[i] < b[i] || isnan(a[i]) ? a[i] : b[i]);
    case AICPU_LEAKY_RELU:
        EACH(a[i] >= 0 ? a[i] : a[i] * b[i]);
    case AICPU_ABS:
        EACH(fabsf(a[i]));
    case AICPU_RELU:
        EACH(a[i] <= 0 ? 0 : a[i]);
    case AICPU_EXP:
        EACH(expf(a[i]));
    case AICPU_SQRT:
        EACH(sqrtf(a[i]));
    case AICPU_LN:
        EACH(logf(a[i]));
    default:
        EACH(1 / a[i]);
    }
}

/* Sums and products wrap. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define COMBINE_INTEGERS(type)                                                                     \
    static void combine_##type(enum aicpu_operation operation, type *to, const type *a,            \
                               const type *b, size_t count)                                        \
    {                                                                                              \
        switch (operation) {                                                                       \
        case AICPU_ADD:                                                                            \
            EACH((type)((uint32_t)a[i] + (uint32_t)b[i]));                                         \
        case AICPU_SUB:                                                                            \
            EACH((type)((uint32_t)a[i] - (uint32_t)b[i]));                                         \
        case AICPU_MUL:                                                                            \
            EACH((type)((uint32_t)a[i] * (uint32_t)b[i]));                                         \
        case AICPU_MAX:                                                                            \
            EACH((type)(a[i] > b[i] ? a[i] : b[i]));                                               \
        case AICPU_MIN:                                                                            \
            EACH((type)(a[i] < b[i] ? a[i] : b[i]));                                               \
        default:                                                                                   \
            EACH((type)(a[i] < 0 ? 0 : a[i]));                                                     \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

COMBINE_INTEGERS(int8_t)
COMBINE_INTEGERS(int16_t)
COMBINE_INTEGERS(int32_t)
// NOLINTEND(bugprone-branch-clone)

static void combine_shorts(enum aicpu_operation operation, enum aicpu_element element, uint16_t *to,
                           const uint16_t *a, const uint16_t *b, size_t count)
{
    for (size_t done = 0; done < count; done += CHUNK) {
        const size_t part = count - done < CHUNK ? count - done : CHUNK;
        float left[CHUNK];
        float right[CHUNK];
        element_widen(left, a + done, element, part);
        element_widen(right, b + done, element, part);
        combine_floats(operation, left, left, right, part);
        element_narrow(to + done, left, element, part);
    }
}

void element_combine(enum aicpu_operation operation, enum aicpu_element element, void *to,
                     const void *a, const void *b, size_t count)
{
    if (element == AICPU_E_FLOAT)
        combine_floats(operation, to, a, b, count);
    else if (element_is_real(element))
        combine_shorts(operation, element, to, a, b, count);
    else if (element == AICPU_E_INT32)
        combine_int32_t(operation, to, a, b, count);
    else if (element == AICPU_E_INT16)
        combine_int16_t(operation, to, a, b, count);
    else
        combine_int8_t(operation, to, a, b, count);
}
