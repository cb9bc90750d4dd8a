/* mmad.c: Mmad, which multiplies A in L0A by B in L0B, and puts or adds the result in L0C.
 *
 * The layout of L0C is NZ, with 16 columns in each fractal.
 */
#include "aicore/cube/fractal.h"
#include "aicore/cube/product.h"
#include "aicore/simd/convert.h"

#define MAX_SIDE 4095

/* The index of an element of A, or of B if `is_right`. A "line" is a row of A or a column of B, and
 * `depth` is the position along K. An A of one row is a plain vector. */
static size_t index_in(const struct aicore *core, bool is_right, size_t line, size_t depth,
                       const struct aicore_mmad_params *params, enum aicore_dtype dtype)
{
    const size_t c0 = cube_c0(dtype);
    if (is_right)
        return cube_zn(depth, line, params->n, c0);
    const bool pads = params->kDirectionAlign && dtype == AICORE_DTYPE_FLOAT;
    return params->m == 1 ? depth
                          : cube_l0a(core, line, depth, params->m,
                                     pads ? round_up(params->k, FRACTAL_ROWS) : params->k, c0);
}

/* Converts `depth` elements of each line, from the element `first` on, to a matrix of floats. */
static struct aicore_float_matrix unpack(struct aicore *core, const struct aicore_mmad_call *call,
                                         const struct aicore_mmad_params *params, bool is_right,
                                         size_t first, size_t depth)
{
    const size_t lines = is_right ? params->n : params->m;
    const size_t c0 = cube_c0(call->dtype);
    const size_t end = index_in(core, is_right, lines - 1, params->k - 1U, params, call->dtype) + 1;
    const char *data =
        cube_require(core, is_right ? call->b : call->a, is_right ? BUFFER_L0B : BUFFER_L0A,
                     is_right ? "B" : "A", dtype_bytes(call->dtype, end));
    float *floats = scratch_array(core, is_right ? SCRATCH_B : SCRATCH_A, lines * depth);
    for (size_t line = 0; line < lines; line++)
        for (size_t at = 0; at < depth; at += c0)
            convert_to_float(
                floats + line * depth + at,
                data + dtype_bytes(call->dtype,
                                   index_in(core, is_right, line, first + at, params, call->dtype)),
                call->dtype, min_size(c0, depth - at));
    return (struct aicore_float_matrix){ floats, (int32_t)depth, is_right };
}

/* NULL if the call has no bias. Without a tensor for it, the bias is at the table's start. */
static const union cube_sum *find_bias(struct aicore *core, const struct aicore_mmad_call *call,
                                       const struct aicore_mmad_params *params)
{
    if (!call->bias && (params->isBias || params->cmatrixInitVal || !params->cmatrixSource))
        return NULL;
    const struct aicore_tensor_view table = { 0, AICORE_UNLIMITED, AICORE_POSITION_C2 };
    return (const void *)cube_require(core, call->bias ? call->bias : &table, BUFFER_BT, "the bias",
                                      params->n * sizeof(union cube_sum));
}

void aicpu_abi_core_mmad(const struct aicore_mmad_call *call,
                         const struct aicore_mmad_params *params)
{
    struct aicore *core = AICORE_ENTER("Mmad");
    const size_t m = params->m;
    const size_t n = params->n;
    AICORE_REQUIRE(m <= MAX_SIDE && n <= MAX_SIDE && params->k <= MAX_SIDE,
                   "m, n and k are at most %d", MAX_SIDE);
    AICORE_REQUIRE(params->unitFlag != 1 && params->unitFlag <= 3, "unitFlag is 0, 2 or 3");
    if (!m || !n || !params->k || !aicore_has_unit(core, UNIT_CUBE))
        return;
    union cube_sum *c = (void *)cube_require(
        core, call->c, BUFFER_L0C, "C", (cube_nz(m - 1, n - 1, m, FRACTAL_ROWS) + 1) * sizeof *c);
    AICORE_REQUIRE((uintptr_t)c % (2 * FRACTAL_BYTES) == 0,
                   "C is misaligned: it must be at a multiple of 1024");
    const union cube_sum *bias = find_bias(core, call, params);
    const bool keeps = !bias && (params->isBias || !params->cmatrixInitVal);

    union cube_sum *sums = scratch_array(core, SCRATCH_SUMS, m * n);
    for (size_t i = 0; i < m * n; i++)
        sums[i] = bias    ? bias[i % n]
                  : keeps ? c[cube_nz(i / n, i % n, m, FRACTAL_ROWS)]
                          : (union cube_sum){ 0 };
    for (size_t first = 0; first < params->k; first += CUBE_EXACT_DEPTH) {
        const size_t depth = min_size(CUBE_EXACT_DEPTH, params->k - first);
        cube_multiply(core,
                      &(struct cube_product){ call->multiply,
                                              !dtype_is_floating(call->dtype),
                                              unpack(core, call, params, false, first, depth),
                                              unpack(core, call, params, true, first, depth),
                                              { params->m, params->n, (int32_t)depth } },
                      sums, true);
    }
    for (size_t i = 0; i < m * n; i++)
        c[cube_nz(i / n, i % n, m, FRACTAL_ROWS)] = sums[i];
}
