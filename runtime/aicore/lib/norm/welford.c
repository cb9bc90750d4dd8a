/* welford.c: the mean and the variance of a long row that comes in parts. Each update takes one
 * more value into the statistics of each column, and the last step merges the columns. */
#include <string.h>

#include "aicore/lib/norm/norms.h"
#include "aicore/state/warning.h"

#define FLOATS_PER_BLOCK (DATA_BLOCK_BYTES / sizeof(float))

static float *floats_of(const struct operand *operand)
{
    return (float *)operand->footprint->data;
}

static void keep_rest(const struct rows *rows, const struct operand *to, const struct operand *from)
{
    const size_t used = rows->shape.used;
    if (floats_of(to) == floats_of(from))
        return;
    rows_issue_padding(rows, to, from, NULL);
    memmove(floats_of(to) + used, floats_of(from) + used,
            (rows->shape.columns - used) * sizeof(float));
}

static void update_columns(float *mean, float *squares, const float *old_mean,
                           const float *old_squares, const float *x, size_t count, double weight)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double distance = (double)x[i] - old_mean[i];
        const double sum = old_squares[i] + distance * distance * (1 - weight);
        mean[i] = (float)(old_mean[i] + distance * weight);
        squares[i] = (float)sum;
    }
}

void aicpu_abi_core_welford_update(const struct aicore_welford_update_call *call)
{
    struct aicore *core = AICORE_ENTER("WelfordUpdate");
    const size_t count = call->used;
    AICORE_REQUIRE(count && count <= call->columns,
                   "abComputeLength is %zu, and must be from 1 to abLength (%" PRIu32 ")", count,
                   call->columns);
    if (call->rows != 1)
        aicore_warn(RISK_WRONG_RESULT, "rnLength is %" PRIu32 "; make it 1", call->rows);
    struct rows rows;
    rows_begin(&rows, core, (struct row_shape){ 1, call->columns, count, false });
    const struct operand *mean =
        rows_add_elements(&rows, "outputMean", &call->mean, ACCESS_WRITE, count);
    const struct operand *squares =
        rows_add_elements(&rows, "outputVariance", &call->squares, ACCESS_WRITE, count);
    const struct operand *old_mean =
        rows_add_elements(&rows, "inputMean", &call->old_mean, ACCESS_READ, count);
    const struct operand *old_squares =
        rows_add_elements(&rows, "inputVariance", &call->old_squares, ACCESS_READ, count);
    const struct operand *x = rows_add_elements(&rows, "inputX", &call->x, ACCESS_READ, count);
    /* A source of floats that the call may reuse can be all the scratch that it needs. */
    const bool reuses = call->scratch.reuses_source && x->dtype == AICORE_DTYPE_FLOAT;
    if (reuses)
        rows_add_reused(&rows, x, &call->scratch);
    if (!rows_issue(&rows, reuses ? NULL : &call->scratch))
        return;
    operand_check_apart(mean, old_mean, call->keeps_rest);
    operand_check_apart(squares, old_squares, call->keeps_rest);
    update_columns(floats_of(mean), floats_of(squares), floats_of(old_mean), floats_of(old_squares),
                   rows_load(&rows, x, 0, count, rows_buffer(&rows, 0)), count, call->weight);
    if (call->keeps_rest) {
        keep_rest(&rows, mean, old_mean);
        keep_rest(&rows, squares, old_squares);
    }
    rows_end(&rows);
}

/* How many values a column has taken in. */
static double count_of(const struct aicore_welford_finalize_call *call,
                       const struct operand *counts, size_t column)
{
    if (counts)
        return ((const int32_t *)counts->footprint->data)[column];
    if (!call->tail_columns)
        return call->updates;
    return column < call->head_columns ? call->head_count : call->tail_count;
}

static void check_tail(const struct aicore *core, const struct aicore_welford_finalize_call *call)
{
    if (call->counts.view || !call->tail_columns)
        return;
    if ((uint64_t)call->head_columns + call->tail_columns != call->columns)
        aicore_warn(RISK_WRONG_RESULT,
                    "headCountLength is %" PRIu32 " and tailCountLength is %" PRIu32
                    "; make their sum abLength (%" PRIu32 ")",
                    call->head_columns, call->tail_columns, call->columns);
    else if (!call->tail_count && core->arch != 3510)
        aicore_warn(RISK_WRONG_RESULT, "tailCount is 0; make tailCountLength 0 too");
}

/* A result takes a data block, whose other elements become zeros. */
static void store_result(const struct operand *result, double value)
{
    const float block[FLOATS_PER_BLOCK] = { (float)value };
    memcpy(floats_of(result), block, sizeof block);
}

void aicpu_abi_core_welford_finalize(const struct aicore_welford_finalize_call *call)
{
    struct aicore *core = AICORE_ENTER("WelfordFinalize");
    AICORE_REQUIRE(call->columns, "abLength is 0");
    check_tail(core, call);
    struct rows rows;
    rows_begin(&rows, core, (struct row_shape){ 1, call->columns, call->columns, false });
    const struct operand *mean =
        rows_add_statistic(&rows, "outputMean", &call->mean, ACCESS_WRITE, false);
    const struct operand *variance =
        rows_add_statistic(&rows, "outputVariance", &call->variance, ACCESS_WRITE, false);
    const struct operand *means = rows_add_matrix(&rows, "inputMean", &call->means, ACCESS_READ);
    const struct operand *squares =
        rows_add_matrix(&rows, "inputVariance", &call->squares, ACCESS_READ);
    const struct operand *counts = rows_add_matrix(&rows, "counts", &call->counts, ACCESS_READ);
    if (!rows_issue(&rows, &call->scratch))
        return;
    operand_check_apart(mean, means, false);
    operand_check_apart(variance, squares, false);

    const float *x = floats_of(means);
    const bool is_even = !counts && !call->tail_columns;
    double center = 0, sum = rows.loops->sum(floats_of(squares), call->columns);
    for (size_t i = 0; i < call->columns; i++)
        center +=
            x[i] * (is_even ? call->per_column : count_of(call, counts, i) * call->per_element);
    for (size_t i = 0; i < call->columns; i++)
        sum += count_of(call, counts, i) * (x[i] - center) * (x[i] - center);
    store_result(mean, center);
    store_result(variance, sum * call->variance_factor);
    rows_end(&rows);
}
