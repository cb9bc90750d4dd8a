/* The calls that work element by element, against the host's arithmetic. */
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

/* More than one repeat, and no multiple of a data block. */
#define COUNT 301

static void with_scalar(enum aicore_operation operation, struct tensor to, const struct tensor *a,
                        long double scalar, int64_t count)
{
    const uint64_t bits = encode(to.dtype, scalar);
    struct aicore_vector_call call = { "Vector", first_elements(count), plain(&to),
                                       .scalar = &bits };
    if (a)
        call.a = plain(a);
    aicpu_abi_core_elementwise(&call, operation);
}

/* The C library's exp and log may be one unit off the nearest float, so we compare with those. */
static long double oracle(enum aicore_operation operation, long double a, long double b)
{
    const long double results[] = {
        [AICORE_OP_ADD] = a + b,
        [AICORE_OP_SUB] = a - b,
        [AICORE_OP_MUL] = a * b,
        [AICORE_OP_DIV] = a / b,
        [AICORE_OP_MAX] = fmaxl(a, b),
        [AICORE_OP_MIN] = fminl(a, b),
        [AICORE_OP_LEAKY_RELU] = a < 0 ? a * b : a,
        [AICORE_OP_ABS] = fabsl(a),
        [AICORE_OP_RELU] = fmaxl(a, 0),
        [AICORE_OP_EXP] = expf((float)a),
        [AICORE_OP_SQRT] = sqrtl(a),
        [AICORE_OP_LN] = logf((float)a),
        [AICORE_OP_RECIPROCAL] = 1 / a,
    };
    return results[operation];
}

static struct tensor random_tensor(enum aicore_dtype dtype)
{
    const struct tensor tensor = reserve(UB, dtype, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        put(tensor, i, random_between(-2000, 2000) * (is_floating(dtype) ? 1 / 300.0L : 97));
    return tensor;
}

/* Also with the first element of b as a scalar. The element after the count must not change. */
static void expect_operation(enum aicore_operation operation, enum aicore_dtype dtype)
{
    for (int is_scalar = 0; is_scalar <= (operation < AICORE_OP_ABS); is_scalar++) {
        release_tensors();
        const struct tensor a = random_tensor(dtype);
        const struct tensor b = random_tensor(dtype);
        const struct tensor to = filled(UB, dtype, COUNT + 1, 7);
        const struct tensor expected = filled(UB, dtype, COUNT + 1, 7);
        for (size_t i = 0; i < COUNT; i++)
            put(expected, i, oracle(operation, get(a, i), get(b, is_scalar ? 0 : i)));
        if (is_scalar)
            with_scalar(operation, to, &a, get(b, 0), COUNT);
        else
            vector_call(operation, to, a, b, COUNT);
        expect_same(to, expected);
    }
}

KernelTest(arithmetic, every_operation_in_float_and_half)
{
    for (int operation = AICORE_OP_ADD; operation <= AICORE_OP_RECIPROCAL; operation++) {
        expect_operation(operation, F32);
        expect_operation(operation, F16);
    }
}

KernelTest(arithmetic, integer_operations_wrap_around)
{
    const enum aicore_operation operations[] = { AICORE_OP_ADD, AICORE_OP_SUB, AICORE_OP_MUL,
                                                 AICORE_OP_MAX, AICORE_OP_MIN, AICORE_OP_RELU };
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        expect_operation(operations[i], I16);
        expect_operation(operations[i], I32);
    }
}

KernelTest(arithmetic, a_nan_in_either_source_wins)
{
    const struct tensor a = holding(UB, F32, NAN, 1, -INFINITY);
    const struct tensor b = holding(UB, F32, 1, NAN, INFINITY);
    const struct tensor to = reserve(UB, F32, 3);
    vector_call(AICORE_OP_MAX, to, a, b, 3);
    expect_elements(to, NAN, NAN, INFINITY);
    vector_call(AICORE_OP_MIN, to, a, b, 3);
    expect_elements(to, NAN, NAN, -INFINITY);
    vector_call(AICORE_OP_RELU, to, a, a, 3);
    expect_elements(to, NAN, 1, 0);
}

KernelTest(arithmetic, half_overflows_to_infinity_and_has_subnormals)
{
    const struct tensor x = holding(UB, F16, 65504, -65504, 0x1p-24);
    vector_call(AICORE_OP_ADD, x, x, x, 3);
    expect_elements(x, INFINITY, -INFINITY, 0x1p-23);
}

KernelTest(arithmetic, duplicate_fills_exactly_its_count)
{
    const enum aicore_dtype dtypes[] = { U16, BF16, U32, F32 };
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        const struct tensor to = filled(UB, dtypes[i], COUNT + 1, 7);
        with_scalar(AICORE_OP_DUPLICATE, to, NULL, 3, COUNT);
        expect_same(to, filled(UB, dtypes[i], COUNT, 3));
        expect_equal(get(to, COUNT), 7);
    }
}

KernelTest(arithmetic, a_count_of_0_does_nothing_and_a_negative_one_fails)
{
    const struct tensor none = unset(UB, F32);
    vector_call(AICORE_OP_ADD, none, none, none, 0);
    expect_failure("the count is -1", vector_call(AICORE_OP_ADD, none, none, none, -1));
}
