/* DataCopy from row-major matrices to NZ, and back. */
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

KernelTest(nd2nz, matrices_rows_and_columns_have_strides)
{
    for (int round = 0; round < 30; round++) {
        release_tensors();
        const int rows = random_between(1, 5);
        const int columns = random_between(1, 24);
        const int row_stride = random_between(1, 2);
        const struct tensor expected = filled(GM, I32, 640, -1);
        for (int matrix = 0; matrix < 2; matrix++)
            for (int row = 0; row < rows; row++)
                for (int i = 0; i < (columns + 7) / 8 * 8; i++)
                    put(expected, matrix * 320 + (i / 8 * 11 + row * row_stride) * 8 + i % 8,
                        i < columns ? 1 + matrix * 150 + row * 27 + i : 0);
        const struct tensor to = filled(UB, I32, 640, -1);
        copy_to_nz(to, counting(GM, I32, 300, 1), 2, rows, columns, 150, 27, 11, row_stride, 320);
        expect_same(to, expected);
    }
}

static void copy_from_nz(struct tensor to, struct tensor from, struct aicore_nz2nd_params params)
{
    const struct aicore_copy_operands operands = copy_operands(&to, &from);
    aicpu_abi_core_copy_from_nz(&operands, &params);
}

/* The parameters are those of the vendor's two examples. */
KernelTest(nd2nz, on_the_way_back_a_column_has_16_elements_of_any_type)
{
    const enum aicore_dtype dtypes[] = { F16, F32 };
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        const struct tensor from = counting(UB, dtypes[i], 1024, 1);
        const struct tensor to = filled(GM, dtypes[i], 1024, -1);
        copy_from_nz(to, from, (struct aicore_nz2nd_params){ 2, 4, 32, 1, 4, 160, 48 });
        for (int at = 0; at < 1024; at++) {
            const int matrix = at % 160 / 48;
            const int column = at % 160 % 48;
            expect_equal(get(to, at),
                         at >= 640 || matrix > 1 || column >= 32
                             ? -1
                             : 1 + matrix * 256 + column / 16 * 64 + at / 160 * 16 + column % 16);
        }
        copy_from_nz(to, from, (struct aicore_nz2nd_params){ 1, 32, 32, 1, 32, 32, 1 });
        expect_elements(slice(to, 14), 15, 16, 513, 514);
        expect_elements(slice(to, 30), 527, 528, 17, 18);
    }
    expect_warning("dValue is 24, and must be a multiple of 16",
                   copy_from_nz(reserve(GM, F16, 32), reserve(UB, F16, 32),
                                (struct aicore_nz2nd_params){ 1, 1, 24, 1, 1, 32, 1 }));
}

KernelTest(nd2nz, limits, .type = CUBE)
{
    const struct tensor to = reserve(L1, F16, 32);
    const struct tensor from = reserve(GM, F16, 32);
    expect_failure("nValue is 16385, and at most 16384",
                   copy_to_nz(to, from, .ndNum = 1, .nValue = 16385, .dValue = 1));
    expect_warning("the source runs past its declared size",
                   copy_to_nz(to, from, 1, 2, 16, .srcDValue = 17, .dstNzNStride = 1));
    expect_warning("blocks overwrite each other", copy_to_nz(to, from, 1, 2, 16, .srcDValue = 16));
    expect_warning("the destination runs past its declared size",
                   copy_to_nz(to, from, .ndNum = 1, .nValue = 1, .dValue = 17, .dstNzC0Stride = 2));
}
