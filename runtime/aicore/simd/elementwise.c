#include "aicore/simd/elementwise.h"

#include <math.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"

/* How many 16-bit numbers are converted to float at a time, on the stack. */
#define CHUNK 256

// NOLINTBEGIN(bugprone-branch-clone): it does not look inside an OpenMP loop
#define EACH(result)                                                                               \
    _Pragma("omp simd") for (size_t i = 0; i < count; i++) to[i] = (result);                       \
    return

static void apply_to_floats(enum aicore_operation operation, float *to, const float *a,
                            const float *b, size_t count)
{
    switch (operation) {
    case AICORE_OP_ADD:
        EACH(a[i] + b[i]);
    case AICORE_OP_SUB:
        EACH(a[i] - b[i]);
    case AICORE_OP_MUL:
        EACH(a[i] * b[i]);
    case AICORE_OP_DIV:
        EACH(a[i] / b[i]);
    case AICORE_OP_MAX:
        EACH(a[i] > b[i] || isnan(a[i]) ? a[i] : b[i]);
    case AICORE_OP_MIN:
        EACH(a[i] < b[i] || isnan(a[i]) ? a[i] : b[i]);
    case AICORE_OP_LEAKY_RELU:
        EACH(a[i] >= 0 ? a[i] : a[i] * b[i]);
    case AICORE_OP_ABS:
        EACH(fabsf(a[i]));
    case AICORE_OP_RELU:
        EACH(a[i] <= 0 ? 0 : a[i]);
    case AICORE_OP_EXP:
        EACH(expf(a[i]));
    case AICORE_OP_SQRT:
        EACH(sqrtf(a[i]));
    case AICORE_OP_LN:
        EACH(logf(a[i]));
    default:
        EACH(1 / a[i]);
    }
}

/* A result that does not fit wraps around, which C defines only for unsigned types. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_FOR_INTEGERS(type)                                                                  \
    static void apply_to_##type(enum aicore_operation operation, type *to, const type *a,          \
                                const type *b, size_t count)                                       \
    {                                                                                              \
        switch (operation) {                                                                       \
        case AICORE_OP_ADD:                                                                        \
            EACH((type)((uint32_t)a[i] + (uint32_t)b[i]));                                         \
        case AICORE_OP_SUB:                                                                        \
            EACH((type)((uint32_t)a[i] - (uint32_t)b[i]));                                         \
        case AICORE_OP_MUL:                                                                        \
            EACH((type)((uint32_t)a[i] * (uint32_t)b[i]));                                         \
        case AICORE_OP_MAX:                                                                        \
            EACH((type)(a[i] > b[i] ? a[i] : b[i]));                                               \
        case AICORE_OP_MIN:                                                                        \
            EACH((type)(a[i] < b[i] ? a[i] : b[i]));                                               \
        default:                                                                                   \
            EACH((type)(a[i] < 0 ? 0 : a[i]));                                                     \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_FOR_INTEGERS(int8_t)
DEFINE_FOR_INTEGERS(int16_t)
DEFINE_FOR_INTEGERS(int32_t)
// NOLINTEND(bugprone-branch-clone)

/* half and bfloat16 are computed in float, and then rounded again. A float has more than twice
 * their precision, so for +, -, *, / and the square root this equals rounding only once. */
static void apply_to_float16s(enum aicore_operation operation, enum aicore_dtype dtype,
                              uint16_t *to, const uint16_t *a, const uint16_t *b, size_t count)
{
    for (size_t done = 0; done < count; done += CHUNK) {
        const size_t part = min_size(count - done, CHUNK);
        float left[CHUNK];
        float right[CHUNK];
        convert_to_float(left, a + done, dtype, part);
        convert_to_float(right, b + done, dtype, part);
        apply_to_floats(operation, left, left, right, part);
        convert_from_float(to + done, left, dtype, part);
    }
}

void elementwise_apply(enum aicore_operation operation, enum aicore_dtype dtype, void *to,
                       const void *a, const void *b, size_t count)
{
    if (dtype == AICORE_DTYPE_FLOAT)
        apply_to_floats(operation, to, a, b, count);
    else if (dtype_is_floating(dtype))
        apply_to_float16s(operation, dtype, to, a, b, count);
    else if (dtype == AICORE_DTYPE_INT32)
        apply_to_int32_t(operation, to, a, b, count);
    else if (dtype == AICORE_DTYPE_INT16)
        apply_to_int16_t(operation, to, a, b, count);
    else
        apply_to_int8_t(operation, to, a, b, count);
}
