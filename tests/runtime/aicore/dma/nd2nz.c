/* DataCopy from row-major matrices to NZ. */
#include "runtime/aicore/fixture/matrix.h"

#define copy_to_nz(to, from, ...) call_copy(to, from, (struct aicore_nd2nz_params){ __VA_ARGS__ })

static void call_copy(struct tensor to, struct tensor from, struct aicore_nd2nz_params params)
{
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_to_nz(&operands, &params);
}

KernelTest(nd2nz, any_shape_becomes_nz, .type = CUBE)
{
    const enum aicore_dtype dtypes[] = { I8, F16, F32 };
    for (int round = 0; round < 30; round++) {
        release_tensors();
        const enum aicore_dtype dtype = dtypes[round % 3];
        const struct matrix m = random_matrix(16 * random_between(1, 3), random_between(1, 70));
        const int pitch = m.columns + random_between(0, 5);
        const struct tensor expected = as_nz(GM, dtype, m, c0_of(dtype));
        const struct tensor to = filled(L1, dtype, expected.count, 99);
        copy_to_nz(to, as_rows(GM, dtype, m, pitch), .ndNum = 1, .nValue = m.rows,
                   .dValue = m.columns, .srcDValue = pitch, .dstNzC0Stride = m.rows,
                   .dstNzNStride = 1);
        expect_same(to, expected);
    }
}

KernelTest(nd2nz, matrices_and_rows_have_strides)
{
    const struct tensor to = filled(UB, I64, 28, -1);
    copy_to_nz(to, counting(GM, I64, 32, 0), .ndNum = 2, .nValue = 2, .dValue = 3,
               .srcNdMatrixStride = 20, .srcDValue = 5, .dstNzNStride = 2, .dstNzMatrixStride = 16);
    expect_elements(to, 0, 1, 2, 0, -1, -1, -1, -1, 5, 6, 7, 0, -1);
    expect_elements(slice(to, 16), 20, 21, 22, 0, -1, -1, -1, -1, 25, 26, 27, 0);
}

KernelTest(nd2nz, limits, .type = CUBE)
{
    const struct tensor to = reserve(L1, F16, 32);
    const struct tensor from = reserve(GM, F16, 32);
    expect_failure("nValue at most 16384",
                   copy_to_nz(to, from, .ndNum = 1, .nValue = 16385, .dValue = 1));
    expect_warning("the source runs past its declared size",
                   copy_to_nz(to, from, .ndNum = 1, .nValue = 1, .dValue = 33));
    expect_warning("the destination runs past its declared size",
                   copy_to_nz(to, from, .ndNum = 1, .nValue = 1, .dValue = 17, .dstNzC0Stride = 2));
}
