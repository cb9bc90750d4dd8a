#include "aicore/issue/ownership.h"

#include "aicore/issue/running_products.h"
#include "aicore/issue/withheld.h"
#include "aicore/memory/lifetime.h"

static void check_operand(struct aicore *core, const struct footprint *operand, enum pipe pipe,
                          enum timing timing)
{
    if (operand->view->allocation)
        lifetime_check(core, operand->view, operand->role, footprint_writes(operand));
    if (core->running_accesses && timing != TIMING_MATMUL)
        running_products_check(core, operand);
    if (core->collected_accesses && operand->buffer == BUFFER_GM)
        withheld_check(core, timing == TIMING_MATMUL ? PIPE_S : pipe, operand);
}

/* A barrier's operands are the workspaces through which cores signal to each other. */
void ownership_check(struct aicore *core, const struct instruction *instruction)
{
    for (size_t i = 0; instruction->timing != TIMING_BARRIER && i < instruction->operand_count;
         i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (!operand->run)
            continue;
        check_operand(core, operand, instruction->pipe, instruction->timing);
        if (operand->buffer == BUFFER_GM && instruction->timing == TIMING_QUEUED)
            withheld_note(core, instruction->pipe, operand);
    }
    if (instruction->timing == TIMING_MATMUL && core->unit == UNIT_CUBE)
        withheld_publish_all(core);
    else if (instruction->timing == TIMING_MATMUL)
        running_products_add(core, instruction);
}

void ownership_check_scalar(struct aicore *core, const void *address, size_t size, bool is_write)
{
    if (!core->running_accesses && !core->collected_accesses)
        return;
    const struct aicore_tensor_view view = { (uintptr_t)address, .position = AICORE_POSITION_GM };
    const struct footprint element = { "the element",
                                       &view,
                                       is_write ? ACCESS_WRITE : ACCESS_READ,
                                       .run = size,
                                       .buffer = BUFFER_GM,
                                       .data = (char *)address };
    check_operand(core, &element, PIPE_S, TIMING_QUEUED);
}
