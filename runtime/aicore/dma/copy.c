#include "aicore/dma/copy.h"

#include "aicore/dma/transfer.h"
#include "aicore/issue/require.h"
#include "aicore/simd/convert.h"
#include "aicore/sync/blocking.h"

bool dma_runs_on(const struct aicore *core, const struct aicore_copy_operands *operands)
{
    const enum aicore_buffer to = buffer_of(operands->to->position);
    const enum aicore_buffer from = buffer_of(operands->from->position);
    AICORE_REQUIRE(view_has_memory(operands->to) && view_has_memory(operands->from),
                   "the %s has no memory; set or allocate the tensor first",
                   view_has_memory(operands->to) ? "source" : "destination");
    AICORE_REQUIRE(!operands->widens || to == BUFFER_BT,
                   "only a copy to the bias table changes the type");
    if (to == BUFFER_UB ? from <= BUFFER_UB : to == BUFFER_GM && from == BUFFER_UB)
        return aicore_has_unit(core, UNIT_VECTOR);
    if (to == BUFFER_L1 && from == BUFFER_UB) {
        if (!aicore_has_unit(core, UNIT_VECTOR))
            return false;
        AICORE_REQUIRE(core->has_matmul || core->arch != 2201,
                       "a copy from UB to L1 needs a Matmul object; register one first");
        return true;
    }
    AICORE_REQUIRE(to == BUFFER_L1 ? from == BUFFER_GM
                                   : from == BUFFER_L1 && (to == BUFFER_GM || to == BUFFER_BT),
                   "there is no path from %s to %s", buffer_name(from), buffer_name(to));
    /* A vector core does the work of its Matmul objects itself, so it also fills L1 for them. */
    return (to == BUFFER_L1 && core->unit == UNIT_VECTOR && core->has_matmul) ||
           aicore_has_unit(core, UNIT_CUBE);
}

size_t dma_alignment(const struct aicore_tensor_view *view, size_t in_global)
{
    const enum aicore_buffer buffer = buffer_of(view->position);
    return buffer == BUFFER_GM ? in_global : buffer_alignment(buffer);
}

void dma_note_source(struct aicore *core, const char *from)
{
    if (from == core->last_copied)
        aicore_note_poll(core, from);
    core->last_copied = from;
}

void dma_copy_bursts(struct aicore *core, const struct aicore_copy_operands *operands,
                     struct bursts bursts, size_t in_global)
{
    const size_t stored = operands->widens ? 2 * bursts.length : bursts.length;
    const char *from = tensor_require(core, operands->from, "the source",
                                      (bursts.count - 1) * bursts.from_pitch + bursts.length,
                                      dma_alignment(operands->from, in_global));
    char *to = tensor_require(core, operands->to, "the destination",
                              (bursts.count - 1) * bursts.to_pitch + stored,
                              dma_alignment(operands->to, in_global));
    const bool is_fetch = buffer_of(operands->from->position) == BUFFER_GM;
    if (is_fetch)
        dma_note_source(core, from);
    /* The checker makes a copy that may be a poll itself, since it may deliver an older value. */
    if (aicore_check_hooks() && is_fetch && bursts.count == 1 &&
        buffer_of(operands->to->position) == BUFFER_UB) {
        aicore_check_hooks()->fetches(to, from, bursts.length, core->caller);
        return;
    }
    for (; bursts.count--; from += bursts.from_pitch, to += bursts.to_pitch) {
        dma_observe(core, operands->from, from, bursts.length, AICPU_DMA_READ);
        if (operands->widens)
            convert_to_float((float *)to, from, AICORE_DTYPE_HALF, bursts.length / 2);
        else
            dma_store(core, operands->to, to, from, bursts.length, core->atomic,
                      core->atomic_dtype);
    }
}
