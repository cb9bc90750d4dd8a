/* The 2D form of LoadData, and LoadDataWithTranspose. */
#include "runtime/aicore/fixture/matrix.h"

/* The elements of a fractal of int16. */
#define FRACTAL ((size_t)256)

#define load_transposed(to, from, ...)                                                             \
    call_load_transposed(to, from, (struct aicore_transpose_params){ __VA_ARGS__ })

static void call_load_transposed(struct tensor to, struct tensor from,
                                 struct aicore_transpose_params params)
{
    aicpu_abi_core_load_transposed(&to.view, &from.view, to.dtype, &params);
}

KernelTest(load2d, fractals_are_picked_with_a_stride_and_put_with_a_gap, .type = CUBE)
{
    const enum aicore_position paths[][2] = {
        { GM, L1 }, { GM, L0A }, { GM, L0B }, { L1, L0A }, { L1, L0B }
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const struct tensor to = filled(paths[i][1], I16, 3 * FRACTAL, -1);
        load2d(to, counting(paths[i][0], I16, 5 * FRACTAL, 0), .startIndex = 1, .repeatTimes = 2,
               .srcStride = 3, .dstGap = 1);
        expect_same(to, counting(GM, I16, FRACTAL, FRACTAL));
        expect_same(slice(to, FRACTAL), filled(GM, I16, FRACTAL, -1));
        expect_same(slice(to, 2 * FRACTAL), counting(GM, I16, FRACTAL, 4 * FRACTAL));
    }
}

KernelTest(load2d, addr_mode_1_steps_backwards, .type = CUBE)
{
    const struct tensor from = counting(GM, I16, 3 * FRACTAL, 0);
    const struct tensor to = reserve(L1, I16, 3 * FRACTAL);
    load2d(to, from, .startIndex = 2, .repeatTimes = 2, .srcStride = 2, .addrMode = 1);
    expect_elements(slice(to, FRACTAL - 1), 3 * FRACTAL - 1, 0);
    expect_failure(
        "the stride leads before its start",
        load2d(to, from, .startIndex = 1, .repeatTimes = 2, .srcStride = 2, .addrMode = 1));
}

KernelTest(load2d, transposed_fractals_turn_nz_into_the_layout_of_l0b, .type = CUBE)
{
    const struct matrix b = random_matrix(32, 48);
    const struct tensor from = as_nz(L1, F16, b, 16);
    const struct tensor to = reserve(L0B, F16, from.count);
    for (int row = 0; row < 2; row++)
        load2d(slice(to, FRACTAL * 3 * row), from, .startIndex = row, .repeatTimes = 3,
               .srcStride = 2, .ifTranspose = true);
    expect_same(to, in_l0b(F16, b));
}

KernelTest(load2d, transposed_squares_do_the_same_in_narrower_types, .type = CUBE)
{
    const enum aicore_dtype dtypes[] = { F16, I8, I4 };
    for (int round = 0; round < 15; round++) {
        release_tensors();
        const enum aicore_dtype dtype = dtypes[round % 3];
        const int side = c0_of(dtype);
        const int down = random_between(1, 3);
        const int across = random_between(1, 3);
        const struct matrix b = random_matrix(side * down, side * across);
        /* Here a square's fractals are contiguous, since NZ puts them one under another. */
        const struct tensor from = as_nz(L1, dtype, b, side);
        const struct tensor to = reserve(L0B, dtype, from.count);
        for (int row = 0; row < down; row++)
            load_transposed(slice(to, (size_t)row * side * b.columns), from, .startIndex = row,
                            .repeatTimes = across, .srcStride = down, .dstGap = side / 16 - 1);
        expect_same(to, in_l0b(dtype, b));
    }
}

KernelTest(load2d, a_square_of_float_is_two_fractals_that_may_be_spread, .type = CUBE)
{
    const struct matrix m = random_matrix(16, 16);
    const struct tensor to = filled(L0A, F32, 384, 99);
    const struct tensor expected = as_nz(GM, F32, transposed(m), 8);
    load_transposed(to, as_nz(L1, F32, m, 8), .repeatTimes = 1, .dstFracGap = 1);
    for (size_t i = 0; i < 128; i++)
        expect(get(to, i) == get(expected, i) && get(to, 128 + i) == 99 &&
               get(to, 256 + i) == get(expected, 128 + i));
}

KernelTest(load2d, limits, .type = CUBE)
{
    const struct tensor from = reserve(L1, I16, 2 * FRACTAL);
    const struct tensor to = reserve(L0A, I16, 2 * FRACTAL);
    expect_failure("LoadData: it cannot load into L1 from there",
                   load2d(from, from, .repeatTimes = 1));
    expect_failure("ifTranspose is for 16-bit types",
                   load2d(reserve(L0A, I8, 512), from, .repeatTimes = 1, .ifTranspose = true));
    expect_failure("addrMode 1 is for loads from GM to L1",
                   load2d(to, from, .repeatTimes = 1, .addrMode = 1));
    expect_warning("the source runs past its declared size",
                   load2d(to, from, .startIndex = 2, .repeatTimes = 1));
    expect_warning("the destination runs past its declared size",
                   load2d(to, from, .repeatTimes = 3));
    expect_failure("int4b_t goes only to L0B",
                   load_transposed(reserve(L0A, I4, 4096), from, .repeatTimes = 1));
}

KernelTest(load2d, transposed_squares_may_be_read_backwards, .type = CUBE)
{
    const struct tensor to = reserve(L0A, I16, 2 * FRACTAL);
    load_transposed(to, counting(L1, I16, 3 * FRACTAL, 0), .startIndex = 2, .repeatTimes = 2,
                    .srcStride = 2, .addrMode = 1);
    expect_elements(slice(to, FRACTAL - 1), 3 * FRACTAL - 1, 0, 16);
}

KernelTest(load2d, dav_3510_lacks_some_forms, .type = CUBE, .arch = 3510)
{
    const struct tensor from = reserve(L1, I16, 4 * FRACTAL);
    const struct tensor to = reserve(L0A, I16, 4 * FRACTAL);
    expect_warning("dav-3510 ignores dstGap", load2d(to, from, .repeatTimes = 2, .dstGap = 1));
    expect_warning("cannot load from GM into L0A",
                   load2d(to, reserve(GM, I16, FRACTAL), .repeatTimes = 1));
    expect_warning("it cannot load into L0A", load_transposed(to, from, .repeatTimes = 1));
}
