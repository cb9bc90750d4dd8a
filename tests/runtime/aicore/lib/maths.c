/* The values of the calls in maths.def, against their formulas in double precision. */
#include <float.h>
#include <math.h>

#include "runtime/aicore/lib/maths.h"

#define PI 3.14159265358979323846
#define BETA 1.5
#define BATCH 8192

static double logistic(double x)
{
    return 1 / (1 + exp(-x));
}

/* (1 + tanh(u)) / 2 is logistic(2u), which loses no digits for a negative u. */
static double gelu(double x)
{
    return x * logistic(2 * sqrt(2 / PI) * (x + 0.044715 * x * x * x));
}

/* A gate that is 0 as a float turns an infinity into a NaN. */
static double gated(double x, double gate)
{
    return x * ((float)gate == 0 ? 0 : gate);
}

static double faster_gelu_v2(double x)
{
    const double parabola = 0.1444 * pow(fmin(fabs(0.7071 * x), 1.769) - 1.769, 2);
    return x * (x < 0 ? parabola : 1 - parabola);
}

/* The slope of lgamma, from four points. Near 0 the steps shrink with x. */
static double digamma(double x)
{
    if (x < 0)
        return x == floor(x) ? NAN : digamma(1 - x) - PI / tan(PI * (x - round(x)));
    if (x == 0 || isinf(x))
        return x == 0 ? -1 / x : x;
    const double h = x / 1024;
    return (8 * (lgamma(x + h) - lgamma(x - h)) - (lgamma(x + 2 * h) - lgamma(x - 2 * h))) / 12 / h;
}

// clang-format off
/* The call, its formula, and its largest error for a float in units in the last place. */
#define UNARY(X)                                                                                   \
    X(Sin, sin(x), 1) X(Cos, cos(x), 1) X(Tan, tan(x), 1) X(Asin, asin(x), 1) X(Acos, acos(x), 1)  \
    X(Atan, atan(x), 1) X(Sinh, sinh(x), 2) X(Cosh, cosh(x), 2) X(Tanh, tanh(x), 1)                \
    X(Asinh, asinh(x), 2) X(Acosh, acosh(x), 2) X(Atanh, atanh(x), 1) X(Erf, erf(x), 2)            \
    X(Erfc, erfc(x), 2) X(Lgamma, lgamma(x), 1) X(Digamma, digamma(x), 1) X(Exp, exp(x), 1)        \
    X(Log, log(x), 1) X(Log2, log2(x), 1) X(Log10, log10(x), 1) X(Ceil, ceil(x), 0)                \
    X(Floor, floor(x), 0) X(Round, nearbyint(x), 0) X(Trunc, trunc(x), 0)                          \
    X(Frac, x - trunc(x), 0) X(Sign, (x > 0) - (x < 0), 0) X(ClampMax, x > BETA ? BETA : x, 0)     \
    X(ClampMin, x < BETA ? BETA : x, 0) X(Sigmoid, logistic(x), 3) X(Silu, x * logistic(x), 4)     \
    X(Swish, x * logistic(BETA * x), 5) X(Gelu, gelu(x), 5)                                        \
    X(FasterGelu, x * logistic(1.702 * x), 5) X(FasterGeluV2, faster_gelu_v2(x), 5)
#define BINARY(X)                                                                                  \
    X(Fmod, fmod(x, y), 0) X(Power, pow(x, y), 1) X(SwiGLU, gated(x, y * logistic(BETA * y)), 6)      \
    X(GeGLU, gated(x, gelu(y)), 6) X(ReGlu, x * (y <= 0 ? 0 : y), 0.5)
// clang-format on

#define DEFINE(call, formula, units)                                                               \
    static double formula_of_##call(double x, double y)                                            \
    {                                                                                              \
        (void)y;                                                                                   \
        return formula;                                                                            \
    }
UNARY(DEFINE)
BINARY(DEFINE)

#define ROW(call, formula, units) { #call, AICORE_MATHS_##call, formula_of_##call, units },
static const struct function {
    const char *name;
    enum aicore_maths_function id;
    double (*formula)(double, double);
    double units;
} unary[] = { UNARY(ROW) }, binary[] = { BINARY(ROW) };

static double half_values[1 << 16];

static void decode_halves(void)
{
    for (unsigned bits = 0; bits < COUNT_OF(half_values); bits++)
        half_values[bits] = (double)decode(F16, bits);
}

/* As get(), but fast enough for millions of elements. */
static double value_at(const void *data, enum aicore_dtype dtype, size_t i)
{
    return dtype == F16   ? half_values[((const uint16_t *)data)[i]]
           : dtype == F32 ? ((const float *)data)[i]
                          : (double)decode(dtype, ((const uint16_t *)data)[i]);
}

/* A short type is rounded from a float, so it is within half a unit and that float's error. */
static double tolerance_of(const struct function *function, enum aicore_dtype dtype, double exact,
                           double x)
{
    int exponent;
    frexp(fmax(fabs(exact), dtype == F16 ? 0x1p-14 : FLT_MIN), &exponent);
    const double unit = ldexp(1, exponent - 24);
    double tolerance = function->units * unit;
    if (dtype != F32 && function->units)
        tolerance += unit * (dtype == F16 ? 0x1p12 : 0x1p15);
    /* Near their zeros these two have only an absolute bound. */
    if (function->id == AICORE_MATHS_Digamma || (function->id == AICORE_MATHS_Lgamma && x < 0))
        tolerance += function->id == AICORE_MATHS_Digamma ? 1e-11 : 1e-8;
    /* An activation multiplies a sigmoid, which may be subnormal, by x and by its gate. */
    if (function->id > AICORE_MATHS_Sigmoid && isfinite(x))
        tolerance += 0x1p-142 * fmax(1, fabs(x));
    return tolerance;
}

/* Runs the call with each variant, and compares. The scalar is BETA. */
static void check(const struct function *function, struct tensor a, const struct tensor *b)
{
    static double exact[BATCH], tolerance[BATCH];
    const double overflow = a.dtype == F16 ? 65520 : a.dtype == F32 ? FLT_MAX : 0x1.ffp127;
    const struct tensor to = reserve(UB, a.dtype, a.count);
    const char *x = data_of(a.view), *y = b ? data_of(b->view) : x, *results = data_of(to.view);
    for (size_t i = 0; i < a.count; i++) {
        exact[i] = function->formula(value_at(x, a.dtype, i), value_at(y, a.dtype, i));
        tolerance[i] = tolerance_of(function, a.dtype, exact[i], value_at(x, a.dtype, i));
    }
    for (int variant = 0; variant < AICORE_SIMD_VARIANTS; variant++) {
        if (!aicpu_abi_core_use_simd(variant))
            continue;
        maths(function->id, to, &a, b, .scalar = BETA);
        for (size_t i = 0; i < a.count; i++) {
            const double result = value_at(results, a.dtype, i);
            if (isnan(exact[i])   ? !isnan(result)
                : isinf(result)   ? !(exact[i] * copysign(1, result) >= overflow)
                : isinf(exact[i]) ? true
                                  : !(fabs(result - exact[i]) <= tolerance[i]))
                fail_test("%s(%a, %a) is %a and not %a, for %d bits in variant %d", function->name,
                          value_at(x, a.dtype, i), value_at(y, a.dtype, i), result, exact[i],
                          bits_of(a.dtype), variant);
        }
    }
}

KernelTest(maths, each_unary_function_is_right_for_every_half)
{
    decode_halves();
    for (const struct function *function = unary; function < unary + COUNT_OF(unary); function++)
        for (unsigned first = 0; first < COUNT_OF(half_values); first += BATCH) {
            const struct tensor from = reserve(UB, F16, BATCH);
            uint16_t *bits = (uint16_t *)data_of(from.view);
            for (unsigned i = 0; i < BATCH; i++)
                bits[i] = (uint16_t)(first + i);
            check(function, from, NULL);
            release_tensors();
        }
}

/* Edge values first, so that two tensors make every pair, and then numbers of every size. The count
 * fills neither a chunk nor a vector. */
static struct tensor samples(enum aicore_dtype dtype, bool changes_slowly)
{
    static const double edges[] = { 0,         -0.0, 1,   -1,       0.5,      -2.5,    2,
                                    -3,        89,   -89, -100,     1e-40,    FLT_MAX, -FLT_MAX,
                                    8388607.5, 1e25, NAN, INFINITY, -INFINITY };
    const size_t kinds = COUNT_OF(edges);
    const struct tensor tensor = reserve(UB, dtype, 3003);
    for (size_t i = 0; i < tensor.count; i++) {
        const int scale = i % 4 ? random_between(-2, 5) : random_between(-140, 127);
        put(tensor, i,
            i < kinds * kinds ? edges[changes_slowly ? i / kinds : i % kinds]
                              : ldexp(random_between(-0xFFFFFF, 0xFFFFFF), scale - 24));
    }
    return tensor;
}

KernelTest(maths, each_unary_function_is_right_for_floats)
{
    for (size_t i = 0; i < COUNT_OF(unary); i++) {
        check(&unary[i], samples(F32, false), NULL);
        release_tensors();
    }
}

KernelTest(maths, each_binary_function_is_right_for_each_real_type)
{
    decode_halves();
    const enum aicore_dtype dtypes[] = { F16, BF16, F32 };
    for (size_t t = 0; t < COUNT_OF(dtypes); t++) {
        const struct tensor a = samples(dtypes[t], true), b = samples(dtypes[t], false);
        for (size_t i = 0; i < COUNT_OF(binary); i++)
            check(&binary[i], a, &b);
        release_tensors();
    }
}

/* The vendor rounds these, so each may be off by a few units of a half. */
KernelTest(maths, the_manuals_samples)
{
    static const struct {
        enum aicore_maths_function id;
        double a, b, result;
    } samples[] = {
        { AICORE_MATHS_Gelu, -0.7466, 0, -0.17004395 },
        { AICORE_MATHS_Gelu, -2.56, 0, -0.01295471 },
        { AICORE_MATHS_FasterGelu, -3.60742, 0, -0.00775528 },
        { AICORE_MATHS_FasterGelu, 1.3291, 0, 1.20312 },
        { AICORE_MATHS_FasterGeluV2, -1.251, 0, -0.1411 },
        { AICORE_MATHS_FasterGeluV2, 1.074, 0, 0.916 },
        { AICORE_MATHS_FasterGeluV2, 0.0841, 0, 0.0486 },
        { AICORE_MATHS_FasterGeluV2, -3.059, 0, 0 },
        { AICORE_MATHS_GeGLU, -2.56, 2, -5.004 },
        { AICORE_MATHS_SwiGLU, -4, 0.5, -1.2449187 },
        { AICORE_MATHS_ReGlu, 2, 0.3, 0.6 },
        { AICORE_MATHS_Digamma, -2.872628, 0, -6.2081366 },
        { AICORE_MATHS_Frac, -258.41888, 0, -0.41888428 },
        { AICORE_MATHS_Fmod, -3, 1.1, -0.8 },
        { AICORE_MATHS_Sign, NAN, 0, 0 },
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const struct tensor a = holding(UB, F32, samples[i].a), b = holding(UB, F32, samples[i].b);
        const struct tensor to = reserve(UB, F32, 1);
        maths(samples[i].id, to, &a, samples[i].b ? &b : NULL, .scalar = 1);
        if (!(fabsl(get(to, 0) - samples[i].result) <= 2e-3 * fabs(samples[i].result)))
            fail_test("sample %zu gives %Lg", i, get(to, 0));
    }
}

KernelTest(maths, swish_takes_a_beta_of_any_sign)
{
    const struct tensor from = holding(UB, F32, -200, 200), to = reserve(UB, F32, 2);
    maths(AICORE_MATHS_Swish, to, &from, NULL, .scalar = -1);
    expect_elements(to, -200, 0);
    maths(AICORE_MATHS_Swish, to, &from, NULL, .scalar = 0);
    expect_elements(to, -100, 100);
}

KernelTest(maths, power_takes_a_scalar_on_either_side_and_wraps_integers)
{
    const enum aicore_dtype dtypes[] = { F16, F32, I32 };
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        const struct tensor from = counting(UB, dtypes[i], 40, 0), to = reserve(UB, dtypes[i], 40);
        maths(AICORE_MATHS_Power, to, &from, NULL, .scalar = 2);
        for (size_t k = 0; k < to.count; k++)
            expect_equal(get(to, k), k * k);
        maths(AICORE_MATHS_Power, to, NULL, &from, .scalar = -2);
        expect_elements(to, 1, -2, 4, -8, 16);
    }
    const struct tensor bases = holding(UB, I32, 3, 2, 0, 5, -1, -1, 1, 0, 7);
    const struct tensor exponents = holding(UB, I32, 21, 31, 0, -1, -3, -4, INT32_MIN, -1, 11);
    const struct tensor to = reserve(UB, I32, bases.count);
    maths(AICORE_MATHS_Power, to, &bases, &exponents);
    expect_elements(to, 1870418611, INT32_MIN, 1, 0, -1, 1, 1, 0, 1977326743);
}

KernelTest(maths, xor_and_sign_of_integers)
{
    const struct tensor a = counting(UB, U16, 77, 0x7F70), b = counting(UB, U16, 77, 3);
    struct tensor to = filled(UB, U16, 78, 9);
    maths(AICORE_MATHS_Xor, to, &a, &b, .count = 77);
    for (unsigned i = 0; i < to.count; i++)
        expect_equal(get(to, i), i < 77 ? (0x7F70 + i) ^ (3 + i) : 9);
    const struct tensor wide = holding(UB, I64, INT64_MIN, 0, 1LL << 40);
    to = reserve(UB, I64, 3);
    maths(AICORE_MATHS_Sign, to, &wide, NULL);
    expect_elements(to, -1, 0, 1);
}

KernelTest(maths, axpy_adds_to_its_destination)
{
    const enum aicore_dtype pairs[][2] = { { F16, F16 }, { F32, F32 }, { F32, F16 } };
    for (size_t p = 0; p < COUNT_OF(pairs); p++) {
        const struct tensor to = counting(UB, pairs[p][0], 600, 5);
        const struct tensor from = counting(UB, pairs[p][1], 600, 0);
        maths(AICORE_MATHS_Axpy, to, &from, NULL, .scalar = 2, .count = 599);
        for (size_t i = 0; i < to.count; i++)
            expect_equal(get(to, i), 5 + (i < 599 ? 3 * i : i));
    }
}
