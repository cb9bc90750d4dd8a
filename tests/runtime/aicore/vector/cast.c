/* The rules for Cast's operands. numeric/convert.c tests its values. */
#include "runtime/aicore/fixture/calls.h"

static struct tensor reinterpret(struct tensor tensor, enum aicore_dtype dtype)
{
    return (struct tensor){ tensor.view, dtype,
                            tensor.count * bits_of(tensor.dtype) / bits_of(dtype) };
}

KernelTest(cast, it_can_narrow_in_place)
{
    const struct tensor x = counting(UB, F32, 64, 0);
    cast(reinterpret(x, F16), x, AICORE_ROUND_NONE, 64);
    expect_same(reinterpret(x, F16), counting(UB, F16, 64, 0));
}

KernelTest(cast, it_can_widen_from_the_end_of_its_destination)
{
    const struct tensor halves = counting(UB, F16, 128, -64);
    const struct tensor floats = reinterpret(halves, F32);
    cast(floats, slice(halves, 64), AICORE_ROUND_NONE, 64);
    expect_same(floats, counting(UB, F32, 64, 0));
}

KernelTest(cast, each_operand_is_measured_in_its_own_type,
           .warning = "the destination runs past its declared size: it takes 36 bytes")
{
    const struct tensor halves = filled(UB, F16, 16, 0);
    cast(filled(UB, F32, 8, 0), halves, AICORE_ROUND_NONE, 9);
}

KernelTest(cast, an_odd_count_of_int4_leaves_the_rest_of_its_byte)
{
    const struct tensor to = filled(UB, I4, 4, -1);
    cast(to, holding(UB, F16, 1, 2, 3), AICORE_ROUND_EVEN, 3);
    expect_elements(to, 1, 2, 3, -1);
}
