/* tpipe.h: what other modules ask of the core's TPipe. */
#ifndef AICPU_AICORE_MEMORY_TPIPE_H
#define AICPU_AICORE_MEMORY_TPIPE_H

#include "aicore/state/aicore.h"

/* All of the position's buffer that the TPipe has not given out. */
struct aicore_tensor_view tpipe_unused(const struct aicore *core, enum aicore_position position);

#endif
