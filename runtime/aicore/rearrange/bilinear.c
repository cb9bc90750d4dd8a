/* bilinear.c: BilinearInterpolation, which makes each row of its result as a weighted sum of
 * gathered data blocks. The device builds it from Gatherb, Brcb, Mul and Add, so each product and
 * each sum is rounded to half. */
#include <aicpu/aicore/rearrange_abi.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/rearrange/operands.h"
#include "aicore/simd/convert.h"
#include "aicore/vector/walk.h"

#define HALF AICORE_DTYPE_HALF
#define HALF_BYTES 2
#define BLOCK_LANES (DATA_BLOCK_BYTES / HALF_BYTES)
#define ROW_LANES (REPEAT_BYTES / HALF_BYTES)

enum {
    RESULT,
    SOURCE,
    OFFSETS,
    WEIGHTS,
    TEMPORARY,
    OPERAND_COUNT
};

static void round_to_halves(float *values, struct repeat *halves, size_t count)
{
    convert_from_float(halves->bytes, values, HALF, count);
    convert_to_float(values, halves->bytes, HALF, count);
}

/* Terms are numbered across all rows. */
static void compute_term(float *products, const struct footprint *operands, size_t term)
{
    const struct footprint *source = &operands[SOURCE], *weights = &operands[WEIGHTS];
    const size_t blocks = operands[OFFSETS].run;
    float factors[BLOCKS_PER_REPEAT];
    struct repeat halves;
    convert_to_float(factors, weights->data + (int64_t)term * weights->loops[1].stride, HALF,
                     weights->run);
    for (size_t block = 0; block < blocks; block++)
        memcpy(halves.bytes + block * DATA_BLOCK_BYTES,
               source->data + source->offsets[term * blocks + block], DATA_BLOCK_BYTES);
    convert_to_float(products, halves.bytes, HALF, blocks * BLOCK_LANES);
    for (size_t block = 0; block < blocks; block++)
        for (size_t i = 0; i < BLOCK_LANES; i++)
            products[block * BLOCK_LANES + i] *= factors[weights->run > 1 ? block : 0];
    round_to_halves(products, &halves, blocks * BLOCK_LANES);
}

static void compute_row(struct repeat *row, const struct footprint *operands, size_t first_term,
                        size_t terms)
{
    const size_t count = operands[OFFSETS].run * BLOCK_LANES;
    float sums[ROW_LANES], products[ROW_LANES];
    compute_term(sums, operands, first_term);
    for (size_t term = 1; term < terms; term++) {
        compute_term(products, operands, first_term + term);
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            sums[i] += products[i];
        round_to_halves(sums, row, count);
    }
    convert_from_float(row->bytes, sums, HALF, count);
}

static void check_call(const struct aicore *core, const struct aicore_bilinear_call *call)
{
    AICORE_REQUIRE(!core->mask.is_counter, "aicpu lacks this call in the mask's counter mode");
    AICORE_REQUIRE(call->terms && call->lanes.repeats, "%s is 0, and must be from 1 to 255",
                   call->terms ? "vRepeat" : "hRepeat");
    AICORE_REQUIRE(call->row_stride >= ROW_LANES && call->row_stride % BLOCK_LANES == 0,
                   "vROffset is %u, and must be a multiple of 16 that is at least 128",
                   call->row_stride);
}

/* dav-2201 keeps there the gathered blocks, and a block for each weight. */
static size_t temporary_bytes(unsigned arch, size_t terms, size_t weights_per_term)
{
    return arch == 2201   ? terms * (REPEAT_BYTES + weights_per_term * DATA_BLOCK_BYTES)
           : arch == 2002 ? terms * BLOCKS_PER_REPEAT * sizeof(uint32_t)
                          : 0;
}

void aicpu_abi_core_bilinear(const struct aicore_bilinear_call *call)
{
    struct aicore *core = AICORE_ENTER("BilinearInterpolation");
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return;
    check_call(core, call);
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, 16);
    if (!lanes.repeats)
        return;
    const size_t terms = lanes.repeats * call->terms, blocks = divide_up(lanes.used, BLOCK_LANES);
    const size_t weights_per_term = call->has_weight_per_block ? BLOCKS_PER_REPEAT : 1;
    const struct aicore_vector_operand to = { call->to, HALF, true, call->block_stride,
                                              call->row_stride / BLOCK_LANES };
    struct footprint operands[OPERAND_COUNT] = {
        [RESULT] = vector_footprint(&lanes, &to, ACCESS_WRITE, "the destination"),
        [OFFSETS] = { "the tensor of offsets", call->offsets, ACCESS_READ_INDEX, IN(UB), .bits = 32,
                      .run = blocks, .loops[1] = { terms, BLOCKS_PER_REPEAT * sizeof(uint32_t) } },
        [WEIGHTS] = { "the tensor of weights", call->weights, ACCESS_READ, IN(UB), .bits = 16,
                      .run = min_size(blocks, weights_per_term),
                      .loops[1] = { terms, (int64_t)weights_per_term * HALF_BYTES } },
        [TEMPORARY] = temporary_footprint(call->temporary,
                                          temporary_bytes(core->arch, terms, weights_per_term)),
    };
    operands[SOURCE] = chosen_blocks_footprint(core, call->from, 16, &operands[OFFSETS]);
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_UNKNOWN, OPERANDS(operands) });
    temporary_overwrite(&operands[TEMPORARY]);
    for (size_t row = 0; row < lanes.repeats; row++) {
        struct repeat values;
        compute_row(&values, operands, row * call->terms, call->terms);
        vector_store(&lanes, &to, operands[RESULT].data, row, &values);
    }
}
