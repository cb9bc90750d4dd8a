/* cast_dequant.c: the register that SetDeqScale writes, and CastDequant, which reads it.
 *
 * From int16, each lane is converted by an entry of 64 bits. The register holds either the one
 * entry for all lanes, or the place of a table with an entry for each lane of a data block.
 *
 *     bits 0 to 31     the scale, a float of which only 10 bits of the fraction count
 *     bits 37 to 45    the offset, a signed integer
 *     bit 46           whether the result is signed
 */
#include <aicpu/float16.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"
#include "aicore/vector/cast.h"
#include "aicore/vector/overlap.h"
#include "aicore/vector/walk.h"

#define BLOCK_LANES AICORE_DEQ_TABLE_LENGTH

#define SCALE_BITS 0xFFFFE000U
#define OFFSET_SHIFT 37
#define OFFSET_BITS 0x1FF
#define SIGNED_SHIFT 46

/* The entries, taken apart. */
struct factors {
    float scales[BLOCK_LANES];
    int offsets[BLOCK_LANES];
    bool are_signed[BLOCK_LANES];
};

static uint64_t make_entry(float scale, int16_t offset, bool is_signed)
{
    uint32_t bits;
    memcpy(&bits, &scale, sizeof bits);
    return bits | (uint64_t)(offset & OFFSET_BITS) << OFFSET_SHIFT |
           (uint64_t)is_signed << SIGNED_SHIFT;
}

/* Returns NULL on a cube core. */
static void *issue_table(struct aicore *core, const struct aicore_tensor_view *view,
                         enum access access)
{
    struct footprint table[] = {
        { "the table of scales", view, access, IN(UB), .bits = 64, .run = BLOCK_LANES },
    };
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_UNKNOWN, OPERANDS(table) };
    return aicore_issue(core, &instruction) ? table[0].data : NULL;
}

void aicpu_abi_core_set_deq_half(uint16_t scale)
{
    AICORE_ENTER("SetDeqScale")->deq_scale = (struct deq_scale){ DEQ_HALF, .bits = scale };
}

void aicpu_abi_core_set_deq_entry(float scale, int16_t offset, bool is_signed)
{
    AICORE_ENTER("SetDeqScale")->deq_scale =
        (struct deq_scale){ DEQ_ENTRY, .bits = make_entry(scale, offset, is_signed) };
}

void aicpu_abi_core_set_deq_table(const struct aicore_tensor_view *table, const float *scales,
                                  const int16_t *offsets, const bool *are_signed)
{
    struct aicore *core = AICORE_ENTER("SetDeqScale");
    /* The vendor's sample uses the table with no flag after this call, so the write counts as the
     * vector unit's own. */
    uint64_t *entries = issue_table(core, table, ACCESS_WRITE_CONSTANT);
    for (size_t i = 0; entries && i < BLOCK_LANES; i++)
        entries[i] = make_entry(scales[i], offsets[i], are_signed[i]);
    core->deq_scale = (struct deq_scale){ DEQ_TABLE, .table = *table };
}

/* Warns if the register was not last written in this form. */
static bool register_holds(const struct aicore *core, enum deq_form form)
{
    static const char *const arguments[] = { [DEQ_HALF] = "a half",
                                             [DEQ_ENTRY] = "a scale, an offset and a sign mode",
                                             [DEQ_TABLE] = "a tensor and a VdeqInfo" };
    if (core->deq_scale.form != form && core->unit == UNIT_VECTOR)
        aicore_warn(RISK_WRONG_RESULT,
                    "its scale %s, so the result on the device is undefined, and aicpu uses a "
                    "scale of 1; first call SetDeqScale with %s",
                    core->deq_scale.form ? "was set for another kind of conversion"
                                         : "has not been set",
                    arguments[form]);
    return core->deq_scale.form == form;
}

float cast_half_scale(const struct aicore *core)
{
    return register_holds(core, DEQ_HALF) ? aicpu_half_to_float((uint16_t)core->deq_scale.bits) : 1;
}

static struct factors read_factors(struct aicore *core, bool uses_table, bool is_signed)
{
    const bool is_set = register_holds(core, uses_table ? DEQ_TABLE : DEQ_ENTRY);
    const uint64_t *table =
        is_set && uses_table ? issue_table(core, &core->deq_scale.table, ACCESS_READ) : NULL;
    const uint64_t common = is_set ? core->deq_scale.bits : make_entry(1, 0, is_signed);
    struct factors factors;
    for (size_t i = 0; i < BLOCK_LANES; i++) {
        const uint64_t entry = table ? table[i] : common;
        memcpy(&factors.scales[i], &(uint32_t){ (uint32_t)entry & SCALE_BITS }, sizeof(float));
        factors.offsets[i] = (int)((entry >> OFFSET_SHIFT & OFFSET_BITS) ^ 0x100) - 0x100;
        factors.are_signed[i] = entry >> SIGNED_SHIFT & 1;
    }
    if (memchr(factors.are_signed, !is_signed, BLOCK_LANES))
        aicore_warn(
            RISK_WRONG_RESULT,
            "the destination is %s, but the sign mode makes the result %s; give SetDeqScale "
            "the sign mode %s",
            is_signed ? "signed" : "unsigned", is_signed ? "unsigned" : "signed",
            is_signed ? "true" : "false");
    return factors;
}

static void quantise(uint8_t *to, const int16_t *from, const struct factors *factors, size_t count)
{
    float values[REPEAT_BYTES / sizeof *from];
    int16_t wholes[REPEAT_BYTES / sizeof *from];
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((double)from[i] * factors->scales[i % BLOCK_LANES] +
                            factors->offsets[i % BLOCK_LANES]);
    convert_from_float(wholes, values, AICORE_DTYPE_INT16, count);
    for (size_t i = 0; i < count; i++) {
        const int least = factors->are_signed[i % BLOCK_LANES] ? INT8_MIN : 0;
        const int most = least + UINT8_MAX;
        to[i] = (uint8_t)(wholes[i] < least ? least : wholes[i] > most ? most : wholes[i]);
    }
}

/* The destination steps through memory as a tensor of int16 would, but uses half of each block. */
static struct footprint half_blocks(const struct lanes *lanes,
                                    const struct aicore_vector_operand *to, bool is_second_half)
{
    const int64_t block_stride = to->has_strides ? to->block_stride : 1;
    const int64_t repeat_stride = to->has_strides ? to->repeat_stride : 8;
    const bool needs_mask = lanes->has_gaps || (lanes->repeats > 1 && lanes->used % BLOCK_LANES);
    const bool needs_limit = lanes->repeats == 1 || lanes->last_used != lanes->used;
    return (struct footprint){
        "the destination",
        to->view,
        ACCESS_WRITE,
        IN(UB),
        .bits = 8,
        .offset = is_second_half ? BLOCK_LANES : 0,
        .run = BLOCK_LANES,
        .loops = { { divide_up(lanes->used, BLOCK_LANES), block_stride * DATA_BLOCK_BYTES },
                   { lanes->repeats, repeat_stride * DATA_BLOCK_BYTES } },
        .mask = needs_mask ? lanes->mask : NULL,
        .limit = needs_limit && !needs_mask
                     ? (lanes->repeats - 1) * lanes->per_repeat + lanes->last_used
                     : 0,
    };
}

static void quantise_repeats(const struct lanes *lanes, const struct footprint *to,
                             const struct aicore_vector_operand *from, const char *from_data,
                             const struct factors *factors)
{
    for (size_t repeat = 0; repeat < lanes->repeats; repeat++) {
        struct repeat values;
        uint8_t results[REPEAT_BYTES / sizeof(int16_t)];
        const size_t used = lanes_used_in(lanes, repeat);
        vector_load(lanes, from, from_data, repeat, &values);
        quantise(results, (const int16_t *)(const void *)values.bytes, factors, used);
        uint8_t *first = (uint8_t *)to->data + to->offset + (int64_t)repeat * to->loops[1].stride;
        for (size_t lane = 0; lane < used; lane++)
            if (lane_is_enabled(lanes, lane))
                first[(int64_t)(lane / BLOCK_LANES) * to->loops[0].stride +
                      (int64_t)(lane % BLOCK_LANES)] = results[lane];
    }
}

void aicpu_abi_core_cast_dequant(const struct aicore_vector_call *call, bool uses_table,
                                 bool fills_second_half)
{
    struct aicore *core = AICORE_ENTER(call->name);
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, 16);
    if (!lanes.repeats)
        return;
    const struct factors factors =
        read_factors(core, uses_table, call->to.dtype == AICORE_DTYPE_INT8);
    struct footprint operands[] = {
        half_blocks(&lanes, &call->to, fills_second_half),
        vector_footprint(&lanes, &call->a, ACCESS_READ, "the source"),
    };
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    overlap_check(&lanes, &operands[0], &operands[1], false);
    quantise_repeats(&lanes, &operands[0], &call->a, operands[1].data, &factors);
}
