#include "aicore/lib/shapes/moves.h"

#include "aicore/lib/shapes/matrix.h"
#include "aicore/lib/shapes/repeat.h"
#include "aicore/memory/buffers.h"

struct moves moves_begin(struct aicore *core, size_t count, size_t run)
{
    uint32_t *offsets = scratch_array(core, SCRATCH_OFFSETS, 2 * count);
    return (struct moves){ .count = count, .run = run, .to = offsets, .from = offsets + count };
}

static struct footprint at_offsets(struct footprint run, const uint32_t *offsets, size_t count)
{
    run.offsets = offsets;
    run.loops[0].count = count;
    return run;
}

/* A caller that gives a constant size gets a loop of its own. */
static inline __attribute__((always_inline)) void copy_runs(char *to, const char *from,
                                                            const struct moves *moves, size_t size)
{
    for (size_t i = 0; i < moves->count; i++)
        memcpy(to + moves->to[i], from + moves->from[i], size);
}

void moves_apply(struct aicore *core, const struct aicore_move_call *call,
                 const struct moves *moves)
{
    const size_t bits = dtype_bits(call->dtype), run_bytes = moves->run * bits / 8;
    const size_t padded = moves->to_size > moves->count * moves->run ? moves->to_size : 0;
    /* The padding is the whole destination, and the moves then replace most of it. */
    struct footprint operands[] = {
        array_footprint("the padding of the destination", call->to,
                        moves->padding ? ACCESS_WRITE_CONSTANT : ACCESS_WRITE_UNDEFINED, bits,
                        padded),
        at_offsets(array_footprint("the destination", call->to, ACCESS_WRITE, bits, moves->run),
                   moves->to, moves->count),
        at_offsets(array_footprint("the source", call->from, ACCESS_READ, bits, moves->run),
                   moves->from, moves->count),
        scratch_footprint(core, &call->scratch, moves->needs_scratch ? DATA_BLOCK_BYTES : 0),
    };
    if (moves->forbids_overlap)
        warn_if_overlapping(RISK_WRONG_RESULT, &operands[1], &operands[2]);
    const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
                                             OPERANDS(operands) };
    scratch_issue(core, &instruction);
    const size_t from_bytes = (size_t)footprint_outline(&operands[2]).end;
    char *to = operands[1].data, *from = scratch_array(core, SCRATCH_STAGED, from_bytes / 4 + 1);
    memcpy(from, operands[2].data, from_bytes);
    if (padded && moves->padding)
        repeat_pattern(to, moves->padding, bits / 8, padded);
    else if (padded)
        fill_as_fresh(to, padded * bits / 8);
    if (run_bytes == 2)
        copy_runs(to, from, moves, 2);
    else if (run_bytes == 4)
        copy_runs(to, from, moves, 4);
    else
        copy_runs(to, from, moves, run_bytes);
    scratch_spoil(&instruction);
}
