/* flow.h: follows undefined data through a core's instructions, and reports where it matters.
 *
 * Right kernels compute on padding all the time, so that draws nothing. A byte only carries its
 * cause (core/undefined_hooks.h) to the results that depend on it. Wherever a rule is not exact, it
 * takes the result for defined. Call these functions only under the checker.
 */
#ifndef AICPU_AICORE_UNDEFINED_FLOW_H
#define AICPU_AICORE_UNDEFINED_FLOW_H

#include "aicore/issue/instruction.h"

/* For an instruction that has yet to do its work, and whose accesses to global memory the checker
 * has seen. */
void undefined_follow(struct aicore *core, const struct instruction *instruction);

/* Reports if any of these indices is undefined. undefined_follow() does so too, but a call may fail
 * on such an index before it is issued. */
void undefined_check_index(struct aicore *core, const struct footprint *indices);

/* The cause of the operand's first element that is undefined, or 0. */
aicpu_cause undefined_find(struct aicore *core, const struct footprint *operand);

/* Reports that the scalar unit reads a register with this cause, unless that is 0. */
void undefined_check_register(const struct aicore *core, aicpu_cause cause);

#endif
