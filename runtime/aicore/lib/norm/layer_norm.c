/* layer_norm.c: the norms that take each row by itself: LayerNorm, Normalize, RmsNorm and DeepNorm.
 */
#include "aicore/lib/norm/norms.h"
#include "aicore/state/warning.h"

#define MAX_DEEP_COLUMNS 2040

enum {
    BUFFER_OF_X,
    BUFFER_OF_Y,
    BUFFER_OF_ADDEND,
    BUFFER_OF_GAMMA,
    BUFFER_OF_BETA
};

struct layer_norm {
    const struct aicore_norm_call *call;
    struct rows *rows;
    const struct operand *to, *from, *addend, *gamma, *beta, *mean, *variance, *rstd;
};

/* A call that leaves the weights out gets `neutral` for each. */
static const float *load_weights(const struct rows *rows, const struct operand *weights,
                                 float *buffer, float neutral)
{
    if (weights)
        return rows_load(rows, weights, 0, rows->shape.used, buffer);
    for (size_t i = 0; i < rows->shape.used; i++)
        buffer[i] = neutral;
    return buffer;
}

static const float *load_row(const struct layer_norm *n, size_t row)
{
    const struct rows *rows = n->rows;
    const size_t count = rows->shape.used;
    float *buffer = rows_buffer(rows, BUFFER_OF_X);
    const float *x = rows_load(rows, n->from, row, count, buffer);
    if (!n->addend)
        return x;
    const float *addend =
        rows_load(rows, n->addend, row, count, rows_buffer(rows, BUFFER_OF_ADDEND));
    rows->loops->add_scaled(buffer, x, addend, count, n->call->alpha);
    return buffer;
}

static void normalize_row(const struct layer_norm *n, size_t row, const float *gamma,
                          const float *beta)
{
    const struct rows *rows = n->rows;
    const size_t count = rows->shape.used;
    const float *x = load_row(n, row);
    double mean = 0, variance;
    if (n->call->kind == AICORE_NORM_GIVEN) {
        mean = statistic_get(n->mean, row);
        variance = statistic_get(n->variance, row);
    } else if (n->call->kind == AICORE_NORM_RMS) {
        variance = rows->loops->dot(x, x, count) / (double)count;
    } else {
        struct moments moments = moments_around(x[0]);
        rows->loops->add_moments(&moments, x, count);
        mean = moments_mean(&moments, count);
        variance = moments_variance(&moments, count);
        statistic_set(n->mean, row, mean);
        statistic_set(n->variance, row, variance);
    }
    const double rstd = reciprocal_deviation(variance, n->call->epsilon);
    statistic_set(n->rstd, row, rstd);
    float *y = rows_target(rows, n->to, row, rows_buffer(rows, BUFFER_OF_Y));
    rows->loops->normalize(y, x, count, (float)mean, (float)rstd, gamma, beta);
    rows_store(rows, n->to, row, count, y);
}

static const struct operand *add_statistic(const struct layer_norm *n, const char *role,
                                           const struct aicore_vector_operand *operand,
                                           enum access access)
{
    const struct operand *statistic = rows_add_statistic(n->rows, role, operand, access, true);
    if (statistic && n->call->constant_rows == 1 && n->rows->core->arch == 3510)
        statistic->footprint->alignment = sizeof(float);
    return statistic;
}

static void add_operands(struct layer_norm *n)
{
    const struct aicore_norm_call *call = n->call;
    const enum access access = call->kind == AICORE_NORM_GIVEN ? ACCESS_READ : ACCESS_WRITE;
    n->to = rows_add_matrix(n->rows, "the destination", &call->to, ACCESS_WRITE);
    n->from = rows_add_matrix(n->rows, "the source", &call->from, ACCESS_READ);
    n->addend = rows_add_matrix(n->rows, "gxLocal", &call->addend, ACCESS_READ);
    n->gamma = rows_add_weights(n->rows, "gamma", &call->gamma);
    n->beta = rows_add_weights(n->rows, "beta", &call->beta);
    n->mean = add_statistic(n, "the mean", &call->mean, access);
    n->variance = add_statistic(n, "the variance", &call->variance, access);
    n->rstd = add_statistic(n, "outputRstd", &call->rstd, ACCESS_WRITE);
    rows_add_zero_padding(n->rows, n->to);
    rows_add_reused(n->rows, n->from, &call->scratch);
}

static void check_rules(const struct layer_norm *n)
{
    const enum aicore_norm_kind kind = n->call->kind;
    if (n->call->is_basic_block)
        rows_check_basic_block(&n->rows->shape);
    if (kind == AICORE_NORM_DEEP && n->rows->shape.columns > MAX_DEEP_COLUMNS)
        aicore_warn(RISK_WRONG_RESULT, "its rows have %zu elements; use at most %d",
                    n->rows->shape.columns, MAX_DEEP_COLUMNS);
    if (n->call->constant_rows > 0 && (size_t)n->call->constant_rows != n->rows->shape.rows)
        aicore_warn(RISK_WRONG_RESULT,
                    "aLength is %" PRId32 " in the config, and %zu in para; make them equal",
                    n->call->constant_rows, n->rows->shape.rows);
    operand_check_apart(n->to, n->from,
                        kind == AICORE_NORM_LAYER || kind == AICORE_NORM_RMS ||
                            n->call->scratch.reuses_source);
    operand_check_apart(n->to, n->gamma, false);
    operand_check_apart(n->to, n->beta, false);
    if (kind != AICORE_NORM_GIVEN) {
        operand_check_apart(n->mean, n->from, false);
        operand_check_apart(n->variance, n->from, false);
    }
    operand_check_apart(n->rstd, n->from, false);
}

static void layer_norm(struct rows *rows, const struct aicore_norm_call *call)
{
    struct layer_norm n = { .call = call, .rows = rows };
    add_operands(&n);
    if (!rows_issue(rows, &call->scratch))
        return;
    check_rules(&n);
    const float *gamma = load_weights(rows, n.gamma, rows_buffer(rows, BUFFER_OF_GAMMA), 1);
    const float *beta = load_weights(rows, n.beta, rows_buffer(rows, BUFFER_OF_BETA), 0);
    for (size_t row = 0; row < rows->shape.rows; row++)
        normalize_row(&n, row, gamma, beta);
    rows_end(rows);
}

void aicpu_abi_core_norm(const struct aicore_norm_call *call)
{
    struct rows rows;
    norm_begin(&rows, AICORE_ENTER(call->name), call->shape);
    if (call->kind == AICORE_NORM_GROUP)
        group_norm(&rows, call);
    else if (call->kind == AICORE_NORM_BATCH)
        batch_norm(&rows, call);
    else
        layer_norm(&rows, call);
}
