/* group_norm.c: GroupNorm. A row is one channel of one sample, and adjacent rows form a group. */
#include "aicore/lib/norm/norms.h"

struct group_norm {
    const struct aicore_norm_call *call;
    const struct rows *rows;
    size_t group_rows;
    const struct operand *to, *from, *gamma, *beta, *mean, *variance;
};

static const float *load_row(const struct group_norm *n, size_t row)
{
    return rows_load(n->rows, n->from, row, n->rows->shape.used, rows_buffer(n->rows, 0));
}

static void normalize_group(const struct group_norm *n, size_t group)
{
    const struct rows *rows = n->rows;
    const size_t first = group * n->group_rows, end = first + n->group_rows;
    const size_t count = rows->shape.used;
    struct moments moments = moments_around(load_row(n, first)[0]);
    for (size_t row = first; row < end; row++)
        rows->loops->add_moments(&moments, load_row(n, row), count);
    const double mean = moments_mean(&moments, n->group_rows * count);
    const double variance = moments_variance(&moments, n->group_rows * count);
    const double rstd = reciprocal_deviation(variance, n->call->epsilon);

    for (size_t row = first; row < end; row++) {
        const size_t channel = row % n->call->channels;
        float *y = rows_target(rows, n->to, row, rows_buffer(rows, 1));
        rows->loops->affine(y, load_row(n, row), count, (float)mean,
                            (float)(rstd * operand_get(n->gamma, channel)),
                            operand_get(n->beta, channel));
        rows_store(rows, n->to, row, count, y);
    }
    statistic_set(n->mean, group, mean);
    statistic_set(n->variance, group, variance);
}

void group_norm(struct rows *rows, const struct aicore_norm_call *call)
{
    AICORE_REQUIRE(call->channels && call->groups && call->channels % call->groups == 0,
                   "its %" PRIu32 " channels do not form %" PRIu32 " equal groups", call->channels,
                   call->groups);
    struct group_norm n = { .call = call, .rows = rows };
    n.group_rows = call->channels / call->groups;
    const size_t groups = rows->shape.rows / n.group_rows, samples = groups / call->groups;
    n.to = rows_add_matrix(rows, "the destination", &call->to, ACCESS_WRITE);
    n.from = rows_add_matrix(rows, "the source", &call->from, ACCESS_READ);
    n.to->footprint->group = n.from->footprint->group = n.group_rows * rows->shape.used;
    n.gamma = rows_add_reread(rows, "gamma", &call->gamma, call->channels, samples);
    n.beta = rows_add_reread(rows, "beta", &call->beta, call->channels, samples);
    n.gamma->footprint->group = n.beta->footprint->group = n.group_rows;
    n.mean = rows_add_elements(rows, "the mean", &call->mean, ACCESS_WRITE, groups);
    n.variance = rows_add_elements(rows, "the variance", &call->variance, ACCESS_WRITE, groups);
    rows_add_zero_padding(rows, n.to);
    rows_add_reused(rows, n.from, &call->scratch);
    if (!rows_issue(rows, &call->scratch))
        return;
    operand_check_apart(n.to, n.from, true);
    for (size_t group = 0; group < groups; group++)
        normalize_group(&n, group);
    rows_end(rows);
}
