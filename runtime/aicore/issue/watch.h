/* watch.h: CheckLocalMemoryIA, which makes chosen accesses to a range of UB fail the task. */
#ifndef AICPU_AICORE_ISSUE_WATCH_H
#define AICPU_AICORE_ISSUE_WATCH_H

#include "aicore/issue/instruction.h"

/* Both take operands that have passed bounds_check(). Call them only if core->watched_accesses is
 * not 0. While it is not, the header must be kept from making scalar accesses inline. */
void watch_check(const struct aicore *core, const struct instruction *instruction);
void watch_check_element(const struct aicore *core, const struct footprint *element);

#endif
