/* What a Matmul object accepts, and which cores do its work. */
#include "runtime/aicore/fixture/matmul.h"

KernelTest(matmul_object, the_cube_core_of_a_mixed_kernel_leaves_the_work_to_the_others,
           .type = MIX_1_2)
{
    expect_equal(aicpu_abi_core_matmul_register(false), is_cube_core());
    struct aicore_matmul matmul = new_matmul(request_for(F16, 16, 16, 16));
    set_tensor(&matmul, MATRIX_A, reserve(GM, F16, 256));
    set_tensor(&matmul, MATRIX_B, reserve(GM, F16, 256));
    expect_equal(iterate(&matmul), !is_cube_core());
}

KernelTest(matmul_object, it_needs_the_cores_that_it_was_compiled_for)
{
    expect_failure("Matmul needs a __mix__ kernel", aicpu_abi_core_matmul_register(false));
    expect_failure("REGIST_MATMUL_OBJ: it needs a cube core", aicpu_abi_core_matmul_register(true));
}

KernelTest(matmul_object, the_transpose_flags_must_agree, .type = CUBE)
{
    const struct tensor b = reserve(GM, F32, 1024);
    struct aicore_matmul halves = new_matmul(request_for(F16, 32, 32, 32));
    expect_failure("SetTensorB: a transpose needs ISTRANS",
                   set_transposed(&halves, MATRIX_B, b, true));

    struct aicore_matmul floats = new_matmul(request_for(F32, 32, 32, 32));
    floats.types[MATRIX_B].is_transposed = true;
    expect_failure("this call's is 0, ISTRANS is 1", set_tensor(&floats, MATRIX_B, b));
    expect_failure("the tiling's isTrans is 0", set_transposed(&floats, MATRIX_B, b, true));
    /* A tiling that was made by hand records no transposes. */
    floats.tiling.mxTypePara = 0;
    set_transposed(&floats, MATRIX_B, b, true);
}

KernelTest(matmul_object, operands_must_match_its_types_and_its_tiling, .type = CUBE)
{
    struct aicore_matmul matmul = new_matmul(request_for(F16, 32, 32, 32));
    expect_failure("the tensor is in L1, and its MatmulType says GM",
                   set_tensor(&matmul, MATRIX_B, reserve(L1, F16, 1024)));
    expect_failure("SetTensorA: the tensor has no memory",
                   set_tensor(&matmul, MATRIX_A, unset(GM, F16)));
    expect_failure("SetBias: the tiling has no bias",
                   set_tensor(&matmul, MATRIX_BIAS, reserve(GM, F32, 32)));
    expect_failure("the object has no tiling",
                   iterate(&(struct aicore_matmul){ .is_cube_only = true }));
}

KernelTest(matmul_object, a_product_needs_whole_operands_and_a_valid_shape, .type = CUBE)
{
    const struct tensor input = reserve(GM, F16, 1024);
    const struct tensor c = reserve(GM, F32, 1024);
    struct aicore_matmul matmul = new_matmul(request_for(F16, 32, 32, 32));
    set_tensor(&matmul, MATRIX_A, input);
    expect_failure("call SetTensorA and SetTensorB first", iterate(&matmul));
    set_tensor(&matmul, MATRIX_B, slice(input, 1));
    expect_warning("B runs past its declared size: this core's part, 32 × 32",
                   iterate_all(&matmul, c));
    set_tensor(&matmul, MATRIX_B, input);
    expect_warning("C runs past its declared size", iterate_all(&matmul, slice(c, 16)));
    expect_failure("call Iterate first", get_tensor_c(&matmul, c));
    expect_failure("enAtomic is 4, and at most 3", iterate_all(&matmul, c, .atomic = 4));
    expect_failure("this core's part is 0 × 32 × 32", set_tail(&matmul, 0, -1, -1);
                   iterate(&matmul));
    expect_failure("the whole has rows of only 32", set_tail(&matmul, 2, 2, 40); iterate(&matmul));
    expect_failure("does not fit L0C", matmul.tiling.baseM = 4096; iterate(&matmul));
    expect_failure("its base multiples of 16", matmul.tiling.baseN = 24; iterate(&matmul));
}
