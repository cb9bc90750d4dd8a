/* leftovers.h: under the checker, finds state that a core leaves behind for the next kernel. Here
 * each core starts afresh, but the device keeps its flags and its registers. */
#ifndef AICPU_AICORE_SYNC_LEFTOVERS_H
#define AICPU_AICORE_SYNC_LEFTOVERS_H

#include "aicore/state/aicore.h"

/* Remembers where the running call sets the flag. */
void leftovers_note_flag(struct aicore *core, unsigned event, unsigned id);

/* For a core that returns from the kernel. */
void leftovers_report(struct aicore *core);

#endif
