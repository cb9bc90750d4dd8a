/* Fixpipe. */
#include "runtime/aicore/fixture/matrix.h"

KernelTest(fixpipe, it_writes_rows_in_each_type_and_leaves_the_gaps, .type = CUBE)
{
    const enum aicore_dtype dtypes[] = { F32, I32, F16, BF16 };
    for (int round = 0; round < 20; round++) {
        release_tensors();
        const enum aicore_dtype dtype = dtypes[round % 4];
        const struct matrix m =
            matrix_between(random_between(1, 40), random_between(1, 40), -9999, 9999);
        const int pitch = m.columns + random_between(0, 3);
        const struct tensor to = filled(GM, dtype, (size_t)m.rows * pitch, 0);
        fixpipe(to, as_nz(L0C, sum_dtype(dtype), m, 16), .rows = m.rows, .columns = m.columns,
                .from_stride = round_up_to(m.rows, 16), .to_stride = pitch,
                .quant_dtype = bits_of(dtype) == 16 ? dtype : AICORE_DTYPE_OTHER);
        expect_same(to, as_rows(GM, dtype, m, pitch));
    }
}

KernelTest(fixpipe, it_writes_nz, .type = CUBE)
{
    const struct matrix m = random_matrix(32, 48);
    const struct tensor from = as_nz(L0C, F32, m, 16);
    const struct tensor global = reserve(GM, F32, from.count);
    fixpipe(global, from, .rows = 32, .columns = 48, .from_stride = 32, .to_stride = 64,
            .is_nz = true);
    expect_same(global, from);
    fixpipe(global, from, .rows = 32, .columns = 48, .from_stride = 32, .to_stride = 32,
            .is_nz = true, .splits_channels = true);
    expect_same(global, as_nz(GM, F32, m, 8));
    const struct tensor l1 = reserve(L1, F16, from.count);
    fixpipe(l1, from, .rows = 32, .columns = 48, .from_stride = 32, .to_stride = 32,
            .quant_dtype = F16);
    expect_same(l1, from);
}

KernelTest(fixpipe, it_writes_several_matrices, .type = CUBE)
{
    const struct tensor to = filled(GM, I32, 6, -1);
    fixpipe(to, counting(L0C, I32, 512, 0), .rows = 1, .columns = 2, .matrices = 2,
            .from_matrix_stride = 1, .to_matrix_stride = 3);
    expect_elements(to, 0, 1, -1, 256, 257, -1);
}

KernelTest(fixpipe, it_applies_relu_and_then_the_atomic_mode, .type = CUBE)
{
    const struct tensor to = filled(GM, F32, 3, 10);
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, F32);
    fixpipe(to, holding(L0C, F32, -1, 0, 2), .rows = 1, .columns = 3, .applies_relu = true);
    expect_elements(to, 10, 10, 12);
}

KernelTest(fixpipe, limits, .type = CUBE)
{
    const struct tensor from = filled(L0C, F32, 256, 0);
    const struct tensor to = reserve(GM, F32, 256);
    expect_failure("quantPre does not lead from float32 to float16",
                   fixpipe(reserve(GM, F16, 16), from, .rows = 1, .columns = 16));
    expect_failure("it writes to GM, or with a 16-bit type to L1",
                   fixpipe(reserve(L1, F32, 16), from, .rows = 1, .columns = 16));
    expect_failure("dstStride is 0", fixpipe(to, from, .rows = 2, .columns = 16));
    expect_failure("isChannelSplit is for float in NZ",
                   fixpipe(to, from, .rows = 1, .columns = 16, .splits_channels = true));
    expect_warning("the source runs past its declared size",
                   fixpipe(to, from, .rows = 17, .columns = 1, .to_stride = 1));
    expect_warning("the destination runs past its declared size",
                   fixpipe(to, from, .rows = 16, .columns = 16, .to_stride = 17));
}
