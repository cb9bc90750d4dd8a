/* lanes.c: Copy, with which the vector unit moves data inside UB under its mask. */
#include <string.h>

#include "aicore/dma/move.h"
#include "aicore/numeric/dtype.h"
#include "aicore/vector/walk.h"

#define MAX_REPEAT_STRIDE 4095

static void copy_elements(void *to, const void *a, const void *b, size_t count, const void *context)
{
    const struct aicore_vector_call *call = context;
    (void)b;
    memmove(to, a, dtype_bytes(call->to.dtype, count));
}

/* Unlike other calls in counter mode, Copy keeps its repeats. The count is that of each repeat,
 * which may then have any number of data blocks. */
static void copy_counted(struct aicore *core, const struct aicore_vector_call *call, size_t count)
{
    const struct aicore_copy_operands operands = { .to = call->to.view, .from = call->a.view };
    const struct dma_path path = { &operands, BUFFER_UB, BUFFER_UB, PIPE_V, .unit = UNIT_VECTOR };
    const int64_t block = DATA_BLOCK_BYTES;
    const size_t size = dtype_bytes(call->to.dtype, count);
    const struct dma_loop blocks = { size / DATA_BLOCK_BYTES, call->to.block_stride * block,
                                     call->a.block_stride * block };
    const struct dma_loop repeats = { (size_t)call->lanes.repeats, call->to.repeat_stride * block,
                                      call->a.repeat_stride * block };
    const struct dma_move parts[] = {
        { blocks.count ? DATA_BLOCK_BYTES : 0, .loops = { blocks, repeats } },
        { size % DATA_BLOCK_BYTES,
          { repeats },
          .to_offset = (int64_t)blocks.count * blocks.to_pitch,
          .from_offset = (int64_t)blocks.count * blocks.from_pitch },
    };
    for (size_t i = 0; i < 2; i++)
        dma_run(core, &path, &parts[i]);
}

void aicpu_abi_core_copy_lanes(const struct aicore_vector_call *call)
{
    struct aicore *core = AICORE_ENTER(call->name);
    AICORE_REQUIRE(call->lanes.repeats <= 1 || (call->to.repeat_stride <= MAX_REPEAT_STRIDE &&
                                                call->a.repeat_stride <= MAX_REPEAT_STRIDE),
                   "dstRepeatSize and srcRepeatSize are at most %d", MAX_REPEAT_STRIDE);
    if (!core->mask.is_counter)
        vector_map(core, call, (struct lane_job){ .loop = copy_elements, .context = call });
    else if (mask_choose_lanes(core, &call->lanes, dtype_bits(call->to.dtype)).repeats &&
             call->lanes.repeats > 0)
        copy_counted(core, call, (uint32_t)core->mask.words[0]);
}
