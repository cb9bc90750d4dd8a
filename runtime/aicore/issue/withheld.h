/* withheld.h: under the checker, finds an access that relies on a cross-core flag which does not
 * cover it.
 *
 * A flag goes out when one pipe has finished its work. What the core's other pipes are doing in
 * global memory is *withheld*: it may still be under way when the waiting core goes on. The
 * checker's search for races takes a core as one actor, and so counts all of it as done.
 *
 * So each core keeps its latest accesses, and lists those that a flag withholds, with the epochs of
 * the core between which that holds. A core that waits takes from all lists the accesses of whose
 * core it has seen just such an epoch, and compares its own with them. Since the checker's clocks
 * carry the epochs, this also holds through a third core, and any later order ends it.
 */
#ifndef AICPU_AICORE_ISSUE_WITHHELD_H
#define AICPU_AICORE_ISSUE_WITHHELD_H

#include "aicore/issue/instruction.h"

/* For an operand in global memory, once the instruction has its tick. */
void withheld_note(struct aicore *core, enum pipe pipe, const struct footprint *operand);

/* For a Matmul call on a cube core, which orders the pipes with flags that the clocks do not see.
 */
void withheld_publish_all(struct aicore *core);

/* Releases the key to other cores, for a flag that is set on this pipe. */
void withheld_release(struct aicore *core, enum pipe pipe, uintptr_t key);

/* After the core has acquired a flag. */
void withheld_collect(struct aicore *core);

/* For any access of the core to global memory. */
void withheld_check(struct aicore *core, enum pipe pipe, const struct footprint *operand);

void withheld_free(struct aicore_launch *launch);

#endif
