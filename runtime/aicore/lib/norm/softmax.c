/* softmax.c: SoftMax and its simple, log and flash forms.
 *
 * Each finds a row's maximum, takes e to the power of each element less that maximum, and sums the
 * powers. A flash form that updates also merges in the maximum and the sum of the row's earlier
 * parts. As on the device, padding goes through the same steps, but counts in no maximum or sum.
 */
#include <math.h>

#include "aicore/lib/norm/softmax_shape.h"
#include "aicore/state/warning.h"

/* SoftmaxFlashV3 cuts each row into this many parts. */
#define PARTS ((size_t)8)

struct softmax {
    const struct aicore_softmax_call *call;
    struct rows rows;
    const struct operand *to, *from, *sum, *max, *mean, *decay, *own_max;
    const struct operand *old_sum, *old_max, *old_mean;
};

/* What SoftmaxFlashV3 adds to the maximum of this call's elements, and to that of earlier ones. */
struct corrections {
    double own, old;
};

/* The device sums a part's first 64 elements side by side, and then 8 from each further 64. */
static double part_mean(const struct rows *rows, const float *x, size_t part)
{
    double sum = rows->loops->sum(x + 64 * part, 64);
    for (size_t i = 64 * PARTS; i < rows->shape.columns; i += 64)
        sum += rows->loops->sum(x + i + 8 * part, 8);
    return sum * PARTS / (double)rows->shape.columns;
}

/* Moves each part of a row by a multiple of the distance from its mean to the row's. */
static struct corrections center_parts(const struct softmax *s, size_t row, float *to,
                                       const float *x)
{
    const struct rows *rows = &s->rows;
    const size_t length = rows->shape.columns / PARTS;
    const double gain = s->call->alpha / (1.0 - s->call->alpha), loops = s->call->loop_count;
    const double own = rows->loops->sum(x, rows->shape.columns) / (double)rows->shape.columns;
    for (size_t part = 0; part < PARTS; part++)
        rows->loops->affine(to + part * length, x + part * length, length,
                            (float)((own - part_mean(rows, x, part)) * gain), 1, 0);
    const double old = s->old_mean ? statistic_get(s->old_mean, row) : own;
    const double mean = s->old_mean ? (own + old * (loops - 1)) / loops : own;
    statistic_set(s->mean, row, mean);
    return (struct corrections){ (own - mean) * gain, (old - mean) * gain };
}

static void simple_row(const struct softmax *s, size_t row, float *y, const float *x)
{
    const struct rows *rows = &s->rows;
    rows->loops->exp(y, x, rows->shape.columns, statistic_get(s->old_max, row));
    rows->loops->affine(y, y, rows->shape.columns, 0, 1 / statistic_get(s->old_sum, row), 0);
}

/* The vendor's LogSoftMax has the base 10. */
static void log_row(const struct softmax *s, size_t row, float *y, const float *x)
{
    const struct rows *rows = &s->rows;
    float *powers = rows_buffer(rows, 2);
    const float max = rows->loops->max(x, rows->shape.used);
    rows->loops->exp(powers, x, rows->shape.used, max);
    const double sum = rows->loops->sum(powers, rows->shape.used);
    rows->loops->affine(y, x, rows->shape.columns, max, (float)M_LOG10E, (float)-log10(sum));
    statistic_set(s->max, row, max);
    statistic_set(s->sum, row, sum);
}

static void merging_row(const struct softmax *s, size_t row, float *y, const float *x,
                        struct corrections corrections)
{
    const struct rows *rows = &s->rows;
    const double own_max = rows->loops->max(x, rows->shape.used) + corrections.own;
    double max = own_max, decay = 0, old_sum = 0;
    if (s->old_max) {
        const double old_max = statistic_get(s->old_max, row) + corrections.old;
        max = old_max > max || isnan(old_max) ? old_max : max;
        decay = exp(old_max - max);
        old_sum = decay * statistic_get(s->old_sum, row);
    }
    rows->loops->exp(y, x, rows->shape.columns, (float)(max - corrections.own));
    const double sum = old_sum + rows->loops->sum(y, rows->shape.used);
    if (s->call->kind == AICORE_SOFTMAX_PLAIN) {
        rows->loops->affine(y, y, rows->shape.columns, 0, (float)(1 / sum), 0);
        decay = old_sum / sum;
    }
    statistic_set(s->own_max, row, own_max);
    statistic_set(s->decay, row, decay);
    statistic_set(s->max, row, max);
    statistic_set(s->sum, row, sum);
}

static void compute_row(const struct softmax *s, size_t row)
{
    const struct rows *rows = &s->rows;
    const float *x = rows_load(rows, s->from, row, rows->shape.columns, rows_buffer(rows, 0));
    float *y = rows_target(rows, s->to, row, rows_buffer(rows, 1));
    float *centered = rows_buffer(rows, 2);
    if (s->call->kind == AICORE_SOFTMAX_SIMPLE)
        simple_row(s, row, y, x);
    else if (s->call->kind == AICORE_SOFTMAX_LOG)
        log_row(s, row, y, x);
    else if (s->call->kind == AICORE_SOFTMAX_CENTERED)
        merging_row(s, row, y, centered, center_parts(s, row, centered, x));
    else
        merging_row(s, row, y, x, (struct corrections){ 0, 0 });
    rows_store(rows, s->to, row, rows->shape.columns, y);
}

static void check_parts(const struct aicore_softmax_call *call, const struct row_shape *shape)
{
    AICORE_REQUIRE(call->parts == PARTS, "splitMeanCnt is %" PRIu32 ", and must be %zu",
                   call->parts, PARTS);
    AICORE_REQUIRE(shape->columns >= 64 * PARTS && shape->columns % 64 == 0 &&
                       shape->used == shape->columns,
                   "srcK is %zu and oriSrcK is %zu; they must be the same multiple of 64, and at "
                   "least %zu",
                   shape->columns, shape->used, 64 * PARTS);
    AICORE_REQUIRE(call->loop_count || !call->old_mean.view,
                   "loopCnt is 0, and must be at least 1");
    if (shape->rows % 8)
        aicore_warn(RISK_WRONG_RESULT, "srcM is %zu; make it a multiple of 8", shape->rows);
}

static void add_operands(struct softmax *s)
{
    const struct aicore_softmax_call *call = s->call;
    struct rows *rows = &s->rows;
    const bool packed = call->is_packed;
    s->to = rows_add_matrix(rows, "the destination", &call->to, ACCESS_WRITE);
    s->from = rows_add_matrix(rows, "the source", &call->from, ACCESS_READ);
    s->sum = rows_add_statistic(rows, "the sum", &call->sum, ACCESS_WRITE, packed);
    s->max = rows_add_statistic(rows, "the maximum", &call->max, ACCESS_WRITE, packed);
    s->mean = rows_add_statistic(rows, "the mean", &call->mean, ACCESS_WRITE, packed);
    s->decay = rows_add_statistic(rows, "expMaxTensor", &call->decay, ACCESS_WRITE, packed);
    s->own_max = rows_add_statistic(rows, "outReduceMax", &call->own_max, ACCESS_WRITE, packed);
    s->old_sum = rows_add_statistic(rows, "the given sum", &call->old_sum, ACCESS_READ, packed);
    s->old_max = rows_add_statistic(rows, "the given maximum", &call->old_max, ACCESS_READ, packed);
    s->old_mean = rows_add_statistic(rows, "the given mean", &call->old_mean, ACCESS_READ, packed);
}

void aicpu_abi_core_softmax(const struct aicore_softmax_call *call)
{
    struct aicore *core = AICORE_ENTER(call->name);
    if (call->has_own_max && !call->is_packed) {
        aicore_warn(RISK_WRONG_RESULT, "with outReduceMax, it does nothing in the normal mode; set "
                                       "config.mode to SOFTMAX_OUTPUT_WITHOUT_BRC");
        return;
    }
    struct softmax s;
    s.call = call;
    rows_begin(&s.rows, core, softmax_shape(&call->layout, call->from.dtype));
    if (call->kind == AICORE_SOFTMAX_CENTERED)
        check_parts(call, &s.rows.shape);
    add_operands(&s);
    if (!rows_issue(&s.rows, &call->scratch))
        return;
    rows_issue_padding(&s.rows, s.to, s.from, NULL);
    operand_check_apart(s.to, s.from, call->kind != AICORE_SOFTMAX_LOG);
    operand_check_apart(s.sum, s.old_sum, true);
    operand_check_apart(s.max, s.old_max, true);
    for (size_t row = 0; row < s.rows.shape.rows; row++)
        compute_row(&s, row);
    rows_end(&s.rows);
}
