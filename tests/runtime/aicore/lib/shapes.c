/* The high-level calls that move, repeat, filter or number elements. */
#include <aicpu/aicore/lib/shapes_abi.h>
#include <math.h>

#include "runtime/aicore/fixture/calls.h"

#define MOVE(to, from) (&(struct aicore_move_call){ &(to).view, &(from).view, (to).dtype })
#define SHAPE(...) ((const uint32_t[]){ __VA_ARGS__ })

static size_t up_to_16(size_t size)
{
    return (size + 15) / 16 * 16;
}

KernelTest(shapes, broadcast_repeats_each_axis_of_size_1)
{
    for (int round = 0; round < 36; round++) {
        release_tensors();
        const enum aicore_dtype dtype = round % 3 == 0 ? U8 : round % 3 == 1 ? F16 : F32;
        const bool one_row = round & 4, one_column = round & 8;
        const uint32_t rows = random_between(1, 3);
        const uint32_t columns = one_row ? 32 * random_between(1, 2) : random_between(1, 70);
        const uint32_t shape[] = { one_row ? 1 : rows, one_column ? 1 : columns };
        const struct tensor from = counting(UB, dtype, (size_t)shape[0] * shape[1], 1);
        const struct tensor to = filled(UB, dtype, rows * columns + 1, 0);
        aicpu_abi_core_broadcast_axis(MOVE(to, from), SHAPE(rows, columns), shape, 2, one_column);
        for (size_t i = 0; i < (size_t)rows * columns; i++)
            expect_equal(get(to, i), 1 + i / columns % shape[0] * shape[1] + i % shape[1]);
        expect_equal(get(to, to.count - 1), 0);
    }
}

KernelTest(shapes, broadcast_checks_its_shapes)
{
    const struct tensor from = counting(UB, F32, 8, 1), to = reserve(UB, F32, 64);
    expect_failure("srcShape[0] is 2",
                   aicpu_abi_core_broadcast_axis(MOVE(to, from), SHAPE(8), SHAPE(2), 1, 0));
    expect_failure("the shapes differ in axis 0",
                   aicpu_abi_core_broadcast_axis(MOVE(to, from), SHAPE(2, 8), SHAPE(1, 8), 2, 1));
    expect_warning("20 bytes apart",
                   aicpu_abi_core_broadcast_axis(MOVE(to, from), SHAPE(2, 5), SHAPE(1, 5), 2, 0));
}

KernelTest(shapes, ascend_950_broadcasts_several_axes, .arch = 3510)
{
    const struct tensor from = counting(UB, I64, 4, 1), to = reserve(UB, I64, 12);
    aicpu_abi_core_broadcast_axes(MOVE(to, from), SHAPE(2, 3, 2), SHAPE(2, 1, 2), 3);
    expect_elements(to, 1, 2, 1, 2, 1, 2, 3, 4, 3, 4, 3, 4);
    aicpu_abi_core_broadcast_axes(MOVE(to, from), SHAPE(2, 3, 2), SHAPE(1, 3, 1), 3);
    expect_elements(to, 1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3);
    expect_failure("the rank is 0", aicpu_abi_core_broadcast_axes(MOVE(to, from), NULL, NULL, 0));
}

KernelTest(shapes, arange_rounds_each_element_once)
{
    static const enum aicore_dtype dtypes[] = { I16, I32, I64, F16, F32 };
    for (size_t t = 0; t < 5; t++) {
        const enum aicore_dtype dtype = dtypes[t];
        const struct tensor terms = holding(UB, dtype, -7, is_floating(dtype) ? 0.1L : 3);
        const struct tensor to = filled(UB, dtype, 1002, 99);
        const char *first = data_of(terms.view);
        aicpu_abi_core_arange(&to.view, dtype, first, first + bytes_of(dtype, 1), 1001);
        for (size_t i = 0; i < 1001; i++)
            expect_equal(get(to, i), decode(dtype, encode(dtype, i * get(terms, 1) - 7)));
        expect_equal(get(to, 1001), 99);
    }
}

/* The place of an element in matrix number `m` of an array in the NZ format. */
static size_t in_nz(size_t m, size_t row, size_t rows, size_t column, size_t columns)
{
    return m * rows * up_to_16(columns) + column / 16 * rows * 16 + row * 16 + column % 16;
}

static void check_attention_transpose(uint32_t type, enum aicore_dtype dtype, size_t depth)
{
    const size_t heads = type == 2 ? 16 : 3, tokens = type == 2 ? 16 : 32, hidden = heads * depth;
    const size_t size = 2 * heads * tokens * up_to_16(depth);
    const struct tensor from = counting(UB, dtype, size, 0), to = reserve(UB, dtype, size);
    aicpu_abi_core_permute(MOVE(to, from), type, SHAPE(2, heads, tokens, depth), 4);
    for (size_t i = 0; i < 2 * tokens * hidden; i++) {
        const size_t b = i / hidden / tokens, s = i / hidden % tokens, h = i % hidden;
        const size_t n = h / depth, d = h % depth;
        const size_t split = in_nz(b * heads + n, s, tokens, d, depth);
        const size_t merged = in_nz(b, s, tokens, h, hidden);
        const size_t places[] = { i,
                                  in_nz(b * tokens + s, n, heads, d, depth),
                                  split,
                                  ((b * heads + n) * tokens + s) * up_to_16(depth) + d,
                                  (b * tokens + s) * up_to_16(hidden) + h,
                                  merged };
        expect_equal(get(to, places[type - 1]), type == 3 || type == 4 ? merged : split);
    }
}

KernelTest(shapes, transpose_splits_merges_and_swaps_heads)
{
    for (uint32_t type = 1; type <= 6; type++)
        for (int round = 0; round < 2; round++) {
            release_tensors();
            check_attention_transpose(type, round ? F32 : U16, round ? type > 2 ? 21 : 16 : 32);
        }
}

KernelTest(shapes, transpose_of_a_matrix_works_in_place)
{
    const struct tensor x = counting(UB, I16, 512, 0);
    aicpu_abi_core_permute(MOVE(x, x), 7, SHAPE(16, 32), 2);
    for (size_t i = 0; i < 512; i++)
        expect_equal(get(x, i % 32 * 16 + i / 32), i);
    expect_failure("has 0 dimensions", aicpu_abi_core_permute(MOVE(x, x), 7, SHAPE(0), 0));
    expect_failure("no TransposeType 13", aicpu_abi_core_permute(MOVE(x, x), 13, SHAPE(2, 2), 2));
    expect_failure("UB cannot hold", aicpu_abi_core_permute(MOVE(x, x), 7, SHAPE(-16, -16), 2));
}

KernelTest(shapes, ascend_950_swaps_any_two_of_three_axes, .arch = 3510)
{
    const struct tensor from = counting(UB, I8, 64, 0), to = reserve(UB, I8, 64);
    aicpu_abi_core_permute(MOVE(to, from), 13, SHAPE(2, 2, 3), 3);
    expect_elements(to, 0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11);
    aicpu_abi_core_permute(MOVE(to, from), 14, SHAPE(2, 2, 3), 3);
    expect_elements(to, 0, 1, 2, 6, 7, 8, 3, 4, 5, 9, 10, 11);
    aicpu_abi_core_permute(MOVE(to, from), 15, SHAPE(2, 2, 3), 3);
    expect_elements(to, 0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11);
    aicpu_abi_core_permute(MOVE(to, from), 16, SHAPE(16, 4), 2);
    expect_elements(to, 0, 1, 4, 5);
    expect_elements(slice(to, 32), 2, 3, 6, 7);
}

/* The plain shape is [3, 18, 2, 2, 3], so each axis that can have padding has some. */
KernelTest(shapes, trans_data_pads_with_zeros_and_comes_back)
{
    struct aicore_format_change changes[] = {
        { false, false, { 3, 18, 2, 2, 3 }, { 3, 2, 2, 2, 3, 16 } },
        { true, false, { 3, 18, 2, 2, 3 }, { 2, 2, 2, 3, 1, 16, 16 } },
    };
    const struct tensor plain = counting(UB, U16, 1728, 1), back = reserve(UB, U16, 1728);
    const struct tensor blocked = reserve(UB, U16, 6144);
    for (struct aicore_format_change *change = changes; change < changes + 2; change++) {
        const bool is_z = change->is_fractal;
        aicpu_abi_core_change_format(MOVE(blocked, plain), change);
        for (size_t i = 0; i < (is_z ? 6144 : 1152); i++) {
            const size_t n = is_z ? i / 16 % 16 : i / 384, outer = i / (is_z ? 256 : 16);
            const size_t c = outer / 6 % 2 * 16 + i % 16, d = outer / 12 % 2;
            expect_equal(get(blocked, i),
                         n < 3 && c < 18 ? 1 + ((n * 18 + c) * 2 + d) * 16 + outer % 6 : 0);
        }
        change->is_to_plain = true;
        aicpu_abi_core_change_format(MOVE(back, blocked), change);
        for (size_t i = 0; i < back.count; i++)
            expect((get(back, i) == i + 1) == (i % 16 < 6));
    }
    changes->blocked_shape[2] = 1;
    expect_failure("dimension 2 of the NDC1HWC0 shape is 1",
                   aicpu_abi_core_change_format(MOVE(back, blocked), changes));
}

#define PADDING(...) (&(struct aicore_row_padding){ __VA_ARGS__ })

KernelTest(shapes, pad_widens_or_fills_rows_and_unpad_narrows_them)
{
    const struct tensor from = counting(UB, I32, 40, 1), to = reserve(UB, I32, 64);
    const int32_t value = -1;
    aicpu_abi_core_pad_rows(MOVE(to, from), PADDING(8, 5, 5, 1, 2), &value);
    expect_elements(to, -1, 1, 2, 3, 4, 5, -1, -1, -1, 6);
    expect_elements(slice(to, 56), -1, 36, 37, 38, 39, 40, -1, -1);
    aicpu_abi_core_pad_rows(MOVE(to, from), PADDING(2, 8, 6, 0, 2), &value);
    expect_elements(to, 1, 2, 3, 4, 5, 6, -1, -1, 9, 10, 11, 12, 13, 14, -1, -1);
    aicpu_abi_core_unpad_rows(MOVE(to, from), PADDING(2, 8, .right = 5));
    expect_elements(to, 1, 2, 3, 9, 10, 11, -1);
    expect_failure("do not make a row of 8",
                   aicpu_abi_core_pad_rows(MOVE(to, from), PADDING(8, 5, 5, 2, 2), &value));
    expect_failure("UnPadTilingFunc", aicpu_abi_core_unpad_rows(MOVE(to, from), PADDING(0)));
}

KernelTest(shapes, select_takes_the_first_source_where_the_mask_is_0)
{
    for (int round = 0; round < 24; round++) {
        release_tensors();
        const enum aicore_dtype type = round % 3 == 0 ? U8 : round % 3 == 1 ? I16 : U32;
        const uint32_t columns = 16 * random_between(1, 4), pitch = round & 1 ? 96 : columns;
        const bool is_scalar_first = round & 2;
        const struct tensor x = counting(UB, round & 4 ? F16 : F32, 3 * columns + 1, 0);
        const struct tensor scalar = holding(UB, x.dtype, -INFINITY);
        const struct tensor mask = reserve(UB, type, 3 * (size_t)pitch);
        for (size_t i = 0; i < mask.count; i++)
            put_bits(mask, i, (uint64_t)random_between(0, 1) << (8 * bytes_of(type, 1) - 1));
        aicpu_abi_core_select_by_elements(
            &(struct aicore_filter_call){ *MOVE(x, x), &mask.view, 3, columns, pitch },
            8 * bytes_of(type, 1), data_of(scalar.view), is_scalar_first);
        for (size_t i = 0; i < x.count - 1; i++) {
            const bool is_first = !get(mask, i / columns * pitch + i % columns);
            expect_equal(get(x, i), is_first == is_scalar_first ? -INFINITY : i);
        }
        expect_equal(get(x, x.count - 1), x.count - 1);
    }
}

KernelTest(shapes, drop_out_reads_bytes_or_bits_with_or_without_padding)
{
    /* The mode, maskLastAxis, and then the bits of one element and of one row of the mask. */
    static const uint32_t cases[][4] = { { 0, 48, 8, 384 }, { 0, 64, 8, 512 }, { 0, 6, 1, 48 },
                                         { 1, 64, 8, 512 }, { 2, 48, 8, 384 }, { 3, 32, 1, 48 },
                                         { 4, 32, 1, 256 }, { 4, 64, 1, 512 } };
    for (size_t round = 0; round < 16; round++) {
        const uint32_t *how = cases[round / 2];
        const struct tensor from = counting(UB, round % 2 ? F16 : F32, 144, -9);
        const struct tensor to = reserve(UB, from.dtype, 144), mask = reserve(UB, U8, 192);
        uint8_t bytes[192];
        for (size_t i = 0; i < 192; i++)
            put(mask, i, bytes[i] = (uint8_t)random_between(0, how[2] == 1 ? 255 : 1));
        put(from, round, NAN);
        aicpu_abi_core_drop_out(
            &(struct aicore_filter_call){ *MOVE(to, from), &mask.view, 3, 48, how[1] }, how[0],
            0.75F);
        for (size_t i = 0; i < 144; i++) {
            const size_t bit = i / 48 * how[3] + i % 48 * how[2];
            const long double exact = bytes[bit / 8] >> bit % 8 & 1 ? get(from, i) / 0.75L : 0;
            expect_equal(get(to, i), decode(to.dtype, encode(to.dtype, exact)));
        }
    }
}
