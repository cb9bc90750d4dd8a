/* arange.c: Arange. Each element is computed from its index, so no error builds up. */
#include <aicpu/aicore/lib/shapes_abi.h>
#include <string.h>

#include "aicore/lib/shapes/matrix.h"
#include "aicore/memory/buffers.h"
#include "aicore/simd/convert.h"

#define COUNT_AS(type)                                                                             \
    do {                                                                                           \
        type start, stride;                                                                        \
        memcpy(&start, first, sizeof start);                                                       \
        memcpy(&stride, step, sizeof stride);                                                      \
        _Pragma("omp simd") for (uint32_t i = 0; i < (uint32_t)count; i++)((type *)to)[i] =        \
            (type)(start + i * stride);                                                            \
    } while (0)

/* The arithmetic is unsigned, so it wraps as the device's does. */
static void count_integers(void *to, size_t bits, const void *first, const void *step,
                           int32_t count)
{
    if (bits == 16)
        COUNT_AS(uint16_t);
    else if (bits == 32)
        COUNT_AS(uint32_t);
    else
        COUNT_AS(uint64_t);
}

static float value_of(const void *element, enum aicore_dtype dtype)
{
    float value;
    convert_to_float(&value, element, dtype, 1);
    return value;
}

static void count_floats(struct aicore *core, void *to, enum aicore_dtype dtype, double first,
                         double step, int32_t count)
{
    float *values = scratch_array(core, SCRATCH_STAGED, (size_t)count);
#pragma omp simd
    for (int32_t i = 1; i < count; i++)
        values[i] = (float)(first + i * step);
    values[0] = (float)first; /* even if the step is infinite */
    convert_from_float(to, values, dtype, (size_t)count);
}

void aicpu_abi_core_arange(const struct aicore_tensor_view *to, enum aicore_dtype dtype,
                           const void *first, const void *step, int32_t count)
{
    struct aicore *core = AICORE_ENTER("Arange");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !count)
        return;
    AICORE_REQUIRE(count > 0, "the count is %" PRId32 ", and must be positive", count);
    const float difference = value_of(step, dtype);
    if (difference < 0)
        aicore_warn(RISK_NONE, "diffValue is negative; count upwards, and negate the result");
    struct footprint operands[] = { array_footprint("the destination", to, ACCESS_WRITE_CONSTANT,
                                                    dtype_bits(dtype), (size_t)count) };
    scratch_issue(core, &(struct instruction){ PIPE_V, UNIT_VECTOR, OPERANDS(operands) });
    if (dtype_is_floating(dtype))
        count_floats(core, operands[0].data, dtype, value_of(first, dtype), difference, count);
    else
        count_integers(operands[0].data, dtype_bits(dtype), first, step, count);
}
