/* What a high-level call does to the memory beside its results, and the rules for its operands. */
#include <math.h>

#include "runtime/aicore/lib/maths.h"

static struct aicore_scratch scratch_in(const struct tensor *tensor, bool reuses_source)
{
    return (struct aicore_scratch){ &tensor->view, bytes_of(tensor->dtype, tensor->count),
                                    reuses_source };
}

KernelTest(scratch, a_call_spoils_as_much_scratch_as_its_source_has_and_no_more)
{
    const struct tensor from = filled(UB, F32, 3, 0), to = filled(UB, F32, 4, 7);
    struct tensor scratch = filled(UB, F32, 8, 5);
    maths(AICORE_MATHS_Floor, to, &from, NULL, .scratch = scratch_in(&scratch, false));
    maths(AICORE_MATHS_Exp, to, &from, NULL, .scratch = scratch_in(&scratch, false),
          .has_no_scratch = true);
    expect_elements(scratch, 5);
    scratch.count = 1;
    maths(AICORE_MATHS_Cos, to, &from, NULL, .scratch = scratch_in(&scratch, false));
    scratch.count = 8;
    expect_elements(scratch, NAN, 5);
    maths(AICORE_MATHS_Cos, to, &from, NULL, .scratch = scratch_in(&scratch, false));
    expect_elements(scratch, NAN, NAN, NAN, 5);
    expect_elements(to, 1, 1, 1, 7);
    expect_elements(from, 0, 0, 0);
}

KernelTest(scratch, a_source_is_spoilt_only_where_the_call_may_reuse_it)
{
    const struct tensor from = filled(UB, F32, 3, 0), to = reserve(UB, F32, 3);
    const struct tensor halves = filled(UB, F16, 3, 0);
    maths(AICORE_MATHS_Tanh, to, &from, NULL, .scratch.reuses_source = true);
    maths(AICORE_MATHS_Cos, reserve(UB, F16, 3), &halves, NULL, .scratch.reuses_source = true);
    expect_elements(from, 0, 0, 0);
    expect_elements(halves, 0, 0, 0);
    maths(AICORE_MATHS_Cos, to, &from, NULL, .count = 2, .scratch.reuses_source = true);
    expect_elements(from, NAN, NAN, 0);
    expect_elements(to, 1, 1, 0);
}

KernelTest(scratch, a_result_in_a_reused_source_is_kept, .warning = "is also the source")
{
    const struct tensor both = filled(UB, F32, 2, 0);
    maths(AICORE_MATHS_Cos, both, &both, NULL, .scratch.reuses_source = true);
    expect_elements(both, 1, 1);
}

KernelTest(scratch, a_result_in_the_scratch_is_kept, .warning = "sharedTmpBuffer overlaps the dest")
{
    const struct tensor from = filled(UB, F32, 2, 0), to = reserve(UB, F32, 2);
    maths(AICORE_MATHS_Cos, to, &from, NULL, .scratch = scratch_in(&to, false));
    expect_elements(to, 1, 1);
}

KernelTest(scratch, without_a_tensor_it_comes_from_the_pipes_free_memory)
{
    const struct tensor from = filled(UB, F32, 8, 0), to = reserve(UB, F32, 8);
    struct aicore_pool pool = { .position = UB };
    aicpu_abi_core_pipe_open(&pool);
    expect_warning("the TPipe's free memory, and the source lies there",
                   maths(AICORE_MATHS_Cos, to, &from, NULL));
    aicpu_abi_core_init_pool(NULL, &pool, 192 * 1024 - 32, NULL);
    maths(AICORE_MATHS_Cos, to, &from, NULL);
    aicpu_abi_core_init_pool(NULL, &pool, 32, NULL);
    maths(AICORE_MATHS_Log, to, &from, NULL);
    expect_failure("Cos: it needs scratch space", maths(AICORE_MATHS_Cos, to, &from, NULL));
}

KernelTest(scratch, operands_are_checked)
{
    const struct tensor from = filled(UB, F32, 16, 0), to = reserve(UB, F32, 16);
    const struct tensor global = reserve(GM, F32, 16), missing = unset(UB, F32);
    const struct aicore_scratch no_memory = { &missing.view, 64 };
    maths(AICORE_MATHS_Gelu, from, &from, NULL);
    expect_warning("overlaps the source", maths(AICORE_MATHS_Silu, from, &from, NULL));
    expect_warning("overlaps the second source",
                   maths(AICORE_MATHS_Fmod, slice(to, 8), &from, &to, .count = 9));
    expect_failure("the source is in GM", maths(AICORE_MATHS_Sin, to, &global, NULL));
    expect_failure("is misaligned", maths(AICORE_MATHS_Sin, slice(to, 1), &from, NULL));
    expect_failure("is out of range", maths(AICORE_MATHS_Sin, to, &from, NULL, .count = 1 << 20));
    expect_failure("sharedTmpBuffer has no memory",
                   maths(AICORE_MATHS_Sin, to, &from, NULL, .scratch = no_memory));
}

KernelTest(scratch, a_call_restores_the_mask_and_saturates_halves_on_request)
{
    const struct tensor from = filled(UB, F16, 2, 20), to = filled(UB, F16, 128, 1);
    aicpu_abi_core_set_mask(0, 1);
    aicpu_abi_core_set_control(48, 48, 0);
    maths(AICORE_MATHS_Exp, to, &from, NULL);
    expect_elements(to, 65504, 65504, 1);
    const struct aicore_vector_call add = {
        "Add", { AICORE_FORM_LENGTH, false, 1 }, plain(&to), plain(&to), plain(&to)
    };
    aicpu_abi_core_elementwise(&add, AICORE_OP_ADD);
    expect_equal(get(to, 127), 2);
}

KernelTest(scratch, only_the_vector_core_of_a_mixed_kernel_computes, .type = MIX_1_1)
{
    const struct tensor from = filled(UB, F32, 1, 0), to = filled(UB, F32, 1, 7);
    maths(AICORE_MATHS_Cos, to, &from, NULL);
    expect_elements(to, is_cube_core() ? 7 : 1);
}
