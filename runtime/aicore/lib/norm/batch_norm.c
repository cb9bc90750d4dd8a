/* batch_norm.c: BatchNorm, which normalises each column, and has its weights for each row. */
#include "aicore/lib/norm/norms.h"

struct batch_norm {
    const struct rows *rows;
    const struct operand *to, *from, *gamma, *beta, *mean, *variance;
    double *means, *factors; /* a factor is first a sum of squares, and then the rstd */
};

static const float *load_row(const struct batch_norm *n, size_t row)
{
    return rows_load(n->rows, n->from, row, n->rows->shape.columns, rows_buffer(n->rows, 0));
}

static void find_statistics(const struct batch_norm *n, float epsilon)
{
    const struct row_shape shape = n->rows->shape;
    for (size_t row = 0; row < shape.rows; row++) {
        const float *x = load_row(n, row);
#pragma omp simd
        for (size_t i = 0; i < shape.columns; i++)
            n->means[i] += x[i];
    }
    for (size_t i = 0; i < shape.columns; i++)
        n->means[i] /= (double)shape.rows;
    for (size_t row = 0; row < shape.rows; row++) {
        const float *x = load_row(n, row);
#pragma omp simd
        for (size_t i = 0; i < shape.columns; i++)
            n->factors[i] += (x[i] - n->means[i]) * (x[i] - n->means[i]);
    }
    for (size_t i = 0; i < shape.columns; i++)
        n->factors[i] /= (double)shape.rows;
    rows_store_sums(n->rows, n->mean, n->means);
    rows_store_sums(n->rows, n->variance, n->factors);
    for (size_t i = 0; i < shape.columns; i++)
        n->factors[i] = reciprocal_deviation(n->factors[i], epsilon);
}

static void normalize_row(const struct batch_norm *n, size_t row)
{
    const size_t count = n->rows->shape.columns;
    const double gamma = operand_get(n->gamma, row), beta = operand_get(n->beta, row);
    const float *x = load_row(n, row);
    float *y = rows_target(n->rows, n->to, row, rows_buffer(n->rows, 1));
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        y[i] = (float)((x[i] - n->means[i]) * n->factors[i] * gamma + beta);
    rows_store(n->rows, n->to, row, count, y);
}

void batch_norm(struct rows *rows, const struct aicore_norm_call *call)
{
    const struct row_shape shape = rows->shape;
    struct batch_norm n = { .rows = rows };
    n.to = rows_add_columns(rows, "the destination", &call->to, ACCESS_WRITE);
    n.from = rows_add_columns(rows, "the source", &call->from, ACCESS_READ);
    n.gamma = rows_add_reread(rows, "gamma", &call->gamma, shape.rows, shape.columns);
    n.beta = rows_add_reread(rows, "beta", &call->beta, shape.rows, shape.columns);
    n.mean = rows_add_elements(rows, "the mean", &call->mean, ACCESS_WRITE, shape.columns);
    n.variance =
        rows_add_elements(rows, "the variance", &call->variance, ACCESS_WRITE, shape.columns);
    if (!rows_issue(rows, &call->scratch))
        return;
    if (call->is_basic_block)
        rows_check_basic_block(&shape);
    operand_check_apart(n.to, n.from, true);
    operand_check_apart(n.mean, n.from, false);
    operand_check_apart(n.variance, n.from, false);
    n.means = rows_sums(rows, 0);
    n.factors = rows_sums(rows, 1);
    find_statistics(&n, call->epsilon);
    for (size_t row = 0; row < shape.rows; row++)
        normalize_row(&n, row);
    rows_end(rows);
}
