#include <aicpu/aicore/lib/softmax_abi.h>

#include "runtime/aicore/lib/norm_oracle.h"

struct problem {
    size_t rows, columns, used;
    bool is_nz, is_packed;
    enum aicore_dtype dtype, statistic_dtype;
};

static struct problem random_problem(void)
{
    struct problem p = { (size_t)random_between(1, 5), .is_nz = random_between(0, 1) };
    p.dtype = random_between(0, 1) ? F16 : F32;
    p.statistic_dtype = random_between(0, 1) ? p.dtype : F32;
    p.columns = (size_t)random_between(1, 9) * (p.is_nz || p.dtype == F16 ? 16 : 8);
    p.used = random_between(0, 2) ? (size_t)random_between(1, (int)p.columns) : p.columns;
    return p;
}

static struct aicore_softmax_layout layout_of(struct problem p)
{
    return (struct aicore_softmax_layout){ { (uint32_t)p.rows, (uint32_t)p.columns },
                                           (uint32_t)p.used,
                                           .is_nz = p.is_nz };
}

static size_t place(struct problem p, size_t row, size_t column)
{
    return p.is_nz ? (column / 16 * p.rows + row) * 16 + column % 16 : row * p.columns + column;
}

/* Its padding is NaN, which no result may depend on. */
static struct tensor random_matrix(struct problem p, int spread)
{
    const struct tensor x = random_tensor(p.dtype, p.rows * p.columns, 0, spread);
    for (size_t row = 0; row < p.rows; row++)
        for (size_t column = p.used; column < p.columns; column++)
            put(x, place(p, row, column), NAN);
    return x;
}

static struct tensor random_statistic(struct problem p, enum aicore_dtype dtype, int least,
                                      int most)
{
    const size_t lanes = p.is_packed ? 1 : 32 / bytes_of(dtype, 1);
    const struct tensor statistic = reserve(UB, dtype, p.rows * lanes);
    for (size_t i = 0; i < statistic.count; i++)
        put(statistic, i, i % lanes ? get(statistic, i - 1) : random_between(least, most));
    return statistic;
}

static double statistic_at(struct problem p, struct tensor statistic, size_t row)
{
    return at(statistic, row * statistic.count / p.rows);
}

static void expect_statistic(struct problem p, struct tensor statistic, size_t row, double expected,
                             double terms)
{
    const size_t lanes = statistic.count / p.rows;
    for (size_t lane = 0; lane < lanes; lane++)
        expect_close(statistic, row * lanes + lane, expected, terms);
}

/* The results of a call start as copies of its inputs, so that it can work in place. */
struct tensors {
    struct tensor x, old_sum, old_max, y, sum, max, decay;
};

static void check_row(struct problem p, const struct aicore_softmax_call *call,
                      const struct tensors *t, size_t row)
{
    const bool updates = call->decay.view, is_simple = call->kind == AICORE_SOFTMAX_SIMPLE;
    const double old_max = statistic_at(p, t->old_max, row);
    const double old_sum = statistic_at(p, t->old_sum, row);
    double max = updates || is_simple ? old_max : -INFINITY;
    for (size_t i = 0; i < p.used && !is_simple; i++)
        max = fmax(max, at(t->x, place(p, row, i)));
    const double kept = updates || is_simple ? exp(old_max - max) * old_sum : 0;
    double sum = kept;
    for (size_t i = 0; i < p.used && !is_simple; i++)
        sum += exp(at(t->x, place(p, row, i)) - max);

    const bool divides = call->kind != AICORE_SOFTMAX_UNDIVIDED;
    const bool is_log = call->kind == AICORE_SOFTMAX_LOG;
    for (size_t i = 0; i < p.columns; i++) {
        const double y = exp(at(t->x, place(p, row, i)) - max) / (divides ? sum : 1);
        expect_close(t->y, place(p, row, i), is_log ? log10(y) : y, is_log);
    }
    expect_statistic(p, t->max, row, max, 0);
    expect_statistic(p, t->sum, row, sum, 0);
    expect_statistic(p, t->decay, row, !updates ? 7 : divides ? kept / sum : exp(old_max - max), 0);
}

static void check_kind(enum aicore_softmax_kind kind, bool updates)
{
    for (int round = 0; round < 45; round++) {
        begin_round(round);
        struct problem p = random_problem();
        p.is_packed = kind == AICORE_SOFTMAX_UNDIVIDED && !p.is_nz && random_between(0, 1);
        const bool is_in_place = kind != AICORE_SOFTMAX_LOG && random_between(0, 1);
        struct tensors t = { random_matrix(p, 8), random_statistic(p, p.statistic_dtype, 1, 9),
                             random_statistic(p, p.statistic_dtype, 5, 10) };
        t.y = copy_of(t.x), t.sum = copy_of(t.old_sum), t.max = copy_of(t.old_max);
        t.decay = random_statistic(p, p.dtype, 7, 7);
        struct aicore_softmax_call call = { "SoftMax", kind, layout_of(p), .to = plain(&t.y),
                                            .from = plain(is_in_place ? &t.y : &t.x) };
        call.is_packed = p.is_packed;
        if (kind != AICORE_SOFTMAX_SIMPLE)
            call.sum = plain(&t.sum), call.max = plain(&t.max);
        if (kind == AICORE_SOFTMAX_SIMPLE || updates) {
            call.old_sum = plain(is_in_place ? &t.sum : &t.old_sum);
            call.old_max = plain(is_in_place ? &t.max : &t.old_max);
        }
        if (updates)
            call.decay = plain(&t.decay);
        aicpu_abi_core_softmax(&call);
        for (size_t row = 0; row < p.rows; row++)
            check_row(p, &call, &t, row);
    }
}

KernelTest(softmax, each_form_follows_its_formula)
{
    check_kind(AICORE_SOFTMAX_PLAIN, false);
    check_kind(AICORE_SOFTMAX_PLAIN, true);
    check_kind(AICORE_SOFTMAX_SIMPLE, false);
    check_kind(AICORE_SOFTMAX_LOG, false);
    check_kind(AICORE_SOFTMAX_UNDIVIDED, false);
    check_kind(AICORE_SOFTMAX_UNDIVIDED, true);
}

/* The last arguments set fields of the layout. */
#define softmax(y, x, ...)                                                                         \
    aicpu_abi_core_softmax(&(struct aicore_softmax_call){ "SoftMax",                               \
                                                          AICORE_SOFTMAX_PLAIN,                    \
                                                          { __VA_ARGS__ },                         \
                                                          .to = plain(&(y)),                       \
                                                          .from = plain(&(x)) })

KernelTest(softmax, infinities_and_nans_stay_in_their_rows)
{
    for (int round = 0; round < AICORE_SIMD_VARIANTS; round++) {
        begin_round(round);
        const struct tensor x = filled(UB, F32, 5 * 24, -INFINITY), y = reserve(UB, F32, 5 * 24);
        put(x, 1, 3e38), put(x, 22, 3e38);
        put(x, 24, 1), put(x, 26, NAN);
        put(x, 48, 1), put(x, 70, NAN);
        put(x, 72, INFINITY);
        const struct tensor max = reserve(UB, F32, 5 * 8);
        aicpu_abi_core_softmax(&(struct aicore_softmax_call){ "SoftMax",
                                                              AICORE_SOFTMAX_PLAIN,
                                                              { { 5, 24 }, 23 },
                                                              .to = plain(&y),
                                                              .from = plain(&x),
                                                              .max = plain(&max) });
        expect_equal(get(max, 8), NAN);
        expect_equal(get(max, 16), NAN);
        expect_equal(get(max, 24), INFINITY);
        expect_equal(get(max, 32), -INFINITY);
        expect_elements(y, 0, 0.5, 0);
        expect_elements(slice(y, 21), 0, 0.5, 0);
        for (size_t i = 24; i < y.count; i++)
            expect_equal(get(y, i), NAN);
    }
}

KernelTest(softmax, a_wrong_shape_is_reported)
{
    const struct tensor x = filled(UB, F32, 64, 1), y = reserve(UB, F32, 64), later = slice(x, 8);
    expect_failure("it has no shape", softmax(y, x, { 0, 0 }));
    expect_failure("each row of the destination has 28 bytes", softmax(y, x, { 2, 7 }, 7));
    expect_failure("must be a multiple of 16", softmax(y, x, { 2, 8 }, 8, .is_nz = true));
    expect_failure("more than UB holds", softmax(y, x, { 1, 1U << 31 }, 8));
    expect_failure("the destination is out of range", softmax(y, x, { 4096, 64 }, 64));
    expect_warning("oriSrcK is 9", softmax(y, x, { 2, 8 }, 9));
    expect_warning("isBasicBlock", softmax(y, x, { 2, 8 }, 8, .is_basic_block = true));
    expect_warning("isCheckTiling is false", softmax(y, x, { 2, 8 }, 8, .trusts_tiling = true));
    expect_warning("the destination overlaps the source", softmax(later, x, { 2, 16 }, 16));
    softmax(x, x, { 0, 8 }, 8);
    expect_elements(x, 1, 1);
}

KernelTest(softmax, the_scratch_is_left_undefined)
{
    const struct tensor x = filled(UB, F32, 8, 1), scratch = filled(UB, U8, 64, 1);
    aicpu_abi_core_softmax(&(struct aicore_softmax_call){ "SoftMax",
                                                          AICORE_SOFTMAX_PLAIN,
                                                          { { 1, 8 }, 8 },
                                                          { &scratch.view, 64 },
                                                          plain(&x),
                                                          plain(&x) });
    expect_elements(x, 0.125);
    expect_elements(slice(scratch, 31), 0xFF, 1);
}

/* The sample on the vendor's page has rows of 2,048 that count evenly from 0 to 20. */
KernelTest(softmax, the_centered_form_gives_the_vendors_sample)
{
    const size_t columns = 2048, count = 8 * columns;
    const struct tensor x = reserve(UB, F16, count), y = reserve(UB, F16, count);
    const struct tensor mean = filled(UB, F32, 64, 0.5), sum = filled(UB, F32, 64, 0.5);
    const struct tensor max = filled(UB, F32, 64, 0.5), decay = reserve(UB, F16, 128);
    for (size_t i = 0; i < count; i++)
        put(x, i, 20.0L * i / (count - 1));
    struct aicore_softmax_call call = {
        "SoftmaxFlashV3", AICORE_SOFTMAX_CENTERED, { { 8, 2048 }, 2048 },
        .to = plain(&y),  .from = plain(&x),       .decay = plain(&decay),
        .parts = 8,       .alpha = 0.9375F
    };
    call.sum = call.old_sum = plain(&sum);
    call.max = call.old_max = plain(&max);
    call.mean = call.old_mean = plain(&mean);
    expect_failure("loopCnt is 0", aicpu_abi_core_softmax(&call));
    call.loop_count = 1;
    aicpu_abi_core_softmax(&call);
    const double firsts[] = { 0.0049, 0.00488, 0.004868, 0, 0, 0.004894, 0.00472, 0.004684 };
    for (size_t row = 0; row < 8; row++) {
        expect(!firsts[row] || fabs(at(y, row * columns) - firsts[row]) < 1e-5);
        expect_equal(get(y, row * columns + 2047), 1);
    }
    call.parts = 4;
    expect_failure("splitMeanCnt is 4", aicpu_abi_core_softmax(&call));
}

/* Where the parts of a row have equal means, merging two calls gives the softmax of both rows, once
 * each has been moved by its mean as the algorithm assumes. */
KernelTest(softmax, the_centered_form_merges_two_calls)
{
    const struct tensor first = filled(UB, F16, 4096, 1), second = filled(UB, F16, 4096, 2);
    const struct tensor mean = reserve(UB, F32, 64), sum = reserve(UB, F32, 64);
    const struct tensor max = reserve(UB, F32, 64), decay = reserve(UB, F16, 128);
    struct aicore_softmax_call call = {
        "SoftmaxFlashV3",    AICORE_SOFTMAX_CENTERED, { { 8, 512 }, 512 },
        .to = plain(&first), .from = plain(&first),   .sum = plain(&sum),
        .max = plain(&max),  .mean = plain(&mean),    .parts = 8,
        .alpha = 0.75F
    };
    aicpu_abi_core_softmax(&call);
    call.to = call.from = plain(&second);
    call.old_sum = call.sum, call.old_max = call.max, call.old_mean = call.mean;
    call.decay = plain(&decay), call.loop_count = 2;
    aicpu_abi_core_softmax(&call);
    expect_close(mean, 63, 1.5, 0);
    expect_close(max, 63, 3.5, 0);
    expect_close(second, 4095, 1, 0);
    expect_close(decay, 127, exp(-4), 0);
    expect_close(sum, 63, 512 * (1 + exp(-4)), 0);
}

KernelTest(softmax, the_gradients_follow_their_formulas)
{
    for (int round = 0; round < 60; round++) {
        begin_round(round);
        const struct problem p = random_problem();
        const bool is_front = round % 2;
        const struct tensor grad = random_matrix(p, 4), y = random_matrix(p, 1);
        const struct tensor to = is_front ? random_statistic(p, p.dtype, 0, 0) : copy_of(y);
        aicpu_abi_core_softmax_grad(&(struct aicore_softmax_grad_call){
            "SoftmaxGrad", layout_of(p), .to = plain(&to), .grad = plain(&grad),
            .from = plain(is_front ? &y : &to), .is_front = is_front });
        for (size_t row = 0; row < p.rows; row++) {
            double sum = 0;
            for (size_t i = 0; i < p.used; i++)
                sum += at(grad, place(p, row, i)) * at(y, place(p, row, i));
            if (is_front)
                expect_statistic(p, to, row, sum, 0);
            for (size_t i = 0; i < p.columns && !is_front; i++) {
                const size_t index = place(p, row, i);
                expect_close(to, index, (at(grad, index) - sum) * at(y, index), 0);
            }
        }
    }
}

KernelTest(softmax, adjusting_fills_only_the_rows_that_match)
{
    for (int round = 0; round < 40; round++) {
        begin_round(round);
        struct problem p = random_problem();
        p.is_packed = !p.is_nz && round % 2;
        const struct tensor old = random_matrix(p, 1), y = copy_of(old);
        const struct tensor max = random_statistic(p, p.statistic_dtype, 1, 3);
        const uint64_t value = encode(p.dtype, 9);
        const bool found = aicpu_abi_core_softmax_adjust(
            &(struct aicore_softmax_adjust_call){ layout_of(p), plain(&y), plain(&max), p.is_packed,
                                                  (uint32_t)encode(max.dtype, 2), &value });
        bool any = false;
        for (size_t row = 0; row < p.rows; row++) {
            const bool matches = statistic_at(p, max, row) == 2;
            any |= matches;
            for (size_t i = 0; i < p.columns; i++)
                expect_equal(get(y, place(p, row, i)), matches ? 9 : get(old, place(p, row, i)));
        }
        expect_equal(found, any);
    }
}
