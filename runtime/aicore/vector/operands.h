/* operands.h: the rules that every call of the vector unit has for its operands. */
#ifndef AICPU_AICORE_VECTOR_OPERANDS_H
#define AICPU_AICORE_VECTOR_OPERANDS_H

#include "aicore/memory/bounds.h"

/* The vector unit processes this many bytes of an operand in one step, which is called a repeat. */
#define REPEAT_BYTES 256

/* False if the count is 0, or if this is the cube core of a mixed kernel. */
bool vector_has_work(const struct aicore *core, int64_t count);

/* Returns the start of an operand of `size` bytes, which must be in UB and aligned to a block. */
char *vector_require_operand(struct aicore *core, const struct aicore_tensor_view *view,
                             const char *role, size_t size);

/* The same for a source. The destination `to` may start where the source does. It must not start
 * further inside, because it would overwrite elements that have not been read yet. */
const char *vector_require_source(struct aicore *core, const struct aicore_tensor_view *view,
                                  const char *role, size_t size, const char *to);

#endif
