/* cast_compound.c: AddReluCast, SubReluCast, MulCast and AddDeqRelu, which combine two sources and
 * convert the result. The combined value is first rounded to the type of the sources. */
#include "aicore/numeric/integer.h"
#include "aicore/vector/cast.h"
#include "aicore/vector/walk.h"

struct compound {
    enum aicore_combination combination;
    struct cast cast;
};

/* A NaN becomes 0 too, unlike in the call Relu. */
static void rectify(float *values, float scale, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float scaled = values[i] * scale;
        values[i] = scaled > 0 ? scaled : 0;
    }
}

/* A float holds the sum of two int16 exactly, so that saturates and does not wrap. */
static void combine_as_floats(const struct compound *compound, void *to, const void *a,
                              const void *b, size_t count)
{
    _Alignas(64) float left[CAST_CHUNK], right[CAST_CHUNK];
    const enum aicore_dtype dtype = compound->cast.from;
    convert_to_float(left, a, dtype, count);
    convert_to_float(right, b, dtype, count);
    if (compound->combination == AICORE_MUL_CAST) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            left[i] *= right[i];
    } else {
        const float sign = compound->combination == AICORE_SUB_RELU_CAST ? -1 : 1;
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            left[i] += sign * right[i];
        rectify(left, 1, count);
    }
    convert_from_float(right, left, dtype, count);
    cast_values(&compound->cast, to, right, count);
}

/* Here, and in the sum of two int32, the arithmetic wraps as it does in Add. */
static void combine_int64(const struct compound *compound, void *to, const uint64_t *a,
                          const uint64_t *b, size_t count)
{
    int64_t results[CAST_CHUNK];
    for (size_t i = 0; i < count; i++) {
        const int64_t sum =
            (int64_t)(compound->combination == AICORE_SUB_RELU_CAST ? a[i] - b[i] : a[i] + b[i]);
        results[i] = compound->combination == AICORE_MUL_CAST ? (int64_t)(a[i] * b[i])
                     : sum > 0                                ? sum
                                                              : 0;
    }
    cast_values(&compound->cast, to, results, count);
}

static void add_and_dequantise(const struct compound *compound, void *to, const uint32_t *a,
                               const uint32_t *b, size_t count)
{
    _Alignas(64) float sums[CAST_CHUNK];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sums[i] = (float)(int32_t)(a[i] + b[i]);
    rectify(sums, compound->cast.scale, count);
    cast_floats(&compound->cast, to, sums, count);
}

static void combine(void *to, const void *a, const void *b, size_t count, const void *context)
{
    const struct compound *compound = context;
    const struct cast *cast = &compound->cast;
    for (size_t done = 0; done < count; done += CAST_CHUNK) {
        void *results = (char *)to + dtype_bytes(cast->to, done);
        const void *left = (const char *)a + dtype_bytes(cast->from, done);
        const void *right = (const char *)b + dtype_bytes(cast->from, done);
        const size_t part = min_size(count - done, CAST_CHUNK);
        if (compound->combination == AICORE_ADD_DEQ_RELU)
            add_and_dequantise(compound, results, left, right, part);
        else if (cast->from == AICORE_DTYPE_INT64)
            combine_int64(compound, results, left, right, part);
        else
            combine_as_floats(compound, results, left, right, part);
    }
}

void aicpu_abi_core_combine_and_cast(const struct aicore_vector_call *call,
                                     enum aicore_combination combination)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const struct compound compound = {
        combination,
        { call->to.dtype, call->a.dtype, AICORE_ROUND_EVEN, core->control,
          combination == AICORE_ADD_DEQ_RELU ? cast_half_scale(core) : 1 },
    };
    vector_map(core, call, (struct lane_job){ .loop = combine, .context = &compound });
}
