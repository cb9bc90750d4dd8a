/* clearing.h: notices when several cores store zeros in the same small part of global memory.
 *
 * The vendor's manual has every core clear the whole workspace of the software SyncAll, with
 * nothing to order those stores. Their order cannot matter, so they must not count as a race. The
 * checker sees only the first, which still races with any other kind of access.
 */
#ifndef AICPU_AICORE_ISSUE_CLEARING_H
#define AICPU_AICORE_ISSUE_CLEARING_H

#include "aicore/issue/instruction.h"

/* Whether this is such a store, and another core has already made it. The instruction's operands
 * must have passed bounds_check(). */
bool clearing_is_repeated(const struct aicore *core, const struct instruction *instruction);

#endif
