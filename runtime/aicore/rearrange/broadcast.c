/* broadcast.c: Brcb, which fills a data block with each element of its source. */
#include <aicpu/aicore/rearrange_abi.h>
#include <string.h>

#include "aicore/rearrange/aliasing.h"
#include "aicore/rearrange/operands.h"
#include "aicore/state/warning.h"

/* Each caller gives a constant size, and so gets a loop of its own. */
static inline __attribute__((always_inline)) void fill_blocks(const struct footprint *to,
                                                              const char *from, size_t size)
{
    /* It has a 1 in each element, so a product with it repeats an element across the word. */
    const uint64_t ones = UINT64_MAX / (UINT64_MAX >> (64 - 8 * size));
    const struct footprint result = *to;
    for (size_t repeat = 0; repeat < result.loops[1].count; repeat++) {
        char elements[BLOCKS_PER_REPEAT * sizeof(uint64_t)];
        memcpy(elements, from + repeat * BLOCKS_PER_REPEAT * size, BLOCKS_PER_REPEAT * size);
        char *block = whole_block(&result, repeat * BLOCKS_PER_REPEAT);
        for (size_t i = 0; i < BLOCKS_PER_REPEAT; i++, block += result.loops[0].stride) {
            uint64_t word = 0;
            memcpy(&word, elements + i * size, size);
            word *= ones;
            for (size_t at = 0; at < DATA_BLOCK_BYTES; at += sizeof word)
                memcpy(block + at, &word, sizeof word);
        }
    }
}

void aicpu_abi_core_broadcast_blocks(const struct aicore_vector_operand *to,
                                     const struct aicore_tensor_view *from, uint8_t repeats)
{
    struct aicore *core = AICORE_ENTER("Brcb");
    if (!aicore_has_unit(core, UNIT_VECTOR) || !repeats)
        return;
    if (!to->block_stride)
        aicore_warn(RISK_WRONG_RESULT, "dstBlkStride is 0, for which the device's result is "
                                       "undefined; use 1, as this run does");
    struct footprint operands[] = {
        whole_blocks_footprint(to, to->block_stride ? to->block_stride : 1, repeats),
        { "the source", from, ACCESS_READ, IN(UB), .run = (size_t)repeats * BLOCKS_PER_REPEAT },
    };
    struct footprint *result = &operands[0], *source = &operands[1];
    result->group = result->run;
    source->bits = result->bits;
    aicore_issue(core,
                 &(struct instruction){ PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP, OPERANDS(operands) });
    aliasing_check(core, ALIASING_DISCOURAGED, result, source, result->run * BLOCKS_PER_REPEAT,
                   BLOCKS_PER_REPEAT);
    if (result->bits == 8)
        fill_blocks(result, source->data, 1);
    else if (result->bits == 16)
        fill_blocks(result, source->data, 2);
    else if (result->bits == 32)
        fill_blocks(result, source->data, 4);
    else
        fill_blocks(result, source->data, 8);
}
