/* ownership.h: under the checker, tests whether memory is the core's to use at this time. It is not
 * if it is a freed tensor, a matrix of a running product, or something that a flag has withheld. */
#ifndef AICPU_AICORE_ISSUE_OWNERSHIP_H
#define AICPU_AICORE_ISSUE_OWNERSHIP_H

#include "aicore/issue/instruction.h"

/* For each instruction, once it has its tick. */
void ownership_check(struct aicore *core, const struct instruction *instruction);

/* For a scalar access to global memory, which is no instruction. */
void ownership_check_scalar(struct aicore *core, const void *address, size_t size, bool is_write);

#endif
