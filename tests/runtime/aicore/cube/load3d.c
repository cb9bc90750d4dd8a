/* The 3D form of LoadData. */
#include "runtime/aicore/fixture/matrix.h"

enum {
    LEFT,
    RIGHT,
    TOP,
    BOTTOM
};

/* A window of one pixel, so the im2col matrix has a row for each pixel. */
static struct aicore_load3d_params window(int height, int width, int channels, int columns,
                                          int rows)
{
    return (struct aicore_load3d_params){ .l1H = height,
                                          .l1W = width,
                                          .channelSize = channels,
                                          .kExtension = columns,
                                          .mExtension = rows,
                                          .strideW = 1,
                                          .strideH = 1,
                                          .filterW = 1,
                                          .filterH = 1,
                                          .dilationFilterW = 1,
                                          .dilationFilterH = 1 };
}

static _Thread_local struct repeat {
    int stride, time, mode;
} repeat = { 0, 1, 0 };

static void set_repeat(int stride, int time, int mode)
{
    repeat = (struct repeat){ stride, time, mode };
}

/* dav-3510 needs dstStride. This gives it the value that leaves no gaps. */
static void load3d(struct tensor to, struct tensor from, struct aicore_load3d_params params)
{
    const int rows = round_up_to(params.mExtension, 16) * (repeat.mode ? 1 : repeat.time);
    const int columns =
        round_up_to(params.kExtension, c0_of(to.dtype)) * (repeat.mode ? repeat.time : 1);
    const bool transposes = params.enTranspose || to.view.position == L0B;
    aicpu_abi_core_set_repeat(repeat.stride, repeat.time, repeat.mode,
                              round_up_to(transposes ? columns : rows, 16) / 16);
    aicpu_abi_core_set_map(params.l1H, params.l1W, params.padList, !params.fMatrixCtrl);
    aicpu_abi_core_load3d(&to.view, &from.view, to.dtype, &params);
}

static struct tensor loaded(enum aicore_position position, struct tensor from,
                            struct aicore_load3d_params params)
{
    const struct tensor to = filled(position, from.dtype, 2048, -1);
    load3d(to, from, params);
    return to;
}

/* The arguments are pairs of an index and the value that is there. */
#define expect_at(result, ...)                                                                     \
    do {                                                                                           \
        const struct tensor actual = result;                                                       \
        const int pairs[][2] = { __VA_ARGS__ };                                                    \
        for (size_t i = 0; i < COUNT_OF(pairs); i++)                                               \
            expect_equal(get(actual, pairs[i][0]), pairs[i][1]);                                   \
    } while (0)

KernelTest(load3d, worked_examples_of_a_repeat, .type = CUBE)
{
    const struct tensor halves = counting(L1, F16, 2048, 0);
    set_repeat(2, 2, 0);
    expect_at(loaded(L0A, halves, window(1, 64, 32, 32, 16)), { 0, 0 }, { 256, 1024 }, { 512, 512 },
              { 768, 1536 }, { 1023, 1791 }, { 1024, -1 });
    set_repeat(2, 2, 1);
    expect_at(loaded(L0A, halves, window(1, 32, 64, 16, 32)), { 0, 0 }, { 256, 1024 }, { 512, 256 },
              { 768, 1280 }, { 1023, 1535 });
    set_repeat(2, 3, 1);
    expect_at(loaded(L0B, counting(L1, F32, 640, 0), window(1, 16, 40, 8, 16)), { 0, 0 }, { 1, 8 },
              { 8, 1 }, { 64, 256 }, { 128, 512 }, { 256, 64 }, { 384, 576 }, { 447, 639 },
              { 192, -1 }, { 255, -1 }, { 448, -1 }, { 511, -1 });

    struct aicore_load3d_params taps = window(4, 4, 16, 16, 16);
    taps.filterH = taps.filterW = 3;
    memset(taps.padList, 1, sizeof taps.padList);
    set_repeat(4, 3, 1);
    expect_at(loaded(L0A, counting(L1, F16, 256, 1), taps), { 0, 0 }, { 80, 1 }, { 240, 161 },
              { 256, 1 }, { 511, 256 }, { 512, 81 }, { 560, 0 }, { 672, 241 });
}

/* How many data blocks are in one unit of the stride of mode 1. */
static int blocks_per_stride(void)
{
    return this_kernel()->arch == 3002 ? 2 : 1;
}

/* Where one load is a single fractal in the other direction, a loop of loads writes the same. */
static void expect_repeat_equals_loop(enum aicore_position position, enum aicore_dtype dtype)
{
    const int c0 = c0_of(dtype);
    for (int round = 0; round < 20; round++) {
        release_tensors();
        const struct tensor map = as_nd(L1, dtype, matrix_between(2 * 9 * 9, c0, -99, 99));
        const int stride = random_between(0, 3);
        const int times = random_between(0, 4);
        const int mode = round % 2;
        const int fractals = random_between(1, 2);
        struct aicore_load3d_params params =
            window(9, 9, 2 * c0, c0 * (mode ? fractals : 1), 16 * (mode ? 1 : fractals));
        params.filterH = random_between(1, 3);
        params.filterW = random_between(1, 3);
        params.mStartPt = random_between(0, 20);
        params.padList[random_between(0, 3)] = 2;
        aicpu_abi_core_set_pad(encode(dtype, 5));

        const struct tensor at_once = filled(position, dtype, (size_t)9 * 16 * c0, -1);
        set_repeat(stride, times, mode);
        load3d(at_once, map, params);

        const struct tensor by_loop = filled(position, dtype, at_once.count, -1);
        set_repeat(0, 1, 0);
        for (int i = 0; i < times; i++) {
            load3d(slice(by_loop, (size_t)i * fractals * 16 * c0), map, params);
            params.mStartPt += mode ? 0 : 16 * stride;
            params.kStartPt += mode ? blocks_per_stride() * c0 * stride : 0;
        }
        expect_same(at_once, by_loop);
    }
}

static void repeats(void)
{
    expect_repeat_equals_loop(L0A, F16);
    expect_repeat_equals_loop(L0B, F16);
    expect_repeat_equals_loop(L0A, F32);
    expect_repeat_equals_loop(L0A, I8);
}

static void run_on_each_product(void (*body)(void))
{
    const unsigned archs[] = { 2201, 3002, 3510 };
    for (size_t i = 0; i < COUNT_OF(archs); i++)
        run_kernel((struct kernel){ body, CUBE, .arch = archs[i] });
}

HostTest(load3d, a_repeat_equals_its_loop)
{
    run_on_each_product(repeats);
}

static void largest_repeats(void)
{
    const struct tensor from = filled(L1, F16, 4096, 1);
    const struct tensor to = reserve(L0A, F16, 32768);
    set_repeat(65535, 128, 0);
    load3d(to, from, window(1, 256, 16, 16, 16));
    expect_elements(slice(to, 255), 1, 0);
    set_repeat(0, 128, 1);
    load3d(to, from, window(1, 256, 16, 16, 16));
    expect_equal(get(to, 32767), 1);
}

HostTest(load3d, a_repeat_may_fill_l0a_or_leave_the_matrix)
{
    run_on_each_product(largest_repeats);
}

static int positions(int side, int pads, int filter, int dilation, int stride)
{
    int count = 0;
    while (count * stride + (filter - 1) * dilation < side + pads)
        count++;
    return count;
}

/* The image has a row for each pixel. The result has the taps of each block of channels in turn. */
static struct matrix im2col(struct matrix image, const struct aicore_load3d_params *p, int c0,
                            int pad)
{
    const int down = positions(p->l1H, p->padList[TOP] + p->padList[BOTTOM], p->filterH,
                               p->dilationFilterH, p->strideH);
    const int across = positions(p->l1W, p->padList[LEFT] + p->padList[RIGHT], p->filterW,
                                 p->dilationFilterW, p->strideW);
    const int taps = p->filterH * p->filterW;
    const struct matrix result = matrix_between(down * across, taps * image.columns, pad, pad);
    for (int row = 0; row < result.rows; row++) {
        for (int tap = 0; tap < taps; tap++) {
            const int y =
                row / across * p->strideH - p->padList[TOP] + tap / p->filterW * p->dilationFilterH;
            const int x = row % across * p->strideW - p->padList[LEFT] +
                          tap % p->filterW * p->dilationFilterW;
            for (int c = 0; y >= 0 && y < p->l1H && x >= 0 && x < p->l1W && c < image.columns; c++)
                *cell(result, row, (c / c0 * taps + tap) * c0 + c % c0) =
                    *cell(image, y * p->l1W + x, c);
        }
    }
    return result;
}

static struct aicore_load3d_params random_window(int channels)
{
    struct aicore_load3d_params p = window(random_between(5, 12), 0, channels, 0, 16);
    p.l1W = random_between(5, 12);
    p.filterH = random_between(1, 3);
    p.filterW = random_between(1, 3);
    p.strideH = random_between(1, 3);
    p.strideW = random_between(1, 3);
    p.dilationFilterH = random_between(1, 2);
    p.dilationFilterW = random_between(1, 2);
    for (int side = LEFT; side <= BOTTOM; side++)
        p.padList[side] = random_between(0, 2);
    return p;
}

/* Each 16 positions of the window are one load, which repeats across all taps and channels. */
static void expect_convolution(enum aicore_dtype dtype)
{
    const int c0 = c0_of(dtype);
    struct aicore_load3d_params p = random_window(c0 * random_between(1, 2));
    const int pad = random_between(-2, 2);
    const int n = random_between(1, 40);
    const struct matrix image = random_matrix(p.l1H * p.l1W, p.channelSize);
    const struct matrix columns = im2col(image, &p, c0, pad);
    const int k = columns.columns;
    const struct matrix weights = random_matrix(k, n);

    const struct tensor map = reserve(L1, dtype, (size_t)image.rows * image.columns);
    for (int i = 0; i < image.rows; i++)
        for (int c = 0; c < image.columns; c++)
            put(map, ((size_t)(c / c0) * image.rows + i) * c0 + c % c0, *cell(image, i, c));
    const struct tensor a = reserve(L0A, dtype, (size_t)16 * k);
    const struct tensor b = in_l0b(dtype, weights);
    const struct tensor c = reserve(L0C, sum_dtype(dtype), (size_t)16 * round_up_to(n, 16));
    const struct tensor out = reserve(GM, c.dtype, (size_t)columns.rows * n);

    p.kExtension = blocks_per_stride() == 1 ? c0 : k;
    set_repeat(1, k / p.kExtension, 1);
    aicpu_abi_core_set_pad(encode(dtype, pad));
    for (; p.mStartPt < columns.rows; p.mStartPt += 16) {
        load3d(a, map, p);
        mmad(c, a, b, 16, n, k, .cmatrixInitVal = true);
        const int left = columns.rows - p.mStartPt;
        fixpipe(slice(out, (size_t)p.mStartPt * n), c, .rows = left < 16 ? left : 16, .columns = n,
                .from_stride = 16, .to_stride = n);
    }
    expect_same(out, as_nd(GM, c.dtype, product(columns, weights)));
}

static void convolutions(void)
{
    for (size_t round = 0; round < 25 * COUNT_OF(cube_dtypes); round++) {
        release_tensors();
        expect_convolution(cube_dtypes[round % COUNT_OF(cube_dtypes)]);
    }
}

HostTest(load3d, convolutions_in_every_type)
{
    run_on_each_product(convolutions);
}

/* An NZ matrix is a map of one row, with a pixel for each of its rows. */
static void matrices(void)
{
    for (size_t round = 0; round < 5 * COUNT_OF(cube_dtypes); round++) {
        release_tensors();
        const enum aicore_dtype dtype = cube_dtypes[round % COUNT_OF(cube_dtypes)];
        const int rows = 16 * random_between(1, 4);
        const int columns = round_up_to(c0_of(dtype), 16) * random_between(1, 3);
        const struct matrix m = random_matrix(rows, columns);
        const struct tensor from = as_nz(L1, dtype, m, c0_of(dtype));
        const struct tensor a = reserve(L0A, dtype, (size_t)round_up_to(rows, 32) * columns);
        struct aicore_load3d_params params = window(1, rows, columns, columns, rows);
        params.fMatrixCtrl = round % 2;
        load3d(a, from, params);
        expect_same(a, in_l0a(dtype, m));
        if (bits_of(dtype) < (this_kernel()->arch == 3510 ? 8 : 16))
            continue;
        const struct tensor b = reserve(L0B, dtype, a.count);
        load3d(b, from, params);
        expect_same(b, in_l0b(dtype, m));
        params.enTranspose = true;
        load3d(a, from, params);
        expect_same(a, in_l0a(dtype, transposed(m)));
    }
}

HostTest(load3d, it_loads_and_transposes_plain_matrices)
{
    run_on_each_product(matrices);
}

/* A map of 1 × 3 pixels and 20 channels, under a window of two pixels. */
KernelTest(load3d, the_last_channels_of_all_taps_share_a_fractal, .type = CUBE)
{
    struct aicore_load3d_params p = window(1, 3, 20, 40, 2);
    p.filterW = 2;
    expect_at(loaded(L0A, counting(L1, F16, 60, 1), p), { 0, 1 }, { 16, 17 }, { 32, 0 },
              { 256, 17 }, { 512, 49 }, { 515, 52 }, { 516, 53 }, { 519, 56 }, { 520, 0 },
              { 528, 53 }, { 535, 60 }, { 768, -1 });
}

KernelTest(load3d, dst_stride_spaces_the_fractals_on_dav_3510, .type = CUBE, .arch = 3510)
{
    const struct tensor from = counting(L1, F16, 512, 0);
    const struct tensor to = filled(L0A, F16, 1024, -1);
    const struct aicore_load3d_params p = window(1, 16, 32, 32, 16);
    aicpu_abi_core_set_map(1, 16, p.padList, true);
    expect_warning("call SetLoadDataRepeat with it first",
                   aicpu_abi_core_load3d(&to.view, &from.view, F16, &p));
    aicpu_abi_core_set_repeat(0, 1, 0, 3);
    aicpu_abi_core_load3d(&to.view, &from.view, F16, &p);
    expect_at(to, { 255, 255 }, { 256, -1 }, { 767, -1 }, { 768, 256 });
}

KernelTest(load3d, addresses_wrap_around_at_the_boundary, .type = CUBE)
{
    const struct tensor from = counting(L1, F16, 1024, 0);
    aicpu_abi_core_set_boundary(1024);
    expect_at(loaded(L0A, slice(from, 496), window(1, 16, 16, 16, 16)), { 15, 511 }, { 16, 0 });
    expect_failure("the source starts past the boundary",
                   loaded(L0A, slice(from, 512), window(1, 16, 16, 16, 16)));
    expect_failure("the boundary is 0, or a multiple of 32 from 1024",
                   aicpu_abi_core_set_boundary(992));
}

KernelTest(load3d, limits, .type = CUBE)
{
    const struct tensor from = filled(L1, F16, 1024, 0);
    const struct tensor to = reserve(L0A, F16, 16384);
    struct aicore_load3d_params p = window(1, 16, 16, 16, 16);
    set_repeat(0, 1, 0);
    expect_failure("call SetFmatrix", aicpu_abi_core_load3d(&to.view, &from.view, F16, &p));
    expect_failure("the order is stride, time, mode", aicpu_abi_core_set_repeat(1, 1, 2, 0));
    expect_failure("the destination is out of range", set_repeat(0, 255, 0); load3d(to, from, p));
    expect_failure("channelSize, 3, is no multiple of 16", p.channelSize = 3; load3d(to, from, p));
    expect_warning("the source runs past its declared size", p.l1W = p.mExtension = 128;
                   load3d(to, from, p));
    expect_failure("l1H and l1W are at most 32767", p.l1H = 32768; load3d(to, from, p));
    expect_failure("a stride is from 1 to 63", p.strideW = 0; load3d(to, from, p));
    expect_failure("the window is larger than the padded map", p.filterH = 2; load3d(to, from, p));
    expect_failure("kStartPt is a multiple of 16", p.kStartPt = 8; load3d(to, from, p));
    expect_failure("mExtension is a multiple of 16", p.l1W = 32; p.mExtension = 8;
                   load3d(to, from, p));
    expect_failure("the destination must be in L0A or L0B", load3d(from, from, p));
    expect_failure("a load to L0B takes 16-bit and 32-bit types",
                   load3d(reserve(L0B, I8, 512), from, window(1, 16, 32, 32, 16)));
}
