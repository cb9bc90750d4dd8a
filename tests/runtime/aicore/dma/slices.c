/* DataCopy with a slice of each dimension. */
#include "runtime/aicore/fixture/calls.h"

#define SLICES(...) ((const struct aicore_slice[]){ __VA_ARGS__ })

static void copy_slices(struct tensor to, struct tensor from, const struct aicore_slice *to_slices,
                        const struct aicore_slice *from_slices, uint32_t dimensions)
{
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_slices(&operands, to_slices, from_slices, dimensions);
}

KernelTest(slices, the_vendors_example_goes_in_and_out)
{
    const struct aicore_slice *sparse = SLICES({ 16, 70, 7, 3, 87 }, { 0, 2, 1, 1, 3 });
    const struct aicore_slice *dense = SLICES({ 0, 47, 0, 3, 48 }, { 0, 1, 0, 1, 2 });
    const struct tensor local = filled(UB, F32, 97, -1);
    copy_slices(local, counting(GM, F32, 261, 0), dense, sparse, 2);
    const int starts[] = { 16, 47, 190, 221 };
    const struct tensor expected = filled(GM, F32, 261, -1);
    for (int i = 0; i < 96; i++) {
        const int index = starts[i / 24] + i % 24;
        expect_equal(get(local, i), index);
        put(expected, index, index);
    }
    expect_equal(get(local, 96), -1);
    const struct tensor back = filled(GM, F32, 261, -1);
    copy_slices(back, local, sparse, dense, 2);
    expect_same(back, expected);
}

KernelTest(slices, outer_dimensions_choose_rows_in_order)
{
    const struct tensor local = filled(UB, I32, 48, -1);
    copy_slices(local, counting(GM, I32, 250, 0),
                SLICES({ 0, 7, 0, 1, 8 }, { 0, 1, 0, 1, 2 }, { 0, 2, 0, 1, 3 }),
                SLICES({ 1, 8, 0, 1, 10 }, { 1, 4, 2, 1, 5 }, { 0, 4, 1, 1, 5 }), 3);
    const int starts[] = { 11, 41, 111, 141, 211, 241 };
    for (int row = 0; row < 6; row++)
        for (int i = 0; i < 8; i++)
            expect_equal(get(local, 8 * row + i), starts[row] + i);
}

KernelTest(slices, limits)
{
    const struct tensor to = reserve(UB, I32, 64);
    const struct tensor from = reserve(GM, I32, 64);
    const struct aicore_slice *one = SLICES({ 0, 7, 0, 1, 32 });
    expect_failure("dimValue is 9", copy_slices(to, from, one, one, 9));
    expect_failure("srcSliceInfo[0] goes from 8 to 40",
                   copy_slices(to, from, one, SLICES({ 8, 40, 0, 1, 32 }), 1));
    expect_failure("the source has 1 rows of 2 pieces",
                   copy_slices(to, from, one, SLICES({ 0, 15, 0, 1, 32 }), 1));
    expect_failure("burstLen is 2 in the source",
                   copy_slices(to, from, one, SLICES({ 0, 15, 0, 2, 32 }), 1));
    expect_failure("the slices in UB are misaligned",
                   copy_slices(to, from, SLICES({ 1, 8, 0, 1, 32 }), one, 1));
    expect_warning("does not end with a whole piece",
                   copy_slices(to, from, one, SLICES({ 0, 8, 0, 1, 32 }), 1));
}
