/* layer_norm_grad.c: the gradients of LayerNorm. Any result may be in the place of a source. */
#include "aicore/lib/norm/norms.h"

struct gradient {
    struct rows rows;
    const struct operand *dx, *normalized, *dy, *x, *variance, *mean, *gamma;
};

static void gradient_of_row(const struct gradient *g, size_t row, const float *gamma, float epsilon)
{
    const struct rows *rows = &g->rows;
    const struct row_loops *loops = rows->loops;
    const size_t count = rows->shape.used;
    const double rstd = reciprocal_deviation(statistic_get(g->variance, row), epsilon);
    float *scaled = rows_buffer(rows, 0), *normalized = rows_buffer(rows, 1);
    loops->multiply(scaled, rows_load(rows, g->dy, row, count, scaled), gamma, count);
    loops->affine(normalized, rows_load(rows, g->x, row, count, normalized), count,
                  statistic_get(g->mean, row), (float)rstd, 0);

    /* The terms that come through the variance and through the mean. The normalised row sums to 0
     * only if the given mean is exact. */
    const double slope = loops->dot(scaled, normalized, count) / (double)count;
    const double level =
        (loops->sum(scaled, count) - slope * loops->sum(normalized, count)) / (double)count;
    loops->add_scaled(scaled, normalized, scaled, count, (float)-slope);
    loops->affine(scaled, scaled, count, (float)level, (float)rstd, 0);
    rows_store(rows, g->dx, row, count, scaled);
    rows_store(rows, g->normalized, row, count, normalized);
}

void aicpu_abi_core_layer_norm_grad(const struct aicore_norm_grad_call *call)
{
    struct gradient g;
    struct rows *rows = &g.rows;
    norm_begin(rows, AICORE_ENTER("LayerNormGrad"), call->shape);
    g.dx = rows_add_matrix(rows, "outputPdX", &call->dx, ACCESS_WRITE);
    g.normalized = rows_add_matrix(rows, "resForGamma", &call->normalized, ACCESS_WRITE);
    g.dy = rows_add_matrix(rows, "inputDy", &call->dy, ACCESS_READ);
    g.x = rows_add_matrix(rows, "inputX", &call->x, ACCESS_READ);
    g.variance = rows_add_statistic(rows, "the variance", &call->variance, ACCESS_READ, true);
    g.mean = rows_add_statistic(rows, "the mean", &call->mean, ACCESS_READ, true);
    g.gamma = rows_add_weights(rows, "gamma", &call->gamma);
    rows_add_zero_padding(rows, g.dx);
    rows_add_zero_padding(rows, g.normalized);
    rows_add_reused(rows, g.x, &call->scratch);
    if (!rows_issue(rows, &call->scratch))
        return;
    const float *gamma = rows_load(rows, g.gamma, 0, rows->shape.used, rows_buffer(rows, 2));
    for (size_t row = 0; row < rows->shape.rows; row++)
        gradient_of_row(&g, row, gamma, call->epsilon);
    rows_end(rows);
}

/* Each column has its own results, so padding needs no special care. */
void aicpu_abi_core_layer_norm_grad_beta(const struct aicore_norm_grad_beta_call *call)
{
    struct rows rows;
    norm_begin(&rows, AICORE_ENTER("LayerNormGradBeta"), call->shape);
    const size_t count = rows.shape.columns;
    const struct operand *dgamma =
        rows_add_elements(&rows, "outputPdGamma", &call->dgamma, ACCESS_WRITE, count);
    const struct operand *dbeta =
        rows_add_elements(&rows, "outputPdBeta", &call->dbeta, ACCESS_WRITE, count);
    const struct operand *normalized =
        rows_add_columns(&rows, "resForGamma", &call->normalized, ACCESS_READ);
    const struct operand *grad = rows_add_columns(&rows, "inputDy", &call->dy, ACCESS_READ);
    rows_add_reused(&rows, grad, &call->scratch);
    if (!rows_issue(&rows, &call->scratch))
        return;

    double *products = rows_sums(&rows, 0), *sums = rows_sums(&rows, 1);
    for (size_t row = 0; row < rows.shape.rows; row++) {
        const float *x = rows_load(&rows, normalized, row, count, rows_buffer(&rows, 0));
        const float *dy = rows_load(&rows, grad, row, count, rows_buffer(&rows, 1));
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            products[i] += (double)dy[i] * x[i];
            sums[i] += dy[i];
        }
    }
    rows_store_sums(&rows, dgamma, products);
    rows_store_sums(&rows, dbeta, sums);
    rows_end(&rows);
}
