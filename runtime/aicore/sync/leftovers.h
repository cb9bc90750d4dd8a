/* leftovers.h: under the checker, finds state that a core leaves behind for the next kernel. Here
 * each core starts afresh, but the device keeps its flags and its registers. */
#ifndef AICPU_AICORE_SYNC_LEFTOVERS_H
#define AICPU_AICORE_SYNC_LEFTOVERS_H

#include "aicore/state/aicore.h"

/* For a core that returns from the kernel. */
void leftovers_report(const struct aicore *core);

#endif
