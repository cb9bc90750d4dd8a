#include "aicore/lib/shapes/fold.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/simd/convert.h"
#include "aicore/simd/reduce.h"

/* A mean starts as a sum. Truth values are 0 and 1, so "any" is a maximum and "all" a minimum. */
static const enum aicore_axis_reduction steps[] = {
    [AICORE_AXIS_SUM] = AICORE_AXIS_SUM,         [AICORE_AXIS_MEAN] = AICORE_AXIS_SUM,
    [AICORE_AXIS_MAX] = AICORE_AXIS_MAX,         [AICORE_AXIS_ANY] = AICORE_AXIS_MAX,
    [AICORE_AXIS_MIN] = AICORE_AXIS_MIN,         [AICORE_AXIS_ALL] = AICORE_AXIS_MIN,
    [AICORE_AXIS_PRODUCT] = AICORE_AXIS_PRODUCT,
};

/* Returns a row as floats, in `space` unless it has that type already. */
static const float *load_row(const struct aicore_axis_call *call, const char *from, size_t row,
                             float *space)
{
    from += dtype_bytes(call->dtype, row * call->pitch);
    if (call->dtype == AICORE_DTYPE_FLOAT)
        return (const float *)from;
    convert_to_float(space, from, call->dtype, call->columns);
    return space;
}

static double fold_row(enum aicore_axis_reduction step, const float *row, size_t count)
{
    if (step != AICORE_AXIS_PRODUCT)
        return reduce_floats((enum aicore_reduction)step, row, count);
    double product = 1;
    for (size_t i = 0; i < count; i++)
        product *= row[i];
    return product;
}

#define FOR_EACH_COLUMN(formula)                                                                   \
    _Pragma("omp simd") for (size_t i = 0; i < count; i++)                                         \
    {                                                                                              \
        const double a = totals[i], b = row[i];                                                    \
        totals[i] = (formula);                                                                     \
    }

/* A NaN stays in a maximum or a minimum. */
static void fold_into(enum aicore_axis_reduction step, double *totals, const float *row,
                      size_t count)
{
    /* NOLINTNEXTLINE(bugprone-branch-clone): it takes any two OpenMP loops for equal */
    if (step == AICORE_AXIS_SUM) {
        FOR_EACH_COLUMN(a + b)
    } else if (step == AICORE_AXIS_PRODUCT) {
        FOR_EACH_COLUMN(a * b)
    } else if (step == AICORE_AXIS_MAX) {
        FOR_EACH_COLUMN((b > a) | (b != b) ? b : a)
    } else {
        FOR_EACH_COLUMN((b < a) | (b != b) ? b : a)
    }
}

static void fold_floats(struct aicore *core, const struct aicore_axis_call *call, void *to,
                        const char *from, size_t results, size_t length)
{
    const enum aicore_axis_reduction step = steps[call->kind];
    double *totals = scratch_array(core, SCRATCH_STAGED, 3 * results + call->columns);
    float *space = (float *)(totals + results);
    for (size_t r = 0; r < call->rows; r++) {
        const float *row = load_row(call, from, r, space);
        if (!call->is_by_column)
            totals[r] = fold_row(step, row, length);
        else if (r)
            fold_into(step, totals, row, results);
        else
            for (size_t i = 0; i < results; i++)
                totals[i] = row[i];
    }
    for (size_t i = 0; i < results; i++)
        space[i] = (float)(call->kind == AICORE_AXIS_MEAN ? totals[i] / (double)length : totals[i]);
    convert_from_float(to, space, call->dtype, results);
}

/* For integers that a float cannot hold. Flipping the sign bit orders them as unsigned ones. */
static void fold_integers(struct aicore *core, const struct aicore_axis_call *call, void *to,
                          const char *from, size_t results, size_t length)
{
    const size_t size = dtype_bytes(call->dtype, 1), pitch = size * call->pitch;
    const size_t across = call->is_by_column ? size : pitch;
    const size_t along = call->is_by_column ? pitch : size;
    const uint64_t sign = (uint64_t)dtype_infos[call->dtype].is_signed << (8 * size - 1);
    char *staged = scratch_array(core, SCRATCH_STAGED, 2 * results);
    for (size_t i = 0; i < results; i++) {
        uint64_t total = 0, value = 0;
        for (size_t j = 0; j < length; j++) {
            memcpy(&value, from + i * across + j * along, size);
            if (call->kind == AICORE_AXIS_SUM)
                total += value;
            else if (!j || ((value ^ sign) > (total ^ sign)) == (call->kind == AICORE_AXIS_MAX))
                total = value;
        }
        memcpy(staged + i * size, &total, size);
    }
    memcpy(to, staged, results * size);
}

void fold_matrix(struct aicore *core, const struct aicore_axis_call *call, void *to,
                 const char *from)
{
    const size_t results = call->is_by_column ? call->columns : call->rows;
    const size_t length = call->is_by_column ? call->rows : call->columns;
    if (dtype_is_floating(call->dtype) || dtype_bits(call->dtype) <= 16)
        fold_floats(core, call, to, from, results, length);
    else
        fold_integers(core, call, to, from, results, length);
}
