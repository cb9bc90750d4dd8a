/* bounds.h: checks a call's operand before the call touches its memory. */
#ifndef AICPU_AICORE_MEMORY_BOUNDS_H
#define AICPU_AICORE_MEMORY_BOUNDS_H

#include "aicore/memory/buffers.h"

/* Returns the start of the tensor. It fails the task unless the tensor is aligned and has `size`
 * bytes. `role` names the operand in the message, as in "the source". */
char *tensor_require(struct aicore *core, const struct aicore_tensor_view *view, const char *role,
                     size_t size, size_t alignment);

/* The same, for a tensor that must also be in the given buffer. */
char *tensor_require_in(struct aicore *core, const struct aicore_tensor_view *view,
                        enum aicore_buffer buffer, const char *role, size_t size, size_t alignment);

#endif
