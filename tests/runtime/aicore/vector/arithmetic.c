/* The calls that work element by element, against an oracle that computes one lane at a time. */
#include <math.h>
#include <string.h>

#include "runtime/aicore/fixture/calls.h"

/* More than one repeat, and no multiple of a data block. */
#define COUNT 301

#define OP(name) AICORE_OP_##name

#define REALS (AICORE_F16 | AICORE_F32)
#define WIDE (AICORE_I64 | AICORE_U64)
#define MIDDLE (AICORE_I16 | AICORE_U16 | AICORE_I32 | AICORE_U32)
#define INTEGERS (AICORE_I8 | AICORE_U8 | MIDDLE | WIDE)
#define ALL (INTEGERS | REALS | AICORE_BF16)

/* The types that any product has, from the page of each call. */
static const unsigned types_of[AICORE_OPERATIONS] = {
    [OP(ADD)] = ALL,
    [OP(SUB)] = ALL,
    [OP(MUL)] = ALL & ~(AICORE_I8 | AICORE_U8),
    [OP(DIV)] = REALS | MIDDLE | WIDE,
    [OP(MAX)] = ALL,
    [OP(MIN)] = ALL,
    [OP(LEAKY_RELU)] = REALS,
    [OP(ADD_RELU)] = REALS | AICORE_I16 | WIDE,
    [OP(SUB_RELU)] = REALS | AICORE_I16 | WIDE,
    [OP(AXPY)] = REALS | AICORE_BF16 | WIDE,
    [OP(MUL_ADD_DST)] = REALS | MIDDLE | WIDE,
    [OP(FUSED_MUL_ADD)] = REALS | AICORE_BF16 | WIDE,
    [OP(MUL_ADD_RELU)] = REALS | WIDE,
    [OP(AND)] = INTEGERS,
    [OP(OR)] = INTEGERS,
    [OP(SHIFT_LEFT)] = INTEGERS,
    [OP(SHIFT_RIGHT)] = INTEGERS,
    [OP(SHIFT_AND_ROUND)] = AICORE_I16 | AICORE_I32,
    [OP(ABS)] = REALS | AICORE_I8 | AICORE_I16 | AICORE_I32 | AICORE_I64,
    [OP(RELU)] = REALS | AICORE_I32 | AICORE_I64,
    [OP(EXP)] = REALS,
    [OP(LN)] = REALS,
    [OP(SQRT)] = REALS,
    [OP(RSQRT)] = REALS,
    [OP(RECIPROCAL)] = REALS | WIDE,
    [OP(NOT)] = INTEGERS | REALS,
    [OP(DUPLICATE)] = ALL,
};

/* One lane, with the bits of each operand. */
struct lane {
    enum aicore_operation operation;
    enum aicore_dtype to, from;
    uint64_t a, b, old;
    bool saturates;
};

static bool is_shift(enum aicore_operation operation)
{
    return operation >= OP(SHIFT_LEFT) && operation <= OP(SHIFT_AND_ROUND);
}

static long double stored(const struct lane *lane, long double value)
{
    if (lane->saturates && lane->to == F16)
        value = isnan(value) ? 0 : fminl(fmaxl(value, -65504), 65504);
    return decode(lane->to, encode(lane->to, value));
}

static long double relu(long double x)
{
    return x <= 0 ? 0 : x;
}

static long double greater(long double a, long double b)
{
    return isnan(a) || a > b || (a == b && !signbit(a)) ? a : b;
}

static long double real_result(const struct lane *lane)
{
    const long double a = decode(lane->from, lane->a);
    const long double b = decode(lane->from, lane->b);
    const long double old = decode(lane->to, lane->old);
    // clang-format off
    switch (lane->operation) {
    case OP(ADD): return a + b;
    case OP(SUB): return a - b;
    case OP(MUL): return a * b;
    case OP(DIV): return a / b;
    case OP(MAX): return greater(a, b);
    case OP(MIN): return -greater(-a, -b);
    case OP(LEAKY_RELU): return signbit(a) ? a * b : a;
    case OP(ADD_RELU): return relu(a + b);
    case OP(SUB_RELU): return relu(a - b);
    case OP(AXPY): case OP(MUL_ADD_DST): return stored(lane, a * b) + old;
    case OP(FUSED_MUL_ADD): return stored(lane, a * old) + b;
    case OP(MUL_ADD_RELU): return relu(stored(lane, a * old) + b);
    case OP(ABS): return fabsl(a);
    case OP(RELU): return relu(a);
    case OP(EXP): return exp((double)a);
    case OP(LN): return log((double)a);
    case OP(SQRT): return sqrt((double)a);
    case OP(RSQRT): return 1 / sqrt((double)a);
    case OP(RECIPROCAL): return 1 / a;
    default: fail_test("the oracle lacks operation %d", lane->operation);
    }
    // clang-format on
}

__extension__ typedef __int128 wide;

static wide value_of(enum aicore_dtype dtype, uint64_t bits)
{
    return (wide)decode(dtype, bits & UINT64_MAX >> (64 - bits_of(dtype)));
}

static wide integer_result(const struct lane *lane)
{
    const wide a = value_of(lane->to, lane->a);
    const wide b = value_of(lane->to, lane->b);
    const uint64_t top = UINT64_C(1) << (bits_of(lane->to) - 1);
    const uint64_t sign = decode(lane->to, top) < 0 ? top : 0;
    const uint64_t product = lane->a * lane->b;
    const uint64_t fused = lane->a * lane->old + lane->b;
    // clang-format off
    switch (lane->operation) {
    case OP(ADD): return a + b;
    case OP(SUB): return a - b;
    case OP(MUL): return product;
    case OP(DIV): return b ? a / b : -1;
    case OP(MAX): return a > b ? a : b;
    case OP(MIN): return a < b ? a : b;
    case OP(ADD_RELU): return (uint64_t)(a + b) & sign ? 0 : a + b;
    case OP(SUB_RELU): return (uint64_t)(a - b) & sign ? 0 : a - b;
    case OP(AXPY): case OP(MUL_ADD_DST): return product + lane->old;
    case OP(FUSED_MUL_ADD): return fused;
    case OP(MUL_ADD_RELU): return fused & sign ? 0 : fused;
    case OP(AND): return a & b;
    case OP(OR): return a | b;
    case OP(SHIFT_LEFT): return (b < 64 ? lane->a << b & ~sign : 0) | (lane->a & sign);
    case OP(SHIFT_RIGHT): return a >> b;
    case OP(SHIFT_AND_ROUND): return (a + ((wide)1 << b) / 2) >> b;
    case OP(ABS): return a < 0 ? -a : a;
    case OP(RELU): return a < 0 ? 0 : a;
    case OP(RECIPROCAL): return a ? 1 / a : -1;
    default: fail_test("the oracle lacks operation %d", lane->operation);
    }
    // clang-format on
}

static bool is_bitwise(enum aicore_operation operation)
{
    return operation == OP(NOT) || operation == OP(DUPLICATE);
}

static uint64_t oracle(const struct lane *lane)
{
    const uint64_t all = UINT64_MAX >> (64 - bits_of(lane->to));
    if (is_bitwise(lane->operation))
        return lane->operation == OP(NOT) ? ~lane->a & all : lane->b;
    if (!is_floating(lane->to))
        return (uint64_t)integer_result(lane) & all;
    const long double result = real_result(lane);
    return encode(lane->to, lane->saturates ? stored(lane, result) : result);
}

/* Three operations may be one unit in the last place off. Any NaN is as good as another. */
static void expect_lane(const struct lane *lane, uint64_t actual, uint64_t expected)
{
    const enum aicore_operation operation = lane->operation;
    const bool is_inexact = operation == OP(EXP) || operation == OP(LN) || operation == OP(RSQRT);
    if (actual == expected || (is_inexact && (actual - expected == 1 || expected - actual == 1)))
        return;
    if (is_bitwise(operation) || !isnan(decode(lane->to, actual)) ||
        !isnan(decode(lane->to, expected)))
        fail_test("operation %d of type %d gives %#lx, not %#lx, for a %#lx, b %#lx and old %#lx",
                  operation, lane->to, actual, expected, lane->a, lane->b, lane->old);
}

/* Edge values, small numbers and any bits at all, in equal parts. */
static uint64_t random_element(enum aicore_dtype dtype)
{
    const uint64_t top = UINT64_C(1) << (bits_of(dtype) - 1);
    const uint64_t infinity = is_floating(dtype) ? encode(dtype, INFINITY) : top - 1;
    const uint64_t edges[] = { 0, 1, infinity - 1, infinity, top - 1 };
    const int kind = random_between(0, 2);
    if (kind == 0)
        return edges[random_between(0, COUNT_OF(edges) - 1)] | (random_between(0, 1) ? top : 0);
    if (kind == 1)
        return encode(dtype, random_between(-2000, 2000) / (is_floating(dtype) ? 300.0L : 1));
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits = bits << 16 | (uint64_t)random_between(0, 0xFFFF);
    return bits >> (64 - bits_of(dtype));
}

static struct tensor random_tensor(enum aicore_dtype dtype)
{
    const struct tensor tensor = reserve(UB, dtype, COUNT + 1);
    for (size_t i = 0; i < tensor.count; i++)
        put_bits(tensor, i, random_element(dtype));
    return tensor;
}

static void with_scalar(enum aicore_operation operation, struct tensor to, const struct tensor *a,
                        uint64_t bits, int64_t count)
{
    struct aicore_vector_call call = { "Vector", first_elements(count), plain(&to),
                                       .scalar = &bits };
    if (a)
        call.a = plain(a);
    aicpu_abi_core_elementwise(&call, operation);
}

/* In every variant. The element after the count must not change. */
static void expect_operation(struct lane kind, const uint64_t *scalar)
{
    release_tensors();
    const struct tensor a = random_tensor(kind.from);
    const struct tensor b = random_tensor(kind.from);
    const struct tensor old = random_tensor(kind.to);
    const struct tensor to = reserve(UB, kind.to, COUNT + 1);
    for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++) {
        memcpy(data_of(to.view), data_of(old.view), bytes_of(kind.to, COUNT + 1));
        if (scalar)
            with_scalar(kind.operation, to, kind.operation == OP(DUPLICATE) ? NULL : &a, *scalar,
                        COUNT);
        else
            vector_call(kind.operation, to, a, b, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            kind.a = get_bits(a, i);
            kind.b = scalar ? *scalar : get_bits(b, i);
            kind.old = get_bits(old, i);
            expect_lane(&kind, get_bits(to, i), oracle(&kind));
        }
        expect(get_bits(to, COUNT) == get_bits(old, COUNT));
    }
}

static void expect_with_arrays_and_scalars(struct lane kind)
{
    const int width = bits_of(kind.to);
    const uint64_t distances[] = { 0, 1, 5, (uint64_t)width - 1, (uint64_t)width };
    if (is_shift(kind.operation)) {
        for (size_t i = 0; i < COUNT_OF(distances); i++)
            expect_operation(kind, &distances[i]);
        return;
    }
    if (kind.operation != OP(DUPLICATE))
        expect_operation(kind, NULL);
    if (kind.operation == OP(DUPLICATE) || kind.operation < OP(ABS))
        expect_operation(kind, &(uint64_t){ random_element(kind.from) | 3 });
}

KernelTest(arithmetic, every_operation_of_every_type_in_every_variant)
{
    for (enum aicore_operation operation = 0; operation < AICORE_OPERATIONS; operation++) {
        expect(types_of[operation] != 0);
        for (enum aicore_dtype dtype = I8; dtype <= F32; dtype++)
            if (types_of[operation] >> dtype & 1)
                expect_with_arrays_and_scalars((struct lane){ operation, dtype, dtype });
    }
    expect_with_arrays_and_scalars((struct lane){ OP(AXPY), F32, F16 });
    expect_with_arrays_and_scalars((struct lane){ OP(MUL_ADD_DST), F32, F16 });
}

/* The loops deal with the end of an array in another way if the result replaces a source. */
KernelTest(arithmetic, a_result_may_replace_either_source)
{
    for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++)
        for (int count = 1; count <= 33; count++) {
            release_tensors();
            const struct tensor x = counting(UB, F32, 34, 0);
            const struct tensor y = filled(UB, F32, 34, 100);
            vector_call(OP(SUB), y, x, y, count);
            vector_call(OP(SUB), x, x, y, count);
            for (int i = 0; i < 34; i++)
                expect(get(x, i) == (i < count ? 100 : i) &&
                       get(y, i) == (i < count ? i - 100 : 100));
        }
}

KernelTest(arithmetic, in_saturation_mode_half_saturates_and_float_does_not)
{
    aicpu_abi_core_set_control(48, 48, 0);
    for (enum aicore_operation operation = 0; operation < AICORE_OPERATIONS; operation++)
        if (types_of[operation] & AICORE_F16)
            expect_with_arrays_and_scalars((struct lane){ operation, F16, F16, .saturates = true });
    expect_with_arrays_and_scalars((struct lane){ OP(MUL), F32, F32 });
}

KernelTest(arithmetic, every_half_in_each_unary_operation)
{
    static uint16_t expected[1 << 15];
    const struct tensor a = reserve(UB, F16, COUNT_OF(expected));
    const struct tensor to = reserve(UB, F16, COUNT_OF(expected));
    const uint16_t *results = (const uint16_t *)data_of(to.view);
    for (unsigned sign = 0; sign <= 0x8000; sign += 0x8000)
        for (struct lane lane = { OP(ABS), F16, F16 }; lane.operation <= OP(NOT);
             lane.operation++) {
            for (size_t i = 0; i < a.count; i++) {
                put_bits(a, i, lane.a = sign | i);
                expected[i] = (uint16_t)oracle(&lane);
            }
            for (int variant = 0; aicpu_abi_core_use_simd(variant); variant++) {
                memset(data_of(to.view), 0x55, sizeof expected);
                vector_call(lane.operation, to, a, a, (int64_t)a.count);
                for (lane.a = sign; lane.a < sign + a.count; lane.a++)
                    expect_lane(&lane, results[lane.a - sign], expected[lane.a - sign]);
            }
        }
}

static void expect_bits(struct tensor tensor, size_t index, long double value)
{
    expect_equal(get_bits(tensor, index), encode(tensor.dtype, value));
}

KernelTest(arithmetic, zeros_and_nans_are_those_of_the_vendors_tables)
{
    const struct tensor a = holding(UB, F32, 0, -0.0, NAN, 1);
    const struct tensor b = holding(UB, F32, -0.0, -0.0, 1, NAN);
    const struct tensor to = reserve(UB, F32, 4);
    vector_call(OP(MAX), to, a, b, 4);
    expect_elements(to, 0, 0, NAN, NAN);
    expect_bits(to, 0, 0), expect_bits(to, 1, -0.0);
    vector_call(OP(MIN), to, a, b, 4);
    expect_elements(to, 0, 0, NAN, NAN);
    expect_bits(to, 0, -0.0), expect_bits(to, 1, -0.0);
    vector_call(OP(RELU), to, a, a, 4);
    expect_elements(to, 0, 0, NAN, 1);
    expect_bits(to, 1, 0);
    with_scalar(OP(LEAKY_RELU), to, &a, encode(F32, INFINITY), 4);
    expect_elements(to, 0, NAN, NAN, 1);
    vector_call(OP(RSQRT), to, a, a, 4);
    expect_elements(to, INFINITY, -INFINITY, NAN, 1);
}

/* With one rounding, the first result would be about 0.11. */
KernelTest(arithmetic, a_product_of_halves_is_rounded_as_in_the_vendors_sample)
{
    const struct tensor to = holding(UB, F16, 14.92, -18.36);
    vector_call(OP(FUSED_MUL_ADD), to, holding(UB, F16, 4.74, 51.4), holding(UB, F16, -70.6, -43.1),
                2);
    expect_elements(to, 0.0625, -987);
}

KernelTest(arithmetic, shifts_are_those_of_the_vendors_samples)
{
    const struct tensor a = holding(UB, I16, 0xAAAA, 17);
    const struct tensor to = reserve(UB, I16, 2);
    with_scalar(OP(SHIFT_LEFT), to, &a, 3, 1);
    expect_equal(get_bits(to, 0), 0xD550);
    with_scalar(OP(SHIFT_RIGHT), to, &a, 3, 1);
    expect_equal(get_bits(to, 0), 0xF555);
    with_scalar(OP(SHIFT_AND_ROUND), to, &a, 5, 2);
    expect_equal(get(to, 1), 1);
    expect_warning("the shift is 17 bits", with_scalar(OP(SHIFT_LEFT), to, &a, 17, 1));
    expect_warning("the shift is negative", with_scalar(OP(SHIFT_RIGHT), to, &a, 0xFFFF, 1));
}

KernelTest(arithmetic, dav_3510_shifts_by_more_than_the_width, .arch = 3510)
{
    const struct tensor a = holding(UB, I32, -5, 5);
    const struct tensor to = reserve(UB, I32, 2);
    with_scalar(OP(SHIFT_LEFT), to, &a, 33, 2);
    expect_elements(to, 0, 0);
    with_scalar(OP(SHIFT_RIGHT), to, &a, 1000, 2);
    expect_elements(to, -1, 0);
}

KernelTest(arithmetic, dav_3510_flushes_subnormals_unless_a_config_keeps_them, .arch = 3510)
{
    const struct tensor a = filled(UB, F32, COUNT, 0x1p-100);
    const struct tensor b = filled(UB, F32, COUNT, 0x1p30);
    const struct tensor to = filled(UB, F32, COUNT, 7);
    vector_call(OP(DIV), to, a, b, COUNT);
    expect_same(to, filled(UB, F32, COUNT, 0));
    const struct aicore_vector_call call = { "Div", first_elements(COUNT), plain(&to), plain(&a),
                                             plain(&b) };
    aicpu_abi_core_elementwise_with_subnormals(&call, OP(DIV));
    expect_same(to, filled(UB, F32, COUNT, 0x1p-130));
    const struct tensor x = holding(UB, F16, 0x1p-20, 4);
    vector_call(OP(SQRT), x, x, x, 2);
    expect_elements(x, 0, 2);
}

KernelTest(arithmetic, dav_3510_can_saturate_integers, .arch = 3510)
{
    aicpu_abi_core_set_control(53, 53, 1);
    const struct tensor a = holding(UB, I16, -32768, -32768, 32767, 3);
    const struct tensor b = holding(UB, I16, -32768, 32767, 32767, -5);
    const struct tensor to = reserve(UB, I16, 4);
    vector_call(OP(ADD), to, a, b, 4);
    expect_elements(to, -32768, -1, 32767, -2);
    vector_call(OP(SUB), to, a, b, 4);
    expect_elements(to, 0, -32768, 0, 8);
    with_scalar(OP(MUL), to, &a, encode(I16, -2), 4);
    expect_elements(to, 32767, 32767, -32768, -6);
    const struct tensor huge = holding(UB, U64, UINT64_MAX, 3);
    vector_call(OP(MUL), huge, huge, huge, 2);
    expect_elements(huge, UINT64_MAX, 9);
    vector_call(OP(ADD_RELU), to, a, b, 4);
    expect_elements(to, 0, 0, 32767, 0);
    vector_call(OP(SUB_RELU), to, b, a, 4);
    expect_elements(to, 0, 32767, 0, 0);

    /* The product saturates before the sum does. */
    const struct tensor x = holding(UB, I64, INT64_MAX, INT64_MAX, 3),
                        y = holding(UB, I64, 2, -2, 4);
    const struct tensor sum = holding(UB, I64, -7, -7, 5);
    vector_call(OP(MUL_ADD_DST), sum, x, y, 3);
    expect_elements(sum, INT64_MAX - 7, INT64_MIN, 17);
    vector_call(OP(FUSED_MUL_ADD), sum, x, y, 3);
    expect_elements(sum, INT64_MAX, INT64_MIN, 55);
    vector_call(OP(MUL_ADD_RELU), sum, x, y, 3);
    expect_elements(sum, INT64_MAX, 0, 169);
}

KernelTest(arithmetic, a_type_that_no_product_has_fails_by_name)
{
    const struct tensor x = holding(UB, I32, 1);
    expect_failure("Vector: aicpu lacks it for a source of int32",
                   vector_call(OP(EXP), x, x, x, 1));
}

KernelTest(arithmetic, a_count_of_0_does_nothing_and_a_negative_one_fails)
{
    const struct tensor none = unset(UB, F32);
    vector_call(OP(ADD), none, none, none, 0);
    expect_failure("the count is -1", vector_call(OP(ADD), none, none, none, -1));
}
