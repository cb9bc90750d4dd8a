/* The planner behind GetTiling. */
#include "runtime/aicore/fixture/matmul.h"

static struct aicore_tiling_request on_cores(int cores, int m, int n, int k)
{
    struct aicore_tiling_request request = request_for(F16, m, n, k);
    request.cores = cores;
    return request;
}

static struct aicore_tiling_request with_base(struct aicore_tiling_request request, int m, int n)
{
    request.base[0] = m;
    request.base[1] = n;
    return request;
}

static struct aicore_tiling_request with_matrix(struct aicore_tiling_request request, int which,
                                                enum aicore_position position,
                                                enum aicore_format format)
{
    request.types[which].position = position;
    request.types[which].format = format;
    return request;
}

static struct aicore_tiling_request to_ub(struct aicore_tiling_request request)
{
    return with_matrix(request, MATRIX_C, AICORE_POSITION_VECIN, AICORE_FORMAT_ND);
}

HostTest(tiling, every_tiling_covers_the_product_and_fits_the_buffers)
{
    for (size_t round = 0; round < 3000; round++) {
        const enum aicore_dtype dtype = cube_dtypes[round % COUNT_OF(cube_dtypes)];
        const int most = 1 << random_between(1, 14);
        const int m = random_between(1, most);
        const int n = random_between(1, most);
        struct aicore_tiling_request request = request_for(dtype, m, n, random_between(1, most));
        request.cores = random_between(1, 48);
        const struct TCubeTiling t = plan(random_between(0, 1) ? to_ub(request) : request);
        expect(t.usedCoreNum <= request.cores && t.singleCoreK == t.Ka);
        expect(t.usedCoreNum == ((m - 1) / t.singleCoreM + 1) * ((n - 1) / t.singleCoreN + 1));
        expect(t.baseM > 0 && t.baseN > 0 && t.baseK > 0 && (t.baseM | t.baseN) % 16 == 0);
        expect(t.baseK % round_up_to(c0_of(dtype), 16) == 0);
        const int a = t.baseM * t.baseK * bits_of(dtype) / 8;
        const int b = t.baseN * t.baseK * bits_of(dtype) / 8;
        expect(a * t.dbL0A <= 64 << 10 && b * t.dbL0B <= 64 << 10);
        expect(t.baseM * t.baseN * 4 * t.dbL0C <= 128 << 10);
        expect(t.depthA1 % (t.stepM * t.stepKa) == 0 && a * t.depthA1 + b * t.depthB1 <= 512 << 10);
    }
}

#define expect_part(request, m, n)                                                                 \
    expect(plan(request).singleCoreM == (m) && plan(request).singleCoreN == (n))

HostTest(tiling, the_parts_that_published_kernels_assume)
{
    expect_part(on_cores(2, 512, 512, 128), 256, 512);
    expect_part(to_ub(with_base(on_cores(2, 512, 128, 128), 128, 64)), 512, 64);
    expect_part(with_base(on_cores(2, 1024, 640, 256), 256, 128), 512, 640);
    expect_part(to_ub(with_base(on_cores(2, 1024, 640, 256), 256, 128)), 512, 640);
}

HostTest(tiling, a_local_operand_and_a_single_row_of_tiles_are_not_split)
{
    const int counts[] = { 1, 2, 20, 40 };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        expect_equal(plan(with_matrix(on_cores(counts[i], 64, 64, 64), MATRIX_A,
                                      AICORE_POSITION_TSCM, AICORE_FORMAT_NZ))
                         .singleCoreM,
                     64);
        expect_equal(plan(with_matrix(on_cores(counts[i], 128, 7679, 128), MATRIX_C, GM,
                                      AICORE_FORMAT_ND_ALIGN))
                         .singleCoreM,
                     128);
    }
}

HostTest(tiling, vector_cores_get_parts_in_pairs_and_one_column_of_tiles_each)
{
    /* Three parts of one tile each would be smaller. */
    expect_equal(plan(on_cores(4, 384, 256, 64)).usedCoreNum, 2);
    for (int cores = 40; cores <= 48; cores += 8) {
        expect(plan(on_cores(cores, 640, 1024, 512)).usedCoreNum % 2 == 0);
        const struct TCubeTiling t = plan(to_ub(on_cores(cores, 640, 1024, 512)));
        expect(t.usedCoreNum % 2 == 0 && t.singleCoreN == t.baseN && 1024 % t.baseN == 0);
        expect(2 * t.baseM * t.baseN * 4 <= 192 << 10);
    }
}

HostTest(tiling, a_smaller_budget_gives_a_smaller_base_tile)
{
    struct aicore_tiling_request request = on_cores(1, 1024, 1024, 1024);
    expect_equal(plan(request).baseM * plan(request).baseN * 4, 128 << 10);
    request.l0c_size = 16 << 10;
    expect_equal(plan(request).baseM * plan(request).baseN * 4, 16 << 10);
}

static void assert_refused(struct aicore_tiling_request request, const char *reason)
{
    cr_assert(!aicpu_abi_core_plan(&request, &(struct TCubeTiling){ 0 }), "no refusal: %s", reason);
    const char *warning = take_stderr();
    assert_has(warning, "aicpu: warning: tiling: GetTiling returns -1: ");
    assert_has(warning, reason);
}

HostTest(tiling, a_refusal_gives_its_reason)
{
    assert_refused(with_base(on_cores(1, 1024, 1024, 64), 256, 256),
                   "the base tile does not fit L0C");
    assert_refused(with_base(on_cores(1, 20, 20, 20), 64, 16), "no larger than a core's part");
    assert_refused(on_cores(1, -1, 8, 8), "must give M, N and K");
    assert_refused(on_cores(0, 8, 8, 8), "SetDim takes from 1 to 65535");
    assert_refused(request_for(I32, 8, 8, 8), "must give one type, other than int32");
    assert_refused(with_matrix(on_cores(1, 4096, 4096, 4096), MATRIX_B, AICORE_POSITION_TSCM,
                               AICORE_FORMAT_NZ),
                   "an operand does not fit the buffer");

    struct aicore_tiling_request request = on_cores(1, 64, 64, 64);
    request.shape[0] = 128;
    assert_refused(request, "SetShape is larger than SetOrgShape");
    request = with_matrix(on_cores(4, 8, 61, 8), MATRIX_C, GM, AICORE_FORMAT_ND_ALIGN);
    request.single[1] = 20;
    assert_refused(request, "with ND_ALIGN, a split of N must fall on 32 bytes");
    request.cores = 3;
    assert_refused(request, "SetSingleShape or SetSingleRange makes more parts than SetDim allows");
    request.splits_k = request.has_bias = true;
    assert_refused(request, "a split of K cannot have a bias");
}

HostTest(tiling, the_platform_describes_the_chip)
{
    const struct aicore_platform platform = aicpu_abi_core_platform();
    const uint64_t kib[] = { 64, 64, 128, 512, 192 << 10, 192, 64 << 20, 2, 1 };
    expect(platform.cube_cores == 20 && platform.vector_cores == 40);
    for (size_t i = 0; i < COUNT_OF(kib); i++)
        expect_equal(platform.sizes[i], kib[i] << 10);
}

HostTest(matmul_tiling, a_batch_keeps_its_axes_and_its_matrices_whole)
{
    struct aicore_tiling_request request = on_cores(8, 512, 512, 64);
    for (int which = MATRIX_A; which <= MATRIX_C; which++)
        request.batch[which] = (struct aicore_batch_axes){ 1 + which, 4, 5, 6, 7 + which };
    request.batch_count = 6;
    const struct TCubeTiling t = plan(request);
    expect(t.usedCoreNum == 1 && t.singleCoreM == 512 && t.singleCoreN == 512 && t.BatchNum == 6);
    expect(t.ALayoutInfoB == 1 && t.BLayoutInfoB == 2 && t.BLayoutInfoS == 4);
    expect(t.CLayoutInfoN == 5 && t.CLayoutInfoG == 6 && t.CLayoutInfoS2 == 9);
}

HostTest(matmul_tiling, parts_and_tiles_stay_in_their_ranges)
{
    for (int round = 0; round < 200; round++) {
        const int m = random_between(200, 800);
        struct aicore_tiling_request request = on_cores(20, m, random_between(300, 900), 100);
        request.single_range[0][0] = random_between(90, 200);
        request.single_range[1][1] = random_between(1, 300);
        request.base_range[0][1] = 64;
        request.base_range[1][2] = 96;
        const struct TCubeTiling t = plan(request);
        expect(t.singleCoreM <= request.single_range[0][0] && t.usedCoreNum <= 20);
        expect(t.singleCoreN >= request.single_range[1][1]);
        expect(t.baseN == 64 && t.baseK == 96);
    }
}

HostTest(matmul_tiling, buffers_follow_the_request)
{
    struct aicore_tiling_request request = on_cores(1, 300, 512, 192);
    request.holds_3_by_3 = request.has_one_buffer[MATRIX_A] = true;
    const struct TCubeTiling t = plan(request);
    expect(t.stepM == 3 && t.stepKa == 3 && t.stepKb == 3 && t.depthA1 == 9 && t.depthB1 == 6);
    expect(t.dbL0A == 1 && t.dbL0B == 2);
}
