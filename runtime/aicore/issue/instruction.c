#include "aicore/issue/instruction.h"

#include "aicore/issue/bounds.h"
#include "aicore/issue/bursts.h"
#include "aicore/issue/clearing.h"
#include "aicore/issue/ownership.h"
#include "aicore/issue/shared_product.h"
#include "aicore/issue/trace.h"
#include "aicore/issue/watch.h"

static void observe_bursts(const struct footprint *footprint, const struct aicpu_bursts *bursts,
                           void *context)
{
    const struct aicore *core = context;
    const enum aicpu_transfer kind = footprint->access == ACCESS_UPDATE ? AICPU_DMA_UPDATE
                                     : footprint_writes(footprint)      ? AICPU_DMA_WRITE
                                                                        : AICPU_DMA_READ;
    aicore_check_hooks()->transfers(bursts, kind, core->caller);
}

static void observe_global(struct aicore *core, const struct instruction *instruction)
{
    if (clearing_is_repeated(core, instruction))
        return;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (operand->run && operand->buffer == BUFFER_GM && !operand->may_poll)
            footprint_walk_bursts(operand, observe_bursts, core);
    }
}

static void observe(struct aicore *core, const struct instruction *instruction)
{
    /* Matmul orders the copies of its callbacks as it does its own. */
    struct instruction as_matmul;
    if (core->is_in_callback && instruction->timing == TIMING_QUEUED) {
        as_matmul = *instruction;
        as_matmul.timing = TIMING_MATMUL;
        instruction = &as_matmul;
    }
    core->check_hazards(core, instruction);
    ownership_check(core, instruction);
    if (instruction->timing == TIMING_MATMUL)
        shared_product_observe(core, instruction, observe_global);
    else
        observe_global(core, instruction);
}

bool aicore_issue(struct aicore *core, const struct instruction *instruction)
{
    if (instruction->unit && core->unit != instruction->unit &&
        !aicore_has_unit(core, instruction->unit))
        return false;
    for (size_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].run && !bounds_check_quickly(core, &instruction->operands[i]))
            bounds_check(core, &instruction->operands[i]);
    if (core->watched_accesses)
        watch_check(core, instruction);
    if (core->tracer)
        trace_instruction(core, instruction);
    if (aicore_check_hooks()) {
        observe(core, instruction);
        core->follow_undefined(core, instruction);
    }
    return true;
}
