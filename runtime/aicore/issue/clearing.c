#include "aicore/issue/clearing.h"

#include <stdlib.h>

/* A workspace takes a data block for each core, and programs round that up. */
#define MAX_WORKSPACE_BYTES 4096

#define MAX_CLEARINGS 256

/* The launch's lock guards these. */
struct clearings {
    size_t count;
    struct clearing {
        const char *start, *end;
        uint32_t run;
    } list[MAX_CLEARINGS];
};

static bool holds_only_zeros(const struct footprint *source)
{
    const struct extent extent = footprint_extent(source);
    for (int64_t i = extent.start; i < extent.end; i++)
        if (source->data[i])
            return false;
    return true;
}

/* Returns the destination if the instruction is a plain copy of zeros from UB to global memory. */
static const struct footprint *cleared_operand(const struct instruction *instruction)
{
    const struct footprint *to = NULL;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (!operand->run)
            continue;
        if (!to && operand->buffer == BUFFER_GM && operand->access == ACCESS_WRITE)
            to = operand;
        else if (operand->buffer != BUFFER_UB || !holds_only_zeros(operand))
            return NULL;
    }
    return to;
}

/* Returns the run of the first core that cleared these bytes. */
static uint32_t note(struct aicore_launch *launch, struct clearing clearing)
{
    if (!launch->clearings && !(launch->clearings = calloc(1, sizeof *launch->clearings)))
        return clearing.run;
    struct clearings *known = launch->clearings;
    for (size_t i = 0; i < known->count; i++)
        if (known->list[i].start == clearing.start && known->list[i].end == clearing.end)
            return known->list[i].run;
    if (known->count < MAX_CLEARINGS)
        known->list[known->count++] = clearing;
    return clearing.run;
}

bool clearing_is_repeated(const struct aicore *core, const struct instruction *instruction)
{
    const struct footprint *to =
        instruction->pipe == PIPE_MTE3 ? cleared_operand(instruction) : NULL;
    if (!to)
        return false;
    struct aicore_launch *launch = core->launch;
    const struct extent extent = footprint_extent(to);
    const int64_t size = extent.end - extent.start;
    if (size < (int64_t)launch->groups * DATA_BLOCK_BYTES || size > MAX_WORKSPACE_BYTES)
        return false;
    launch_lock(launch);
    const uint32_t first = note(
        launch, (struct clearing){ to->data + extent.start, to->data + extent.end, core->run });
    launch_unlock(launch);
    return first != core->run;
}
