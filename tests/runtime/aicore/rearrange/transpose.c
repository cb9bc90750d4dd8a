/* Transpose and TransDataTo5HD. */
#include <aicpu/aicore/rearrange_abi.h>

#include "runtime/aicore/fixture/tensor.h"

#define SQUARE AICORE_TRANSPOSE_SQUARE
#define TO_NHWC AICORE_TRANSPOSE_NCHW_TO_NHWC
#define TO_NCHW AICORE_TRANSPOSE_NHWC_TO_NCHW

static const enum aicore_dtype dtypes[] = { U8, U16, U32 };

static void transpose(struct tensor to, struct tensor from, const struct tensor *temporary,
                      int type, int n, int c, int h, int w)
{
    aicpu_abi_core_transpose(&(struct aicore_transpose_call){
        &to.view, &from.view, temporary ? &temporary->view : NULL, to.dtype, type, n, c, h, w });
}

static struct tensor random_tensor(enum aicore_dtype dtype, size_t count)
{
    const struct tensor tensor = reserve(UB, dtype, count);
    for (size_t i = 0; i < count; i++)
        put_bits(tensor, i, (uint64_t)random_between(0, 1 << 30));
    return tensor;
}

KernelTest(transpose, a_square_may_be_transposed_in_place)
{
    const struct tensor square = counting(UB, F16, 256, 0), temporary = unset(UB, U8);
    transpose(square, square, NULL, SQUARE, 0, 0, 16, 16);
    for (int i = 0; i < 256; i++)
        expect_equal(get(square, i % 16 * 16 + i / 16), i);
    const struct tensor bits = counting(UB, U16, 256, 0), floats = reserve(UB, F32, 256);
    transpose(bits, bits, &temporary, SQUARE, 0, 0, 16, 16);
    transpose(bits, bits, &temporary, AICORE_TRANSPOSE_NONE, 0, 0, 16, 16);
    expect_elements(bits, 0, 16, 32);
    expect_warning("cast the tensors to uint16_t",
                   transpose(square, square, &temporary, SQUARE, 0, 0, 16, 16));
    expect_warning("hSize is 8", transpose(bits, bits, &temporary, SQUARE, 0, 0, 8, 16));
    expect_failure("elements of 16 bits",
                   transpose(floats, floats, &temporary, SQUARE, 0, 0, 16, 16));
    expect_failure("transposeType is 7", transpose(bits, bits, &temporary, 7, 0, 0, 16, 16));
}

KernelTest(transpose, nchw_goes_to_nhwc_and_back)
{
    for (size_t t = 0; t < COUNT_OF(dtypes); t++) {
        const int n = 2, c = 3 + (int)t, plane = 64, count = n * c * plane;
        const struct tensor from = random_tensor(dtypes[t], count);
        const struct tensor to = reserve(UB, from.dtype, count);
        const struct tensor back = reserve(UB, from.dtype, count);
        const struct tensor temporary = reserve(UB, U8, (2 * c + 1) * (t ? 512 : 1024));
        transpose(to, from, &temporary, TO_NHWC, n, c, 4, 16);
        for (int i = 0; i < count; i++)
            expect_equal(get(to, (i / plane / c * plane + i % plane) * c + i / plane % c),
                         get(from, i));
        transpose(back, to, &temporary, TO_NCHW, n, c, 4, 16);
        expect_same(back, from);
    }
}

KernelTest(transpose, a_change_of_layout_has_limits)
{
    const struct tensor from = counting(UB, F32, 64, 0), to = filled(UB, F32, 64, -1);
    const struct tensor temporary = filled(UB, F32, 512, 0);
    transpose(to, from, &temporary, TO_NHWC, 0, 2, 1, 8);
    expect_elements(to, -1);
    transpose(to, from, &temporary, TO_NHWC, 1, 2, 1, 8);
    expect(get(temporary, 511) != 0);
    expect_warning("sharedTmpBuffer has 2048 bytes, and the device needs 2560",
                   transpose(to, from, &temporary, TO_NCHW, 1, 2, 1, 8));
    expect_warning("overlaps the source", transpose(to, to, &temporary, TO_NHWC, 1, 2, 1, 8));
    expect_failure("take 28 bytes", transpose(to, from, &temporary, TO_NHWC, 1, 2, 1, 7));
    expect_failure("more than 4095", transpose(to, from, &temporary, TO_NHWC, 1, 1, 64, 64));
    expect_failure("than UB holds", transpose(to, from, &temporary, TO_NHWC, 65535, 4095, 8, 8));
}

/* The blocks of one side, which can be given in each of the three forms. */
struct blocks {
    int numbers[16];
    uint64_t addresses[16];
    struct aicore_tensor_view tensors[16];
    struct tensor table;
    struct aicore_block_list list;
};

static void choose_blocks(struct blocks *blocks, struct tensor tensor, int form, int step)
{
    blocks->table = reserve(UB, U64, 16);
    for (int i = 0; i < 16; i++) {
        blocks->numbers[i] = i * step % 16 * 4;
        blocks->tensors[i] = slice(tensor, blocks->numbers[i] * 256 / bits_of(tensor.dtype)).view;
        blocks->addresses[i] = blocks->tensors[i].address;
        put_bits(blocks->table, i, blocks->addresses[i]);
    }
    blocks->list = (struct aicore_block_list){ form == 0 ? blocks->addresses : NULL,
                                               form == 1 ? &blocks->table.view : NULL,
                                               form == 2 ? blocks->tensors : NULL };
}

static void trans_data(const struct blocks *to, const struct blocks *from, enum aicore_dtype dtype,
                       int repeats)
{
    aicpu_abi_core_transpose_blocks(&to->list, &from->list, dtype, (uint8_t)repeats);
}

/* The index of an element of the nth block in the list. */
static int place_of(const struct blocks *blocks, enum aicore_dtype dtype, int step, int n, int i)
{
    return (blocks->numbers[n] + step * blocks->list.repeat_stride) * 256 / bits_of(dtype) + i +
           (dtype == U8 && blocks->list.is_high_half ? 16 : 0);
}

KernelTest(transpose, trans_data_to_5hd_turns_blocks_into_columns)
{
    for (int round = 0; round < 36; round++) {
        release_tensors();
        const enum aicore_dtype dtype = dtypes[round % 3];
        const int repeats = round / 9, width = dtype == U32 ? 8 : 16;
        const struct tensor from = random_tensor(dtype, 68 * 256 / bits_of(dtype));
        const struct tensor to = filled(UB, dtype, from.count, 7);
        const struct tensor expected = filled(UB, dtype, from.count, 7);
        struct blocks result, source;
        choose_blocks(&result, to, round / 3 % 3, 5);
        choose_blocks(&source, from, round / 3 % 3, 11);
        result.list.is_high_half = random_between(0, 1);
        source.list.is_high_half = random_between(0, 1);
        result.list.repeat_stride = 1;
        source.list.repeat_stride = random_between(0, 3);
        for (int repeat = 0; repeat < repeats; repeat++) {
            const int step = repeats == 1 ? 1 : repeat;
            for (int i = 0; i < 16 * width; i++)
                put(expected, place_of(&result, dtype, step, i / width, i % width),
                    get(from, place_of(&source, dtype, step, i % 16, i / 16)));
        }
        trans_data(&result, &source, dtype, repeats);
        expect_same(to, expected);
    }
}

KernelTest(transpose, trans_data_to_5hd_checks_each_block)
{
    const struct tensor values = counting(UB, U16, 1024, 0);
    struct blocks to, from;
    choose_blocks(&to, values, 2, 1);
    choose_blocks(&from, values, 0, 1);
    trans_data(&to, &from, U16, 1);
    expect_elements(values, 0, 64, 128);
    expect_warning("where an earlier repeat has written", trans_data(&to, &from, U16, 2));
    expect_failure("address 3 of the source is 208", from.addresses[3] = 208;
                   trans_data(&to, &from, U16, 1));
    expect_failure("inside UB", from.addresses[3] = UINT64_C(1) << 32;
                   trans_data(&to, &from, U16, 1));
    expect_failure("the source is out of range", from.list.repeat_stride = 8000;
                   trans_data(&to, &from, U16, 1));
    expect_failure("the destination has no memory", to.tensors[15] = unset(UB, U16).view;
                   trans_data(&to, &from, U16, 1));
}
