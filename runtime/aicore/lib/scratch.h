/* scratch.h: how a high-level call leaves its scratch, and a source that it may reuse, undefined.
 *
 * aicpu computes in the host's memory. The device does not, so a kernel must not keep anything in
 * those places. A call puts them last among the operands of its one instruction:
 *
 *     struct footprint operands[] = { to, from, scratch_footprint(core, &call->scratch, bytes),
 *                                     scratch_in_source(&call->scratch, &from) };
 *     const struct instruction instruction = { PIPE_V, UNIT_VECTOR, FLOW_BY_GROUP,
 *                                              OPERANDS(operands) };
 *     if (scratch_issue(core, &instruction)) {
 *         compute(operands[0].data, operands[1].data);
 *         scratch_spoil(&instruction);
 *     }
 */
#ifndef AICPU_AICORE_LIB_SCRATCH_H
#define AICPU_AICORE_LIB_SCRATCH_H

#include <aicpu/aicore/lib/scratch_abi.h>

#include "aicore/issue/instruction.h"

/* The first `bytes` of the scratch, or all of it if it is smaller. Pass only what the device is
 * sure to use, such as the size of the source: it leaves the rest of a large scratch alone, and
 * kernels may keep values there. With 0 the footprint is empty. Otherwise, a call with no scratch
 * argument fails if the TPipe has no memory left. */
struct footprint scratch_footprint(struct aicore *core, const struct aicore_scratch *scratch,
                                   size_t bytes);

/* The source once more, as a result with undefined values. It is empty without isReuseSource. */
struct footprint scratch_in_source(const struct aicore_scratch *scratch,
                                   const struct footprint *source);

/* As aicore_issue(), and it leaves the mask register as a call with a count does. It first empties
 * a reused source that overlaps a result, and a scratch that overlaps any operand. The second also
 * draws a warning, so a call whose page allows that overlap must pass 0 bytes when there is one. */
bool scratch_issue(struct aicore *core, const struct instruction *instruction);

/* Fills those two kinds of operand as fresh memory is filled. Call it after the work. */
void scratch_spoil(const struct instruction *instruction);

/* Whether two operands in UB have a byte in common, counting any gaps inside each. */
bool operands_overlap(const struct footprint *a, const struct footprint *b);

#endif
