/* claims.h: remembers which parts of local memory a TPipe, a pool or an allocator has handed
 * out. */
#ifndef AICPU_AICORE_MEMORY_CLAIMS_H
#define AICPU_AICORE_MEMORY_CLAIMS_H

#include "aicore/state/aicore.h"

/* The new claim replaces any that it overlaps. If there is no room for it, it is not recorded. */
void claims_add(struct claims *claims, enum aicore_buffer buffer, uint64_t address, uint64_t size);

/* Forgets each claim that has one of these bytes. */
void claims_remove(struct claims *claims, enum aicore_buffer buffer, uint64_t address,
                   uint64_t size);

/* Returns a claim, other than `except`, that has a byte from `start` up to `end`; or else NULL. */
const struct claim *claims_find(const struct claims *claims, enum aicore_buffer buffer,
                                int64_t start, int64_t end, const struct claim *except);

#endif
