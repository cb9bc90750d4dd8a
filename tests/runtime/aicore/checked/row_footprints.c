/* The footprints of the softmax family and the norms, as the checker of pipes sees them. */
#include <aicpu/aicore/lib/norm_abi.h>
#include <aicpu/aicore/lib/softmax_abi.h>

#include "runtime/aicore/fixture/calls.h"

#define RACE "error: pipe-race: "

/* Writes one data block on another pipe, with nothing to order it. */
static void load_block(struct tensor to, size_t first)
{
    data_copy(slice(to, first), reserve(GM, F32, 8), 8);
}

static void check_softmax(bool is_nz)
{
    const struct tensor x = filled(UB, F32, 72, 1), y = reserve(UB, F32, 72);
    const struct tensor max = reserve(UB, F32, 24), scratch = reserve(UB, F32, 64);
    aicpu_abi_core_softmax(&(struct aicore_softmax_call){ "SoftMax",
                                                          AICORE_SOFTMAX_PLAIN,
                                                          { { 2, 32 }, 19, .is_nz = is_nz },
                                                          { &scratch.view, 256 },
                                                          plain(&y),
                                                          plain(&x),
                                                          .max = plain(&max) });
    expect_report(RACE, load_block(x, 56));
    expect_report(RACE, load_block(y, 56));
    expect_report(RACE, load_block(max, 8));
    expect_report(RACE, load_block(scratch, 0));
    load_block(x, 64), load_block(y, 64), load_block(max, 16), load_block(scratch, 24);
}

/* The padding is an instruction of its own, which must not race with the rest of its call. */
KernelTest(row_footprints, softmax_touches_its_padding_and_no_more, .lacks_auto_sync = true)
{
    check_softmax(false);
}

KernelTest(row_footprints, so_does_softmax_in_nz, .lacks_auto_sync = true)
{
    check_softmax(true);
}

KernelTest(row_footprints, a_norm_writes_padding_and_does_not_read_it, .lacks_auto_sync = true)
{
    const struct tensor x = filled(UB, F32, 32, 1), gamma = filled(UB, F32, 16, 1);
    const struct tensor y = reserve(UB, F32, 40);
    aicpu_abi_core_norm(&(struct aicore_norm_call){
        "RmsNorm", AICORE_NORM_RMS, { 2, 16, 5 }, .to = plain(&y), plain(&x), plain(&gamma) });
    expect_report(RACE, load_block(x, 16));
    expect_report(RACE, load_block(gamma, 0));
    expect_report(RACE, load_block(y, 24));
    load_block(x, 24), load_block(gamma, 8), load_block(y, 32);
}
