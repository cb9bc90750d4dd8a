/* Matmul's own loops, in each SIMD variant. The objects here act as if there were no BLAS. */
#include <aicpu/aicore/vector_abi.h>

#include "runtime/aicore/fixture/matmul.h"

// NOLINTNEXTLINE(readability-non-const-parameter): the type is the BLAS's
static bool without_blas(struct aicore_float_matrix a, struct aicore_float_matrix b, float *c,
                         int32_t pitch, const int32_t shape[3], bool adds)
{
    (void)a, (void)b, (void)c, (void)pitch, (void)shape, (void)adds;
    return false;
}

static struct aicore_matmul own_matmul(struct aicore_tiling_request request)
{
    struct aicore_matmul matmul = { .multiply = without_blas, .is_cube_only = true };
    memcpy(matmul.types, request.types, sizeof matmul.types);
    const struct TCubeTiling tiling = plan(request);
    aicpu_abi_core_matmul_init(&matmul, &tiling, NULL);
    return matmul;
}

static void expect_ragged_product(enum aicore_dtype dtype, int m, int n, int k, int transposes)
{
    release_tensors();
    const struct matrix operands[] = { random_matrix(m, k), random_matrix(k, n) };
    struct aicore_tiling_request request = request_for(dtype, m, n, k);
    request.types[MATRIX_A].is_transposed = transposes & 1;
    request.types[MATRIX_B].is_transposed = transposes & 2;
    struct aicore_matmul matmul = own_matmul(request);
    for (int which = MATRIX_A; which <= MATRIX_B; which++) {
        const bool turns = request.types[which].is_transposed;
        set_transposed(&matmul, which,
                       as_nd(GM, dtype, turns ? transposed(operands[which]) : operands[which]),
                       turns);
    }
    const struct tensor c = filled(GM, sum_dtype(dtype), (size_t)m * (size_t)n, -1);
    iterate_all(&matmul, c);
    expect_same(c, as_nd(GM, c.dtype, product(operands[0], operands[1])));
}

KernelTest(matmul_product, each_variant_takes_every_edge, .type = CUBE)
{
    static const enum aicore_dtype dtypes[] = { F32, F16, I8 };
    for (enum aicore_simd_variant variant = 0; variant < AICORE_SIMD_VARIANTS; variant++)
        for (int round = 0; round < 24 && aicpu_abi_core_use_simd(variant); round++)
            expect_ragged_product(dtypes[round % 3], 1 + round % 13, 1 + round * 5,
                                  random_between(1, 300), round % 4);
}

/* The second half takes away more than the first could keep. */
KernelTest(matmul_product, integer_sums_saturate_as_in_mmad, .type = CUBE)
{
    const int half = 140 * 1024;
    const struct tensor a = filled(GM, I8, (size_t)2 * half, -128);
    const struct tensor b = filled(GM, I8, (size_t)2 * half, -128);
    memset(data_of(slice(b, half).view), 1, half);
    struct aicore_matmul matmul = own_matmul(request_for(I8, 1, 1, 2 * half));
    set_tensor(&matmul, MATRIX_A, a);
    set_tensor(&matmul, MATRIX_B, b);
    const struct tensor c = reserve(GM, I32, 1);
    iterate_all(&matmul, c);
    expect_elements(c, INT32_MAX - 128 * half);
}
