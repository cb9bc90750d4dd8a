#include <aicpu/aicore/lib/norm_abi.h>

#include "runtime/aicore/lib/norm_oracle.h"

#define EPSILON 0.0078125F

static struct aicore_norm_shape random_shape(enum aicore_dtype dtype, size_t rows)
{
    const int columns = random_between(1, 9) * (dtype == F32 ? 8 : 16);
    return (struct aicore_norm_shape){ rows, (uint32_t)columns,
                                       (uint32_t)random_between(1, columns) };
}

/* Its padding is NaN, which no result may depend on. */
static struct tensor random_matrix(enum aicore_dtype dtype, struct aicore_norm_shape shape,
                                   int center)
{
    const struct tensor x = random_tensor(dtype, shape.rows * shape.columns, center, 4);
    for (size_t i = 0; i < x.count; i++)
        if (i % shape.columns >= shape.used)
            put(x, i, NAN);
    return x;
}

struct norm {
    struct aicore_norm_call call;
    struct tensor x, addend, gamma, beta, y, mean, variance, rstd;
};

/* Which statistics and which weights an element has. This is all that tells the norms apart. */
static size_t set_of(const struct aicore_norm_call *call, size_t index)
{
    const size_t row = index / call->shape.columns;
    return call->kind == AICORE_NORM_BATCH   ? index % call->shape.columns
           : call->kind == AICORE_NORM_GROUP ? row / (call->channels / call->groups)
                                             : row;
}

static size_t weight_of(const struct aicore_norm_call *call, size_t index)
{
    const size_t row = index / call->shape.columns;
    return call->kind == AICORE_NORM_BATCH   ? row
           : call->kind == AICORE_NORM_GROUP ? row % call->channels
                                             : index % call->shape.columns;
}

static bool is_in_set(const struct aicore_norm_call *call, size_t index, size_t set)
{
    return set_of(call, index) == set && index % call->shape.columns < call->shape.used;
}

static double input_at(const struct norm *n, size_t index)
{
    return n->call.addend.view ? n->call.alpha * at(n->x, index) + at(n->addend, index)
                               : at(n->x, index);
}

static void check_set(const struct norm *n, size_t set)
{
    const struct aicore_norm_call *call = &n->call;
    double count = 0, mean = 0, variance = 0;
    for (size_t i = 0; i < n->x.count; i++)
        if (is_in_set(call, i, set))
            count++, mean += input_at(n, i);
    mean = call->kind == AICORE_NORM_RMS ? 0 : mean / count;
    for (size_t i = 0; i < n->x.count; i++)
        if (is_in_set(call, i, set))
            variance += pow(input_at(n, i) - mean, 2) / count;
    if (call->kind == AICORE_NORM_GIVEN)
        mean = 3, variance = 5;
    const double rstd = 1 / sqrt(variance + EPSILON);
    expect_close(n->mean, set, call->mean.view ? mean : 3, 0);
    expect_close(n->variance, set, call->variance.view ? variance : 5, 0);
    expect_close(n->rstd, set, call->rstd.view ? rstd : 7, 0);
    for (size_t i = 0; i < n->x.count; i++) {
        if (!is_in_set(call, i, set))
            continue;
        const double gamma = call->gamma.view ? at(n->gamma, weight_of(call, i)) : 1;
        const double beta = call->beta.view ? at(n->beta, weight_of(call, i)) : 0;
        expect_close(n->y, i, (input_at(n, i) - mean) * rstd * gamma + beta,
                     fabs(mean * rstd * gamma) + fabs(beta));
    }
}

static void describe(struct norm *n, bool is_in_place)
{
    struct aicore_norm_call *call = &n->call;
    const enum aicore_norm_kind kind = call->kind;
    const bool has_rstd = kind == AICORE_NORM_SEPARATE || kind == AICORE_NORM_GIVEN;
    call->to = plain(&n->y);
    call->from = plain(is_in_place && !has_rstd ? &n->y : &n->x);
    call->scratch.reuses_source = is_in_place && n->x.dtype == F32 && !has_rstd;
    if (kind == AICORE_NORM_DEEP) {
        call->addend = plain(&n->addend), call->alpha = -1.5F;
        call->from = plain(call->scratch.reuses_source ? &n->y : &n->x);
    }
    if (!has_rstd || random_between(0, 1))
        call->gamma = plain(&n->gamma);
    if (kind != AICORE_NORM_RMS && (!has_rstd || random_between(0, 1)))
        call->beta = plain(&n->beta);
    if (kind != AICORE_NORM_RMS)
        call->mean = plain(&n->mean);
    if (kind != AICORE_NORM_RMS && kind != AICORE_NORM_SEPARATE)
        call->variance = plain(&n->variance);
    if (has_rstd)
        call->rstd = plain(&n->rstd);
}

static void check_kind(enum aicore_norm_kind kind, enum aicore_dtype dtype)
{
    const bool is_mixed = kind == AICORE_NORM_SEPARATE || kind == AICORE_NORM_GIVEN;
    struct norm n = { { "Norm", kind, .epsilon = EPSILON, .groups = 2 } };
    n.call.channels = 2 * (uint32_t)random_between(1, 2);
    n.call.shape = random_shape(dtype, n.call.channels * (size_t)random_between(1, 2));
    if (kind == AICORE_NORM_BATCH)
        n.call.shape.used = n.call.shape.columns;
    n.x = random_matrix(dtype, n.call.shape, random_between(0, 20));
    n.addend = random_matrix(dtype, n.call.shape, 0);
    n.y = copy_of(n.x);
    const size_t last = n.x.count - 1, sets = set_of(&n.call, last) + 1;
    const enum aicore_dtype weights = is_mixed && random_between(0, 1) ? F32 : dtype;
    n.gamma = random_tensor(weights, weight_of(&n.call, last) + 1, 0, 2);
    n.beta = random_tensor(weights, n.gamma.count, 0, 2);
    n.mean = filled(UB, is_mixed ? F32 : dtype, sets + 1, 3);
    n.variance = filled(UB, n.mean.dtype, sets, 5);
    n.rstd = filled(UB, F32, sets, 7);
    describe(&n, random_between(0, 1));
    aicpu_abi_core_norm(&n.call);
    for (size_t set = 0; set < sets; set++)
        check_set(&n, set);
    expect_equal(get(n.mean, sets), 3);
    if (n.call.shape.used < n.call.shape.columns)
        expect_equal(get(n.y, last), 0);
}

KernelTest(norms, each_follows_its_formula)
{
    for (int round = 0; round < 18; round++)
        for (enum aicore_norm_kind kind = 0; kind <= AICORE_NORM_BATCH; kind++) {
            begin_round(round);
            check_kind(kind, round % 2                                 ? F32
                             : round == 0 && kind == AICORE_NORM_GIVEN ? BF16
                                                                       : F16);
        }
}

/* The last arguments set further fields of the call. */
#define norm(kind, y, x, weights, ...)                                                             \
    aicpu_abi_core_norm(&(struct aicore_norm_call){ "Norm", AICORE_NORM_##kind, __VA_ARGS__,       \
                                                    .to = plain(&(y)), .from = plain(&(x)),        \
                                                    .gamma = plain(&(weights)) })

KernelTest(norms, extreme_values_stay_in_their_rows)
{
    const struct tensor x = filled(UB, F32, 32, 3e38), ones = filled(UB, F32, 8, 1);
    const struct tensor y = reserve(UB, F32, 32);
    put(x, 1, 1e38), put(x, 8, NAN), put(x, 17, INFINITY), put(x, 24, 1e7), put(x, 25, 1e7 + 2);
    norm(LAYER, y, x, ones, { 4, 8, 2 });
    expect_close(y, 0, 1, 0);
    expect_elements(slice(y, 8), NAN, NAN);
    expect_elements(slice(y, 16), NAN, NAN);
    expect_elements(slice(y, 24), -1, 1);
}

KernelTest(norms, broken_rules_are_reported)
{
    const struct tensor x = filled(UB, F32, 2048, 1), y = reserve(UB, F32, 2048);
    const struct tensor halves = filled(UB, F16, 16, 1);
    expect_failure("have the host fill in the tiling", norm(LAYER, y, x, x, { 0 }));
    expect_failure("have 9 elements, but only 8", norm(LAYER, y, x, x, { 1, 8, 9 }));
    expect_failure("do not form 2 equal groups",
                   norm(GROUP, y, x, x, { 3, 8 }, .channels = 3, .groups = 2));
    expect_warning("aLength is 2 in the config",
                   norm(LAYER, y, x, x, { 1, 8 }, .constant_rows = 2));
    expect_warning("use at most 2040", norm(DEEP, y, x, x, { 1, 2048 }));
    expect_warning("the destination overlaps gamma", norm(RMS, y, x, y, { 1, 8 }));
    expect_warning("the destination overlaps the source", norm(SEPARATE, y, y, x, { 1, 8 }));
    expect_warning("isReuseSource is only for float",
                   norm(LAYER, halves, halves, x, { 1, 16 }, { .reuses_source = true }));
}

static void check_gradient_row(const struct aicore_norm_shape shape, const struct tensor t[7],
                               size_t row)
{
    const struct tensor dy = slice(t[2], row * shape.columns), x = slice(t[3], row * shape.columns);
    const double variance = at(t[4], row) + EPSILON, mean = at(t[5], row), h = shape.used;
    double by_variance = 0, by_mean = 0, distances = 0;
    for (size_t i = 0; i < shape.used; i++) {
        by_variance += -0.5 * at(dy, i) * at(t[6], i) * (at(x, i) - mean) * pow(variance, -1.5);
        by_mean -= at(dy, i) * at(t[6], i) * pow(variance, -0.5);
        distances += -2 * (at(x, i) - mean);
    }
    by_mean += by_variance / h * distances;
    for (size_t i = 0; i < shape.used; i++) {
        expect_close(t[0], row * shape.columns + i,
                     at(dy, i) * at(t[6], i) / sqrt(variance) +
                         by_variance * 2 / h * (at(x, i) - mean) + by_mean / h,
                     16);
        expect_close(t[1], row * shape.columns + i, (at(x, i) - mean) / sqrt(variance), 0);
    }
}

KernelTest(norms, the_gradients_follow_their_formulas)
{
    for (int round = 0; round < 18; round++) {
        begin_round(round);
        const enum aicore_dtype dtype = round % 2 ? F16 : F32;
        const struct aicore_norm_shape shape = random_shape(dtype, (size_t)random_between(1, 5));
        const struct tensor dy = random_matrix(dtype, shape, 0), x = random_matrix(dtype, shape, 1);
        /* Each result takes the place of the source that the other one is more like. */
        const struct tensor t[] = { copy_of(x),
                                    copy_of(dy),
                                    dy,
                                    x,
                                    random_tensor(dtype, shape.rows, 5, 1),
                                    random_tensor(dtype, shape.rows, 1, 1),
                                    random_tensor(dtype, shape.columns, 0, 2) };
        aicpu_abi_core_layer_norm_grad(&(struct aicore_norm_grad_call){
            shape, .epsilon = EPSILON, plain(&t[0]), plain(&t[1]), plain(&t[1]), plain(&t[0]),
            plain(&t[4]), plain(&t[5]), plain(&t[6]) });
        for (size_t row = 0; row < shape.rows; row++)
            check_gradient_row(shape, t, row);

        aicpu_abi_core_layer_norm_grad_beta(&(struct aicore_norm_grad_beta_call){
            shape, .dgamma = plain(&t[0]), plain(&t[1]), plain(&x), plain(&dy) });
        for (size_t column = 0; column < shape.columns; column++) {
            double dgamma = 0, dbeta = 0;
            for (size_t i = column; i < x.count; i += shape.columns)
                dgamma += at(dy, i) * at(x, i), dbeta += at(dy, i);
            expect_close(t[0], column, dgamma, 0);
            expect_close(t[1], column, dbeta, 0);
        }
    }
}

/* Takes the row in parts of 32, and returns the description of the last step. */
static struct aicore_welford_finalize_call
welford_updates(struct tensor x, const struct tensor *means, const struct tensor *squares)
{
    const uint32_t count = (uint32_t)x.count, updates = (count + 31) / 32, rest = count % 32;
    for (uint32_t i = 0; i < updates; i++) {
        const struct tensor part = slice(x, 32 * i);
        aicpu_abi_core_welford_update(
            &(struct aicore_welford_update_call){ .mean = plain(means),
                                                  plain(squares),
                                                  plain(means),
                                                  plain(squares),
                                                  plain(&part),
                                                  1,
                                                  32,
                                                  rest && i + 1 == updates ? rest : 32,
                                                  1.0F / (float)(i + 1),
                                                  true });
    }
    return (struct aicore_welford_finalize_call){ .means = plain(means),
                                                  plain(squares),
                                                  .updates = updates,
                                                  32,
                                                  updates,
                                                  rest ? rest : 32,
                                                  updates - 1,
                                                  rest ? 32 - rest : 0,
                                                  1.0F / 32,
                                                  1.0F / (float)count,
                                                  1.0F / (float)count };
}

KernelTest(norms, welford_gives_the_mean_and_the_variance)
{
    for (int round = 0; round < 12; round++) {
        begin_round(round);
        const size_t count = (size_t)(round % 3 ? random_between(33, 300) : 32 * (round + 1));
        const struct tensor x = random_tensor(round % 2 ? F16 : F32, count, 10, 4);
        const struct tensor means = filled(UB, F32, 32, 0), squares = filled(UB, F32, 32, 0);
        const struct tensor mean = reserve(UB, F32, 8), variance = reserve(UB, F32, 8);
        const struct tensor counts = reserve(UB, I32, 32);
        struct aicore_welford_finalize_call call = welford_updates(x, &means, &squares);
        call.mean = plain(&mean), call.variance = plain(&variance);
        for (size_t i = 0; i < 32; i++)
            put(counts, i, (int)((count + 31 - i) / 32));
        if (round >= 6)
            call.counts = plain(&counts), call.head_count = call.updates = 99;
        aicpu_abi_core_welford_finalize(&call);

        double sum = 0, sum_of_squares = 0;
        for (size_t i = 0; i < count; i++)
            sum += at(x, i) / (double)count, sum_of_squares += pow(at(x, i), 2) / (double)count;
        expect_close(mean, 0, sum, 0);
        expect_close(variance, 0, sum_of_squares - sum * sum, sum);
    }
}

KernelTest(norms, welford_gives_the_vendors_samples)
{
    const struct tensor x = counting(UB, F32, 32, 0), ones = filled(UB, F32, 32, 1);
    const struct tensor mean = filled(UB, F32, 32, -1), variance = filled(UB, F32, 32, -1);
    struct aicore_welford_update_call update = {
        .mean = plain(&mean), plain(&variance), plain(&x), plain(&x), plain(&ones), 1, 32, 3, 0.125F
    };
    aicpu_abi_core_welford_update(&update);
    expect_elements(mean, 0.125, 1, 1.875, -1);
    update.keeps_rest = true;
    aicpu_abi_core_welford_update(&update);
    expect_elements(variance, 0.875, 1, 2.875, 3, 4);
    update.used = 33;
    expect_failure("abComputeLength is 33", aicpu_abi_core_welford_update(&update));

    const struct tensor counts = filled(UB, I32, 32, 4);
    struct aicore_welford_finalize_call call = { .mean = plain(&mean),
                                                 plain(&variance),
                                                 plain(&x),
                                                 plain(&x),
                                                 plain(&counts),
                                                 4,
                                                 32,
                                                 .per_element = 0x1p-12F,
                                                 0x1p-12F };
    aicpu_abi_core_welford_finalize(&call);
    expect_elements(mean, 0.484375, 0, 0, 0, 0, 0, 0, 0, 8);
    expect_close(variance, 0, 9.831062, 0);
    call.counts.view = NULL, call.tail_columns = 5;
    expect_warning("make their sum abLength", aicpu_abi_core_welford_finalize(&call));
}
