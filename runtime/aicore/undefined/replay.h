/* replay.h: follows undefined data through a call that only moves bytes, but in an order that its
 * footprints do not give. The call's own code moves the causes, one byte of each at a time. */
#ifndef AICPU_AICORE_UNDEFINED_REPLAY_H
#define AICPU_AICORE_UNDEFINED_REPLAY_H

#include "aicore/issue/footprint.h"

/* Moves what the call moves. The pointers stand for address 0 of the two buffers. Anything that the
 * call adds as padding must be zeros. */
typedef void byte_mover(char *to, const char *from, const void *context);

/* Call it after issuing an instruction with FLOW_UNKNOWN. The sources are all in one local buffer,
 * and the destination is in another. It does nothing without the checker. */
void undefined_replay(struct aicore *core, const struct footprint *to,
                      const struct footprint *sources, size_t count, byte_mover *move,
                      const void *context);

#endif
