/* arithmetic.h: the cases in which a lane's result does not depend on a source that is undefined,
 * such as an And with zeros. Right kernels use them to get rid of padding. */
#ifndef AICPU_AICORE_UNDEFINED_ARITHMETIC_H
#define AICPU_AICORE_UNDEFINED_ARITHMETIC_H

#include "aicore/issue/instruction.h"
#include "aicore/undefined/operand.h"

/* Clears those causes of the instruction's source that do not reach the result, and moves the ones
 * that a shift moves. The instruction must have its `arithmetic`. */
void arithmetic_filter(struct aicore *core, const struct instruction *instruction,
                       const struct footprint *source, struct causes causes);

#endif
