/* The footprints of the high-level calls that sort, reduce and reshape, as the checker sees them.
 * With no automatic synchronisation, the parts of one call must not race with each other. */
#include <aicpu/aicore/lib/reductions_abi.h>
#include <aicpu/aicore/lib/shapes_abi.h>
#include <aicpu/aicore/lib/sorting_abi.h>

#include "runtime/aicore/checked/undefined.h"

/* Each writes 8 elements on another pipe, with nothing to order that. */
#define expect_untouched(tensor, first) data_copy(slice(tensor, first), reserve(GM, F32, 8), 8)
#define expect_touched(tensor, first)                                                              \
    expect_report("error: pipe-race: ", expect_untouched(tensor, first))

KernelTest(shape_footprints, sort_and_extract, .lacks_auto_sync = true)
{
    const struct tensor x = counting(UB, F32, 72, 0), indices = counting(UB, U32, 64, 0);
    const struct tensor sorted = reserve(UB, F32, 136), work = reserve(UB, F32, 136);
    aicpu_abi_core_sort(&(struct aicore_sort_call){
        &sorted.view, &x.view, &indices.view, F32, { &work.view, 544 }, 2, true });
    expect_touched(x, 56);
    expect_touched(sorted, 120);
    expect_touched(work, 120);
    expect_untouched(x, 64), expect_untouched(sorted, 128), expect_untouched(work, 128);

    const struct tensor records = counting(UB, F32, 64, 0), places = reserve(UB, F32, 40);
    aicpu_abi_core_extract(&records.view, &places.view, &records.view, F32, 1);
    expect_touched(places, 24);
    expect_untouched(places, 32);
}

KernelTest(shape_footprints, top_k_and_reductions_skip_the_padding, .lacks_auto_sync = true)
{
    const struct tensor x = counting(UB, F32, 64, 0), best = reserve(UB, F32, 24);
    const struct tensor indices = reserve(UB, I32, 16), sums = reserve(UB, F32, 24);
    aicpu_abi_core_top_k(&(struct aicore_top_k_call){ &best.view, &indices.view, &x.view,
                                                      .dtype = F32, .k = 3, 2, 32, 9 });
    aicpu_abi_core_reduce_axis(&(struct aicore_axis_call){ "ReduceSum", AICORE_AXIS_SUM, &sums.view,
                                                           &x.view, F32, .rows = 2, 32, 9, true });
    expect_touched(best, 8);
    expect_touched(sums, 8);
    expect_untouched(x, 16), expect_untouched(x, 48);
    expect_untouched(best, 16), expect_untouched(sums, 16);
}

KernelTest(shape_footprints, padding_and_filters, .lacks_auto_sync = true)
{
    const struct tensor x = counting(UB, F32, 48, 0), padded = reserve(UB, F32, 72);
    const float zero = 0;
    aicpu_abi_core_pad_rows(&(struct aicore_move_call){ &padded.view, &x.view, F32 },
                            &(struct aicore_row_padding){ 8, 5, 5, 1, 2 }, &zero);
    expect_touched(x, 32);
    expect_touched(padded, 56);
    expect_untouched(x, 40), expect_untouched(padded, 64);

    const struct tensor y = counting(UB, F32, 40, 0), mask = filled(UB, F32, 32, 0.1);
    aicpu_abi_core_drop_out(
        &(struct aicore_filter_call){ { &y.view, &y.view, F32 }, &mask.view, 2, 16, 64 },
        AICORE_DROP_PADDED_BITS, 0.5F);
    expect_touched(y, 24);
    expect_touched(mask, 16);
    expect_untouched(y, 32), expect_untouched(mask, 8);
}

#define expect_defined(tensor, index) touch(tensor, index, bytes_of((tensor).dtype, 1), false)
#define expect_undefined(tensor, index)                                                            \
    expect_report("error: uninitialized-read: ", expect_defined(tensor, index))

KernelTest(shape_footprints, an_undefined_index_follows_its_score_through_a_sort)
{
    const struct tensor scores = reserve(UB, F32, 64), indices = partly_written(I32, 64, 40, 1);
    const struct tensor sorted = reserve(UB, F32, 128), work = reserve(UB, F32, 128);
    const float one = 1;
    step(aicpu_abi_core_arange(&scores.view, F32, &one, &one, 64));
    step(aicpu_abi_core_sort(&(struct aicore_sort_call){
        &sorted.view, &scores.view, &indices.view, F32, { &work.view, 512 }, 2, true }));
    step(aicpu_abi_core_extract(&scores.view, &indices.view, &sorted.view, F32, 2));
    expect_defined(scores, 0), expect_defined(indices, 24);
    expect_undefined(indices, 23);
    expect_undefined(work, 0);
}

KernelTest(shape_footprints, undefined_data_reaches_only_its_own_row_or_column)
{
    const struct tensor x = partly_written(F32, 16, 11, 1), to = reserve(UB, F32, 32);
    struct aicore_axis_call call = { "ReduceSum", AICORE_AXIS_SUM, &to.view, &x.view,
                                     F32,         .rows = 2,       8,        4 };
    step(aicpu_abi_core_reduce_axis(&call));
    expect_defined(to, 0);
    expect_undefined(to, 1);
    call.is_by_column = true;
    step(aicpu_abi_core_reduce_axis(&call));
    expect_defined(to, 2);
    expect_undefined(to, 3);

    const struct aicore_move_call move = { &to.view, &x.view, F32 };
    step(aicpu_abi_core_broadcast_axis(&move, (uint32_t[]){ 16, 2 }, (uint32_t[]){ 16, 1 }, 2, 1));
    expect_defined(to, 21);
    expect_undefined(to, 22);
    step(aicpu_abi_core_broadcast_axis(&move, (uint32_t[]){ 2, 16 }, (uint32_t[]){ 1, 16 }, 2, 0));
    expect_defined(to, 26);
    expect_undefined(to, 27);
    step(aicpu_abi_core_pad_rows(&move, &(struct aicore_row_padding){ 4, 4, 4, 1, 3 },
                                 &(float){ 0 }));
    expect_defined(to, 19), expect_defined(to, 21), expect_defined(to, 24);
    expect_undefined(to, 20);
}

KernelTest(shape_footprints, an_element_that_a_filter_replaces_is_defined)
{
    const struct tensor x = partly_written(F32, 16, 8, 1), to = reserve(UB, F32, 16);
    const struct tensor mask = partly_written(U16, 16, 1, 0x0F0F);
    step(aicpu_abi_core_drop_out(
        &(struct aicore_filter_call){ { &to.view, &x.view, F32 }, &mask.view, 1, 16, 2 },
        AICORE_DROP_BITS, 0.5F));
    expect_defined(to, 0), expect_defined(to, 12);
    expect_undefined(to, 11);
}
