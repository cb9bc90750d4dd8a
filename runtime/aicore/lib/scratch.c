#include "aicore/lib/scratch.h"

#include "aicore/memory/buffers.h"
#include "aicore/memory/tpipe.h"
#include "aicore/numeric/integer.h"
#include "aicore/state/warning.h"

/* The addresses of these tell the footprints that this file makes from all others. */
static const char scratch_role[] = "sharedTmpBuffer";
static const char reused_role[] = "the reused source";

/* A footprint only points to its view. A call ends before its thread runs another one. */
static _Thread_local struct aicore_tensor_view free_memory;

struct footprint scratch_footprint(struct aicore *core, const struct aicore_scratch *scratch,
                                   size_t bytes)
{
    struct footprint footprint;
    footprint_in_ub(&footprint, scratch_role, scratch->view, ACCESS_WRITE_UNDEFINED, 8,
                    min_size(bytes, scratch->bytes));
    /* With no TPipe, the kernel places its tensors itself, and we cannot tell what is free. */
    if (scratch->view || !bytes || !core->tpipe.owner || !aicore_has_unit(core, UNIT_VECTOR))
        return footprint;
    free_memory = tpipe_unused(core, AICORE_POSITION_VECCALC);
    AICORE_REQUIRE(free_memory.bytes_left > 0,
                   "it needs scratch space, and the TPipe has given out all of UB; pass a "
                   "sharedTmpBuffer, or leave some of UB free");
    footprint.view = &free_memory;
    footprint.run = min_size(bytes, (size_t)free_memory.bytes_left);
    return footprint;
}

struct footprint scratch_in_source(const struct aicore_scratch *scratch,
                                   const struct footprint *source)
{
    struct footprint footprint = *source;
    footprint.role = reused_role;
    footprint.access = ACCESS_WRITE_UNDEFINED;
    footprint.run = scratch->reuses_source ? source->run : 0;
    return footprint;
}

bool operands_overlap(const struct footprint *a, const struct footprint *b)
{
    if (!a->run || !b->run || !view_has_memory(a->view) || !view_has_memory(b->view) ||
        buffer_of(a->view->position) != buffer_of(b->view->position))
        return false;
    const struct extent first = footprint_outline(a), second = footprint_outline(b);
    const int64_t distance = (int64_t)(b->view->address - a->view->address);
    return first.start < distance + second.end && distance + second.start < first.end;
}

static bool is_scratch(const struct footprint *operand)
{
    return operand->role == scratch_role || operand->role == reused_role;
}

static void spare_operand(struct footprint *scratch, const struct footprint *operand)
{
    if (is_scratch(operand) || (scratch->role == reused_role && !footprint_writes(operand)) ||
        !operands_overlap(scratch, operand))
        return;
    scratch->run = 0;
    if (scratch->view == &free_memory)
        aicore_warn(RISK_WRONG_RESULT,
                    "it takes its scratch space from the TPipe's free memory, and %s lies there; "
                    "pass a sharedTmpBuffer",
                    operand->role);
    else if (scratch->role == scratch_role)
        aicore_warn(RISK_WRONG_RESULT,
                    "sharedTmpBuffer overlaps %s; give the call scratch space of its own",
                    operand->role);
}

bool scratch_issue(struct aicore *core, const struct instruction *instruction)
{
    if (!aicore_has_unit(core, UNIT_VECTOR))
        return false;
    struct footprint *operands = instruction->operands;
    for (size_t i = 0; i < instruction->operand_count; i++)
        for (size_t j = 0; is_scratch(&operands[i]) && j < instruction->operand_count; j++)
            spare_operand(&operands[i], &operands[j]);
    core->mask = DEFAULT_MASK;
    return aicore_issue(core, instruction);
}

static void spoil_span(const struct footprint *operand, struct span span, void *context)
{
    (void)context;
    const struct extent extent = span_extent(operand, span);
    fill_as_fresh(operand->data + extent.start, (size_t)(extent.end - extent.start));
}

void scratch_spoil(const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        /* Free memory is nearly always still fresh, so filling it would only cost time. */
        if (is_scratch(operand) && operand->run && operand->view != &free_memory)
            footprint_walk(operand, spoil_span, NULL);
    }
}
