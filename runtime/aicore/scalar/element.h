/* element.h: the scalar unit's accesses through references and pointers, under the checker. */
#ifndef AICPU_AICORE_SCALAR_ELEMENT_H
#define AICPU_AICORE_SCALAR_ELEMENT_H

#include "aicore/state/aicore.h"

/* Asks the checker to tell of each such access that the core makes from now on. */
void element_follow_pointers(const struct aicore *core);

#endif
