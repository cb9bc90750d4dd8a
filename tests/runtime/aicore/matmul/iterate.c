/* The order of a Matmul's tiles, and the ways to fetch them. */
#include "runtime/aicore/fixture/matmul.h"

#define TILE ((size_t)16 * 16)

/* A product whose result is two tiles down and three across. */
struct six_tiles {
    struct aicore_matmul matmul;
    struct matrix result;
    struct tensor c;
};

static struct six_tiles six_tiles(void)
{
    const struct matrix a = random_matrix(32, 11);
    const struct matrix b = random_matrix(11, 48);
    struct aicore_tiling_request request = request_for(F16, 32, 48, 11);
    request.base[0] = request.base[1] = 16;
    struct six_tiles six = { new_matmul(request), product(a, b), filled(GM, F32, 6 * TILE, 0) };
    set_tensor(&six.matmul, MATRIX_A, as_nd(GM, F16, a));
    set_tensor(&six.matmul, MATRIX_B, as_nd(GM, F16, b));
    return six;
}

KernelTest(matmul_iterate, tiles_go_down_first, .type = CUBE)
{
    struct six_tiles six = six_tiles();
    size_t count = 0;
    while (iterate(&six.matmul))
        get_tensor_c(&six.matmul, slice(six.c, count++ * TILE), .is_sequential = true);
    expect_equal(count, 6);
    expect_same(six.c, as_nz(GM, F32, six.result, 16));
    /* After the last tile, it starts again. */
    expect(iterate(&six.matmul));
}

KernelTest(matmul_iterate, the_tiling_may_choose_to_go_across_first, .type = CUBE,
           .warning = "the tiles come in the tiling's order")
{
    struct six_tiles six = six_tiles();
    six.matmul.tiling.iterateOrder = 1;
    six.matmul.order = 0; /* which counts only for an outer product */
    iterate_all(&six.matmul, six.c, .is_sequential = true);
    /* That is the order of the fractals in L0A. */
    expect_same(six.c, in_l0a(F16, six.result));
}

KernelTest(matmul_iterate, an_outer_product_doubles_the_tile, .type = CUBE)
{
    struct six_tiles six = six_tiles();
    six.matmul.doubles_tiles = true;
    int count = 0;
    for (; iterate(&six.matmul); count++)
        get_tensor_c(&six.matmul, six.c);
    expect_equal(count, 4);
    expect_same(six.c, as_nd(GM, F32, six.result));
}

KernelTest(matmul_iterate, one_asynchronous_iterate_serves_every_tile, .type = MIX_1_1)
{
    if (aicpu_abi_core_matmul_register(false))
        return;
    struct six_tiles six = six_tiles();
    expect_failure("needs SetWorkspace first",
                   aicpu_abi_core_matmul_iterate(&six.matmul, false, false));
    six.matmul.workspace.address = 1;
    aicpu_abi_core_matmul_iterate(&six.matmul, false, false);
    const struct tensor local = reserve(UB, F32, 6 * TILE);
    for (size_t i = 0; i < 6; i++)
        get_tensor_c(&six.matmul, slice(local, i * TILE), .also_to = &six.c.view);
    expect_same(local, as_nz(GM, F32, six.result, 16));
    expect_same(six.c, as_nd(GM, F32, six.result));
    expect_failure("every tile has been delivered", get_tensor_c(&six.matmul, six.c));
}

KernelTest(matmul_iterate, end_drops_the_tile_and_starts_again, .type = CUBE)
{
    struct six_tiles six = six_tiles();
    iterate(&six.matmul);
    aicpu_abi_core_matmul_end(&six.matmul);
    expect_failure("there is no tile", get_tensor_c(&six.matmul, six.c));
    while (iterate(&six.matmul))
        get_tensor_c(&six.matmul, six.c);
    expect_same(six.c, as_nd(GM, F32, six.result));
}

KernelTest(matmul_iterate, on_a_cube_core_the_atomic_mode_holds, .type = CUBE)
{
    struct six_tiles six = six_tiles();
    aicpu_abi_core_set_atomic(AICORE_ATOMIC_ADD, F32);
    iterate_all(&six.matmul, six.c);
    iterate_all(&six.matmul, six.c);
    expect_same(six.c, as_nd(GM, F32, scale(six.result, 2)));
}

KernelTest(matmul_iterate, partial_sums_add_up_in_one_tile, .type = CUBE)
{
    struct six_tiles six = six_tiles();
    expect_failure("enPartialSum needs this core's part to be one tile",
                   aicpu_abi_core_matmul_iterate(&six.matmul, true, true));

    const struct matrix a = random_matrix(9, 48);
    const struct matrix b = random_matrix(48, 20);
    const struct tensor left = as_nd(GM, F16, a);
    const struct tensor right = as_nd(GM, F16, b);
    struct aicore_matmul matmul = new_matmul(request_for(F16, 9, 20, 48));
    set_tail(&matmul, -1, -1, 16);
    for (size_t p = 0; p < 48; p += 16) {
        set_tensor(&matmul, MATRIX_A, slice(left, p));
        set_tensor(&matmul, MATRIX_B, slice(right, p * 20));
        expect(aicpu_abi_core_matmul_iterate(&matmul, true, p > 0));
    }
    get_tensor_c(&matmul, six.c);
    expect_same(six.c, as_nd(GM, F32, product(a, b)));
    set_tail(&matmul, 8, -1, -1);
    expect_failure("enPartialSum needs the tile to keep its shape",
                   aicpu_abi_core_matmul_iterate(&matmul, true, true));
}
