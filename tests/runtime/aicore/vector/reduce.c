/* ReduceRepeat. */
#include <aicpu/aicore/reduce_abi.h>

#include "runtime/aicore/fixture/calls.h"

/* The last arguments are the mask, the repeats, and the strides of results, blocks and repeats. */
#define reduce(operation, to, from, ...)                                                           \
    call_reduce(operation, to, from, (const int32_t[5]){ __VA_ARGS__ })

static void call_reduce(enum aicore_operation operation, struct tensor to, struct tensor from,
                        const int32_t how[5])
{
    const struct aicore_vector_call call = { "ReduceRepeat", first_lanes(how[0], how[1]),
                                             strided(&to, 0, how[2]),
                                             strided(&from, how[3], how[4]) };
    aicpu_abi_core_reduce(&call, operation);
}

KernelTest(reduce, each_repeat_gives_one_result)
{
    const struct tensor from = counting(UB, F32, 128, 0);
    const struct tensor to = filled(UB, F32, 3, -1);
    reduce(AICORE_OP_ADD, to, from, 64, 2, 1, 1, 8);
    expect_elements(to, 63 * 32, 191 * 32, -1);
    reduce(AICORE_OP_MAX, to, from, 37, 2, 1, 1, 8);
    expect_elements(to, 36, 100, -1);
    reduce(AICORE_OP_MIN, to, from, 37, 2, 1, 1, 8);
    expect_elements(to, 0, 64, -1);
}

KernelTest(reduce, blocks_repeats_and_results_have_strides)
{
    const struct tensor to = filled(UB, F16, 6, -1);
    reduce(AICORE_OP_ADD, slice(to, 1), counting(UB, F16, 64, 0), 18, 2, 3, 2, 1);
    expect_elements(to, -1, 120 + 32 + 33, -1, -1, 376 + 48 + 49, -1);
}

KernelTest(reduce, a_sum_is_a_tree_of_rounded_pairs)
{
    /* From left to right, each 1 would be lost. Without rounding between, it would be 2052. */
    const struct tensor x = holding(UB, F16, 2048, 1, 1, 1);
    reduce(AICORE_OP_ADD, x, x, 4, 1, 1, 1, 8);
    expect_elements(x, 2050);
}

KernelTest(reduce, limits)
{
    const struct tensor x = filled(UB, F32, 64, 0);
    expect_failure("repeatTime is at most 255", reduce(AICORE_OP_ADD, x, x, 1, 256));
    expect_failure("a stride is negative", reduce(AICORE_OP_ADD, x, x, 1, 1, -1));
    expect_failure("the source is out of range", reduce(AICORE_OP_ADD, x, x, 1, 2, 1, 1, 8192));
    expect_failure("the destination is out of range", reduce(AICORE_OP_ADD, x, x, 1, 2, 65536));
}
