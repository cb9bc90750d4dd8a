/* tensor.h: the rules for a part of local memory that a kernel claims. */
#ifndef AICPU_AICORE_MEMORY_TENSOR_H
#define AICPU_AICORE_MEMORY_TENSOR_H

#include "aicore/memory/buffers.h"

/* The position's buffer. It fails the task if that is global memory. */
enum aicore_buffer local_buffer_of(enum aicore_position position);

/* For the calls that document that their memory must fit in its buffer. */
struct aicore_tensor_view local_view(const struct aicore *core, enum aicore_position position,
                                     uint64_t address, uint64_t size);

/* For the other calls. The device does not mind a claim that does not fit, so that only warns. */
void check_claim(const struct aicore *core, enum aicore_buffer buffer, uint64_t address,
                 uint64_t size);

#endif
