/* Fixpipe, and DataCopy out of L0C. epilogue.c has the arithmetic of quantisation. */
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
                .quant_mode = dtype == F16    ? AICORE_QUANT_F322F16
                              : dtype == BF16 ? AICORE_QUANT_F322BF16
                                              : AICORE_QUANT_NONE);
        expect_same(to, as_rows(GM, dtype, m, pitch));
    }
}

KernelTest(fixpipe, it_writes_nz, .type = CUBE)
{
    const struct matrix m = random_matrix(32, 48);
    const struct tensor from = as_nz(L0C, F32, m, 16);
    const struct tensor global = reserve(GM, F32, from.count);
    fixpipe(global, from, .rows = 32, .columns = 48, .from_stride = 32, .to_stride = 64,
            .layout = AICORE_RESULT_NZ);
    expect_same(global, from);
    fixpipe(global, from, .rows = 32, .columns = 48, .from_stride = 32, .to_stride = 32,
            .layout = AICORE_RESULT_NZ, .splits_channels = true);
    expect_same(global, as_nz(GM, F32, m, 8));
    const struct tensor l1 = reserve(L1, F16, from.count);
    fixpipe(l1, from, .rows = 32, .columns = 48, .from_stride = 32, .to_stride = 32,
            .quant_mode = AICORE_QUANT_F322F16);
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

/* Signed, with a scale of 1, and of 2. */
#define ONCE (UINT64_C(1) << 46 | 0x3F800000)
#define TWICE (UINT64_C(1) << 46 | 0x40000000)

/* The scale of every third column is 2. This does the same to the matrix. */
static struct tensor doubling_table(enum aicore_position position, struct matrix m)
{
    const struct tensor table = { aicpu_abi_core_local("table", position, 1024, 8 * m.columns), U64,
                                  m.columns };
    for (int j = 0; j < m.columns; j++) {
        put_bits(table, j, j % 3 ? ONCE : TWICE);
        for (int i = 0; j % 3 == 0 && i < m.rows; i++)
            *cell(m, i, j) *= 2;
    }
    return table;
}

KernelTest(fixpipe, fractals_of_int8_merge_in_pairs_and_an_odd_one_stays, .type = CUBE)
{
    for (int n = 16; n <= 80; n += 16) {
        release_tensors();
        const struct matrix m = random_matrix(21, n);
        const struct tensor from = as_nz(L0C, I32, m, 16);
        const struct tensor table = doubling_table(L1, m);
        const struct tensor to = filled(GM, I8, (size_t)3 * 24 * 32, 99);
        const struct tensor expected = filled(GM, I8, to.count, 99);
        for (int i = 0; i < m.rows; i++)
            for (int j = 0; j < n; j++)
                put(expected, j / 32 * 24 * 32 + i * (j < n / 32 * 32 ? 32 : 16) + j % 32,
                    *cell(m, i, j));
        fixpipe(to, from, .layout = AICORE_RESULT_NZ, .quant_mode = AICORE_QUANT_VREQ8, .rows = 21,
                .columns = n, .from_stride = 32, .to_stride = 24, .table = &table.view);
        expect_same(to, expected);
    }
}

static void copy_result(struct tensor to, struct tensor from, enum aicore_quant_mode mode, int rows,
                        int columns)
{
    aicpu_abi_core_copy_result(&(struct aicore_fixpipe_call){
        &to.view, &from.view, to.dtype, from.dtype, AICORE_RESULT_ROWS, mode, rows, columns,
        .from_stride = 16, .to_stride = columns });
}

KernelTest(fixpipe, a_data_copy_takes_its_settings_from_registers, .type = CUBE)
{
    const struct matrix m = random_matrix(16, 20);
    const struct tensor from = as_nz(L0C, I32, m, 16);
    const struct tensor to = filled(GM, F16, 320, -1);
    expect_warning("call SetFixpipeNz2ndFlag first",
                   copy_result(reserve(GM, I32, 1), from, AICORE_QUANT_NONE, 1, 1));
    aicpu_abi_core_set_nz2nd(1, 0, 0);
    expect_warning("call SetFixpipePreQuantFlag first",
                   copy_result(to, from, AICORE_QUANT_DEQF16, 1, 1));
    expect_failure("call SetFixPipeConfig first",
                   copy_result(to, from, AICORE_QUANT_VDEQF16, 1, 1));
    expect_failure("must be in the Fixpipe buffer",
                   aicpu_abi_core_set_quant_table(&from.view, false));

    const struct tensor table = doubling_table(AICORE_POSITION_C2PIPE2GM, m);
    aicpu_abi_core_set_quant_table(&table.view, false);
    copy_result(to, from, AICORE_QUANT_VDEQF16, 16, 20);
    expect_same(to, as_nd(GM, F16, m));

    /* A Fixpipe without a cbufWorkspace takes the same table. */
    const struct tensor again = reserve(GM, F16, to.count);
    fixpipe(again, from, .rows = 16, .columns = 20, .from_stride = 16, .to_stride = 20,
            .quant_mode = AICORE_QUANT_VDEQF16);
    expect_same(again, to);

    aicpu_abi_core_set_quant_word(TWICE);
    aicpu_abi_core_set_nz2nd(2, 1, 2);
    copy_result(to, counting(L0C, I32, 512, 0), AICORE_QUANT_DEQF16, 1, 2);
    expect_elements(to, 0, 2, 512, 514);
}

KernelTest(fixpipe, dav_3510_has_other_units_and_writes_columns, .type = CUBE, .arch = 3510)
{
    const struct matrix m = random_matrix(32, 48);
    const struct tensor from = as_nz(L0C, F32, m, 16);
    const struct tensor to = reserve(L1, F32, from.count);
    fixpipe(to, from, .layout = AICORE_RESULT_NZ, .rows = 32, .columns = 48, .from_stride = 32,
            .to_stride = 32 * 16, .has_3510_units = true);
    expect_same(to, from);
    fixpipe(to, from, .rows = 8, .columns = 48, .from_stride = 32, .to_stride = 48, .matrices = 4,
            .from_matrix_stride = 8, .to_matrix_stride = 8 * 48, .has_3510_units = true);
    expect_same(to, as_nd(GM, F32, m));
    fixpipe(to, from, .layout = AICORE_RESULT_COLUMNS, .rows = 32, .columns = 48, .from_stride = 32,
            .to_stride = 32, .has_3510_units = true, .from_row_step = 1);
    expect_same(to, as_nd(GM, F32, transposed(m)));
    expect_failure("aicpu lacks copies from L0C to UB",
                   fixpipe(reserve(UB, F32, 16), from, .rows = 1, .columns = 16));
}

KernelTest(fixpipe, unit_flags_pass_a_result_on_and_back, .type = CUBE)
{
    const struct tensor a = filled(L0A, F16, 512, 1);
    const struct tensor b = filled(L0B, F16, 512, 1);
    const struct tensor c = reserve(L0C, F32, 1024);
    const struct tensor to = reserve(GM, F32, 1024);
#define TAKE(first, count, flag)                                                                   \
    fixpipe(to, slice(c, first), .rows = (count), .columns = 16, .to_stride = 16,                  \
            .unit_flag = (flag))
    for (int round = 0; round < 2; round++) {
        mmad(c, a, b, 32, 32, 16, .unitFlag = 2, .cmatrixInitVal = true);
        if (round)
            expect_warning("no Mmad has marked as complete", TAKE(0, 32, 3));
        mmad(c, a, b, 32, 32, 16, .unitFlag = 3);
        TAKE(0, 32, 2);
        TAKE(0, 20, 3);
        if (round)
            expect_warning("until an earlier result is copied out",
                           mmad(c, a, b, 32, 32, 16, .unitFlag = 2));
        TAKE(512, 8, 3);
        TAKE(512 + 8 * 16, 24, 3);
        expect_elements(to, 32);
    }
    mmad(c, a, b, 32, 32, 16, .unitFlag = 3);
    aicpu_abi_core_set_quant_table(&c.view, true);
    mmad(c, a, b, 32, 32, 16, .unitFlag = 3);
}

KernelTest(fixpipe, limits, .type = CUBE)
{
    const struct tensor from = filled(L0C, F32, 256, 0);
    const struct tensor to = reserve(GM, F32, 256);
    expect_failure("quantPre does not lead from float32 to float16",
                   fixpipe(reserve(GM, F16, 16), from, .rows = 1, .columns = 16));
    expect_failure("it writes to GM, or with a type of 8 or 16 bits to L1",
                   fixpipe(reserve(L1, F32, 16), from, .rows = 1, .columns = 16));
    expect_failure("dstStride is 0", fixpipe(to, from, .rows = 2, .columns = 16));
    expect_failure("isChannelSplit is for float in NZ",
                   fixpipe(to, from, .rows = 1, .columns = 16, .splits_channels = true));
    expect_failure(
        "only dav-3510 has the mode QF322F32_PRE",
        fixpipe(to, from, .rows = 1, .columns = 1, .quant_mode = AICORE_QUANT_QF322F32_PRE));
    expect_failure("pass them as cbufWorkspace",
                   fixpipe(reserve(GM, I8, 1), from, .rows = 1, .columns = 1,
                           .quant_mode = AICORE_QUANT_VQF322B8_PRE));
    expect_warning("the scale is inf",
                   fixpipe(reserve(GM, I8, 1), from, .rows = 1, .columns = 1,
                           .quant_mode = AICORE_QUANT_QF322B8_PRE, .word = 0x7F800000));
    expect_warning("parts of the destination overlap",
                   fixpipe(to, from, .rows = 2, .columns = 16, .to_stride = 15));
    expect_warning(
        "the NZ result is misaligned",
        fixpipe(slice(to, 1), from, .layout = AICORE_RESULT_NZ, .rows = 1, .columns = 16));
    expect_warning("the source runs past its declared size",
                   fixpipe(to, from, .rows = 17, .columns = 1, .to_stride = 1));
    expect_warning("the destination runs past its declared size",
                   fixpipe(to, from, .rows = 16, .columns = 16, .to_stride = 17));
}
