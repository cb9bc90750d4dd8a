/* element.h: the scalar unit's accesses through references and pointers, under the checker. */
#ifndef AICPU_AICORE_SCALAR_ELEMENT_H
#define AICPU_AICORE_SCALAR_ELEMENT_H

#include "aicore/state/aicore.h"

/* Asks the checker to tell of each such access that the core makes from now on. */
void element_follow_pointers(const struct aicore *core);

/* Under the checker, for a scalar access to global memory, which is no instruction. */
void element_check_global(struct aicore *core, const void *address, size_t size, bool is_write,
                          bool is_through_tensor);

#endif
