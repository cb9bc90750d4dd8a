/* Where undefined data is reported, and what right kernels may do with it in silence. */
#include <aicpu/aicore/rearrange_abi.h>
#include <aicpu/aicore/sort_abi.h>

#include "runtime/aicore/checked/undefined.h"

#define UNDEFINED_VALUE "error: uninitialized-read: AIV 0 of kernel"

static void read_element(struct tensor tensor, size_t index)
{
    touch(tensor, index, bytes_of(tensor.dtype, 1), false);
}

static void sum(struct tensor to, struct tensor from, int64_t count)
{
    const struct aicore_vector_call call = { "ReduceSum", first_elements(count), plain(&to),
                                             plain(&from), plain(&to) };
    step(aicpu_abi_core_reduce_all(&call, AICORE_REDUCE_SUM, false));
}

KernelTest(undefined_uses, a_scalar_is_reported_only_if_all_of_it_is_undefined)
{
    const struct tensor x = partly_written(F32, 64, 5, 1);
    read_element(x, 4);
    touch(x, 2, 8, false);
    expect_report("bytes of UB that nothing had written when GetValue read them",
                  read_element(x, 5));
    expect_report("at offset 252 of UB", read_element(x, 63));
    touch(x, 5, 4, true);
    read_element(x, 5);
}

KernelTest(undefined_uses, a_reduction_over_the_tail_is_undefined)
{
    const struct tensor x = partly_written(F32, 64, 5, 1);
    const struct tensor total = reserve(UB, F32, 8);
    float value;
    sum(total, x, 5);
    read_element(total, 0);
    step(aicpu_abi_core_get_sum("GetAccVal", F32, &value));
    sum(total, x, 6);
    expect_report("when ReduceSum read them", read_element(total, 0));
    expect_report(UNDEFINED_VALUE, aicpu_abi_core_get_sum("GetAccVal", F32, &value));
}

KernelTest(undefined_uses, padding_and_scratch_name_their_call)
{
    const struct tensor x = reserve(UB, F32, 8);
    const struct tensor global = reserve(GM, F32, 8);
    const struct aicore_copy_operands operands = copy_operands(&x, &global);
    step(aicpu_abi_core_copy_padded(&operands,
                                    &(struct aicore_copy_ext_params){ 1, .blockLen = 12 },
                                    &(struct aicore_padding){ .right = 5 }));
    read_element(x, 2);
    expect_report("padding or scratch that DataCopyPad left in the destination",
                  read_element(x, 3));
}

KernelTest(undefined_uses, arithmetic_can_get_rid_of_undefined_integers)
{
    const struct tensor garbage = reserve(UB, I16, 16);
    const struct tensor zeros = partly_written(I16, 16, 16, 0);
    const struct tensor ones = partly_written(I16, 16, 16, -1);
    const struct tensor x = reserve(UB, I16, 16);
    const struct {
        enum aicore_operation operation;
        struct tensor other;
    } cures[] = {
        { AICORE_OP_SUB, garbage },
        { AICORE_OP_MUL, zeros },
        { AICORE_OP_AND, zeros },
        { AICORE_OP_OR, ones },
    };
    for (size_t i = 0; i < sizeof cures / sizeof *cures; i++) {
        step(vector_call(cures[i].operation, x, garbage, cures[i].other, 16));
        read_element(x, 3);
        step(vector_call(cures[i].operation, x, cures[i].other, garbage, 16));
        read_element(x, 3);
    }
    scalar_call(AICORE_OP_MUL, x, garbage, 0, 16);
    read_element(x, 3);
    scalar_call(AICORE_OP_SHIFT_LEFT, x, garbage, 8, 16);
    touch(x, 0, 1, false);
    expect_report(UNDEFINED_VALUE, touch(x, 1, 1, false));
    step(vector_call(AICORE_OP_AND, x, garbage, ones, 16));
    expect_report(UNDEFINED_VALUE, read_element(x, 3));
    step(vector_call(AICORE_OP_MUL, x, garbage, ones, 16));
    expect_report(UNDEFINED_VALUE, read_element(x, 3));
}

KernelTest(undefined_uses, zero_times_an_unwritten_float_may_be_a_nan)
{
    const struct tensor x = reserve(UB, F32, 8);
    scalar_call(AICORE_OP_MUL, x, x, 0, 8);
    expect_report(UNDEFINED_VALUE, read_element(x, 0));
    step(cast(x, reserve(UB, I32, 8), AICORE_ROUND_NONE, 8));
    scalar_call(AICORE_OP_MUL, x, x, 0, 8);
    read_element(x, 0);
}

static void gather(struct tensor to, struct tensor from, struct tensor offsets, int64_t count)
{
    const struct aicore_vector_call call = { "Gather", first_elements(count), plain(&to),
                                             plain(&from), plain(&offsets) };
    step(aicpu_abi_core_gather(&call, 0));
}

KernelTest(undefined_uses, an_index_must_be_defined_or_clamped)
{
    const struct tensor table = partly_written(F32, 8, 1, 1);
    const struct tensor to = reserve(UB, F32, 8);
    const struct tensor offsets = partly_written(I32, 8, 5, -1);
    scalar_call(AICORE_OP_ADD, offsets, offsets, 1, 8);
    gather(to, table, offsets, 5);
    read_element(to, 4);
    expect_report("uses an undefined index", gather(to, table, offsets, 6));
    scalar_call(AICORE_OP_MIN, offsets, offsets, 28, 8);
    gather(to, table, offsets, 8);
}

static void gather_mask(struct tensor from, struct tensor pattern, uint32_t count)
{
    const struct tensor to = reserve(UB, F32, 64);
    const struct aicore_gather_mask_call call = {
        plain(&to), strided(&from, 1, 8), strided(&pattern, 1, 1), 0, true, count, 1
    };
    step(aicpu_abi_core_gather_mask(&call));
}

KernelTest(undefined_uses, only_the_used_bits_of_a_comparison_count)
{
    const struct tensor x = partly_written(F32, 64, 20, 1);
    const struct tensor bits = reserve(UB, U32, 8);
    const struct aicore_vector_call compare = { "Compare", first_elements(64), plain(&bits),
                                                plain(&x), plain(&x) };
    step(aicpu_abi_core_compare(&compare, AICORE_COMPARE_EQ));
    read_element(bits, 0);
    gather_mask(x, bits, 20);
    expect_report("warning: uninitialized-read", gather_mask(x, bits, 64));

    const struct tensor ones = partly_written(F32, 64, 64, 1);
    const struct aicore_vector_call select = { "Select", first_elements(64), plain(&x),
                                               plain(&ones), plain(&ones) };
    step(aicpu_abi_core_select(&select, &bits.view, AICORE_SELECT_TENSORS));
    read_element(x, 19);
    expect_report("when Compare read them", read_element(x, 24));
}

KernelTest(undefined_uses, the_compare_register_keeps_which_bits_are_undefined)
{
    const struct tensor x = partly_written(F32, 64, 16, 1);
    const struct tensor ones = partly_written(F32, 64, 64, 1);
    const struct tensor to = reserve(UB, F32, 64);
    const struct tensor bits = reserve(UB, U8, 32);
    const struct aicore_vector_call compare = { "Compare", first_lanes(64, 1), .a = plain(&x),
                                                plain(&ones) };
    const struct aicore_vector_call select = { "Select", first_elements(64), plain(&to),
                                               plain(&ones), plain(&ones) };
    step(aicpu_abi_core_compare(&compare, AICORE_COMPARE_EQ));
    step(aicpu_abi_core_select(&select, NULL, AICORE_SELECT_SAME_BITS));
    read_element(to, 15);
    expect_report("when Compare read them", read_element(to, 16));
    step(aicpu_abi_core_get_compare_register(&bits.view));
    read_element(bits, 1);
    read_element(bits, 8);
    expect_report("when Compare read them", read_element(bits, 2));
    step(aicpu_abi_core_set_compare_register(&ones.view));
    step(aicpu_abi_core_select(&select, NULL, AICORE_SELECT_SAME_BITS));
    read_element(to, 16);
}

KernelTest(undefined_uses, sorted_scores_do_not_depend_on_their_indices)
{
    const struct tensor scores = partly_written(F32, 32, 32, 1);
    const struct tensor indices = reserve(UB, U32, 32);
    const struct tensor records = reserve(UB, F32, 64);
    step(aicpu_abi_core_sort32(&records.view, &scores.view, &indices.view, F32, 1));
    read_element(records, 6);
    expect_report(UNDEFINED_VALUE, read_element(records, 7));
}

static void add_atomically(struct tensor to, struct tensor from)
{
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, to.dtype);
    step(data_copy(to, from, from.count));
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_NONE, to.dtype);
}

static void read_global(struct tensor tensor, size_t index)
{
    int32_t value;
    step(aicpu_abi_core_cached(data_of(slice(tensor, index).view), &value, sizeof value, false));
}

KernelTest(undefined_uses, an_atomic_store_may_have_padding_that_nothing_looks_at)
{
    const struct tensor sums = reserve(GM, I32, 8);
    expect_report("stores undefined data atomically", add_atomically(sums, reserve(UB, I32, 8)));
    add_atomically(sums, partly_written(I32, 8, 4, 1));
    add_atomically(sums, partly_written(I32, 8, 8, 1));
    read_global(sums, 3);
    expect_report("a kernel stored it atomically", read_global(sums, 4));
}
