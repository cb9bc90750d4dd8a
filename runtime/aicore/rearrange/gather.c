/* gather.c: Gather and Gatherb, which collect elements or data blocks from given offsets. */
#include <aicpu/aicore/rearrange_abi.h>
#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/rearrange/aliasing.h"
#include "aicore/rearrange/operands.h"
#include "aicore/state/warning.h"
#include "aicore/undefined/flow.h"
#include "aicore/vector/walk.h"

/* Span visitors whose context is a cursor in an array that has the elements side by side. */

static void pack_span(const struct footprint *footprint, struct span span, void *context)
{
    char **cursor = context;
    const size_t size = span.count * footprint->bits / 8;
    memcpy(*cursor, footprint->data + span.first_bit / 8, size);
    *cursor += size;
}

static void unpack_span(const struct footprint *footprint, struct span span, void *context)
{
    char **cursor = context;
    const size_t size = span.count * footprint->bits / 8;
    memcpy(footprint->data + span.first_bit / 8, *cursor, size);
    *cursor += size;
}

static size_t enabled_per_repeat(const struct lanes *lanes)
{
    return lanes->has_gaps ? (size_t)(__builtin_popcountll(lanes->mask[0]) +
                                      __builtin_popcountll(lanes->mask[1]))
                           : lanes->used;
}

/* Warns of offsets that the device does not take, and rounds them down to whole elements. */
static void check_offsets(const struct aicore *core, uint32_t *offsets, size_t count, uint32_t size,
                          uint32_t base)
{
    uint32_t any_bits = 0;
#pragma omp simd reduction(| : any_bits)
    for (size_t i = 0; i < count; i++)
        any_bits |= offsets[i];
    if ((core->arch == 3510 || core->arch == 3002) && size <= 2 && any_bits >= size << 16)
        aicore_warn(RISK_WRONG_RESULT,
                    "an offset is %" PRIu32 " or more, which is too large for this type on this "
                    "product; move the rest of it into srcBaseAddr",
                    size << 16);
    if ((any_bits | base) % size == 0)
        return;
    aicore_warn(RISK_WRONG_RESULT,
                "%s is not a multiple of the element's %" PRIu32 " bytes; count it in bytes, and "
                "not in elements",
                base % size ? "srcBaseAddr" : "an offset", size);
    for (size_t i = 0; i < count; i++)
        offsets[i] = (offsets[i] + base % size) / size * size;
}

/* Checks `offsets`, and returns the footprint of the elements that the enabled lanes choose. */
static struct footprint chosen_elements_footprint(struct aicore *core, const struct lanes *lanes,
                                                  const struct aicore_vector_operand *from,
                                                  uint32_t base, struct footprint *offsets)
{
    bounds_check(core, offsets);
    if (aicore_check_hooks())
        undefined_check_index(core, offsets);
    uint32_t *copies = scratch_array(core, SCRATCH_OFFSETS, lanes->repeats * lanes->used);
    char *end = (char *)copies;
    footprint_walk(offsets, pack_span, &end);
    const size_t count = (size_t)(end - (char *)copies) / sizeof *copies;
    const uint32_t size = (uint32_t)dtype_bytes(from->dtype, 1);
    check_offsets(core, copies, count, size, base);
    return (struct footprint){ "the source",
                               from->view,
                               ACCESS_READ,
                               IN(UB),
                               .bits = (uint16_t)(8 * size),
                               .offset = base - base % size,
                               .run = 1,
                               .loops = { { count } },
                               .offsets = copies };
}

/* Each caller gives a constant size, and so gets a loop of its own. */
static inline __attribute__((always_inline)) void
collect_runs(char *to, const struct footprint *from, size_t size)
{
    const char *base = from->data + from->offset;
    const uint32_t *offsets = from->offsets;
    const size_t count = from->loops[0].count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, base + offsets[i], size);
}

static void collect(char *to, const struct footprint *from)
{
    if (from->run > 1)
        collect_runs(to, from, DATA_BLOCK_BYTES);
    else if (from->bits == 8)
        collect_runs(to, from, 1);
    else if (from->bits == 16)
        collect_runs(to, from, 2);
    else if (from->bits == 32)
        collect_runs(to, from, 4);
    else
        collect_runs(to, from, 8);
}

/* The operands are the destination, the source and the offsets. */
static void gather(struct aicore *core, struct footprint operands[3], size_t per_repeat,
                   bool is_one_run)
{
    const struct footprint *to = &operands[0], *from = &operands[1];
    aicore_issue(
        core, &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, .operands = operands, 3 });
    if (!aliasing_check(core, ALIASING_DISCOURAGED, to, from, per_repeat, per_repeat) &&
        is_one_run) {
        collect(to->data, from);
        return;
    }
    char *staged =
        scratch_array(core, SCRATCH_STAGED, from->loops[0].count * from->run * from->bits / 32 + 1);
    collect(staged, from);
    footprint_walk(to, unpack_span, &staged);
}

void aicpu_abi_core_gather(const struct aicore_vector_call *call, uint32_t base)
{
    struct aicore *core = AICORE_ENTER(call->name);
    /* A repeat of bytes has only four data blocks, and so as many lanes as one of halves. */
    const size_t bits = dtype_bits(call->to.dtype);
    const struct lanes lanes = mask_choose_lanes(core, &call->lanes, bits < 16 ? 16 : bits);
    if (!lanes.repeats)
        return;
    struct footprint operands[3];
    operands[0] = vector_footprint(&lanes, &call->to, ACCESS_WRITE, "the destination");
    operands[2] = vector_footprint(&lanes, &call->b, ACCESS_READ_INDEX, "the tensor of offsets");
    operands[1] = chosen_elements_footprint(core, &lanes, &call->a, base, &operands[2]);
    gather(core, operands, enabled_per_repeat(&lanes), !operands[0].loops[1].count);
}

void aicpu_abi_core_gather_blocks(const struct aicore_vector_operand *to,
                                  const struct aicore_tensor_view *from,
                                  const struct aicore_tensor_view *offsets, uint8_t repeats)
{
    struct aicore *core = AICORE_ENTER("Gatherb");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !repeats)
        return;
    const int32_t block_stride = !to->block_stride && core->arch == 2201 ? 1 : to->block_stride;
    struct footprint operands[3] = {
        [0] = whole_blocks_footprint(to, block_stride, repeats),
        [2] = { "the tensor of offsets", offsets, ACCESS_READ_INDEX, IN(UB), .bits = 32,
                .run = (size_t)repeats * BLOCKS_PER_REPEAT, .loops[1].count = 1 },
    };
    operands[1] = chosen_blocks_footprint(core, from, operands[0].bits, &operands[2]);
    gather(core, operands, operands[0].run * BLOCKS_PER_REPEAT,
           block_stride == 1 && to->repeat_stride == BLOCKS_PER_REPEAT);
}
