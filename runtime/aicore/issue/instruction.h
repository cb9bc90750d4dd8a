/* instruction.h: the one path that every call takes before it touches a tensor's memory.
 *
 * A call describes itself, issues that description, and only then does its work:
 *
 *     struct footprint operands[] = {
 *         { "the destination", to, ACCESS_WRITE, IN(UB), .bits = 32, .run = count },
 *         { "the source", from, ACCESS_READ, IN(GM), .bits = 32, .run = count },
 *     };
 *     if (aicore_issue(core, &(struct instruction){ PIPE_MTE2, UNIT_VECTOR, FLOW_BY_GROUP,
 *                                                   OPERANDS(operands) }))
 *         memcpy(operands[0].data, operands[1].data, 4 * count);
 *
 * So the rules for operands are in one place, and the checker sees every access. A call that does
 * several things, one after the other, issues an instruction for each.
 *
 * Unless the core is observed, a vector call that is plainly right skips this path. See
 * vector/rows.h.
 */
#ifndef AICPU_AICORE_ISSUE_INSTRUCTION_H
#define AICPU_AICORE_ISSUE_INSTRUCTION_H

#include "aicore/issue/footprint.h"

/* When the device runs an instruction. */
enum timing {
    TIMING_QUEUED, /* whenever its pipe comes to it, so the kernel must order it with other work */
    /* After all earlier work of its pipe has finished, and before later work of that pipe starts.
     * With PIPE_ALL, that holds for every pipe. A plain barrier has no operands. */
    TIMING_BARRIER,
    /* A Matmul object does it with flags of its own, and in a mixed kernel on the cube core. So its
     * pipe only tells the direction of the copy, and is not a pipe of the core that calls. */
    TIMING_MATMUL,
};

/* Which of the elements that an instruction reads go into each element that it writes. */
enum flow {
    FLOW_UNKNOWN, /* the results count as defined */
    /* Cut each footprint, in its own order, into groups of `group` elements. Group n of each
     * result is computed from group n of each source. Groups of 1 describe a copy, or arithmetic
     * lane by lane. A reduction has large groups in its source, and a broadcast in its result. */
    FLOW_BY_GROUP,
    /* There are four operands: the result, two sources, and a selector whose elements are bits.
     * Element n of the result is element n of the first source if bit n is 1, and otherwise of the
     * second. A scalar as the second source has an empty footprint. A selector that is a register
     * has no view, and is not counted in operand_count, but its `data` has the bits. */
    FLOW_SELECT,
    /* There are three operands: the result and two sources. Element n of the result has one half
     * from element n of each source. */
    FLOW_INTO_HALVES,
};

/* An instruction reads its sources before it writes. If two results overlap, the later one holds.
 */
struct instruction {
    enum pipe pipe;
    enum aicore_unit unit; /* the kind of core that runs it; 0 for either */
    enum flow flow;
    struct footprint *operands;
    size_t operand_count;

    /* The unitFlag of a Mmad or a Fixpipe: 0, 2 or 3. If both have one, the hardware orders their
     * accesses to L0C, in both directions. */
    uint8_t unit_flag;
    /* The hardware orders a Mmad before the next one on the same part of L0C, unless it is small.
     * After a small one the kernel needs PipeBarrier<PIPE_M>. */
    bool is_small_mmad;

    enum timing timing;

    /* For an operation of elementwise.def, whose result may not depend on every source. */
    const struct elementwise_job *arithmetic;
};

#define OPERANDS(array) .operands = (array), sizeof(array) / sizeof *(array)

/* Returns false, and does nothing, if the instruction is for the other kind of core. Otherwise it
 * checks each operand's buffer, alignment and bounds, sets its `data`, and tells the checker. */
bool aicore_issue(struct aicore *core, const struct instruction *instruction);

/* Whether aicore_issue() does more than to check units and bounds. Whatever else comes to depend on
 * seeing each instruction must be added here, or vector/rows.h hides calls from it. */
static inline bool aicore_is_observed(const struct aicore *core)
{
    return core->watched_accesses || core->tracer || aicore_check_hooks();
}

#endif
