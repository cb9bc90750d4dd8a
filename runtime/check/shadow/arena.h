/* arena.h: hands out the addresses of device memory, pinned memory and kernel arguments.
 *
 * The arena is one large reservation. It has a size class for each power of two, which is cut into
 * slots of that size, so arithmetic on an address finds its allocation. An allocation takes at most
 * the middle half of its slot. The rest is its red zone, where any access is an error.
 *
 * Everything here needs the lock.
 */
#ifndef AICPU_CHECK_SHADOW_ARENA_H
#define AICPU_CHECK_SHADOW_ARENA_H

#include "check/shadow/allocation.h"

/* Returns the allocation of a free slot that can hold `room` bytes, with only its `start` set.
 * Returns NULL if there is no such slot. */
struct check_allocation *check_arena_take(size_t room);

/* The allocation, live or freed, whose slot holds this address of the arena; or NULL. */
struct check_allocation *check_arena_find(uintptr_t address);

/* Whether `other` lies in the same slot as this address of the arena. It needs no lock. */
bool check_arena_share_slot(uintptr_t address, uintptr_t other);

/* Puts a freed allocation into quarantine. Its slot is reused only after many later ones have been
 * freed too, so that a use after free is still recognised. */
void check_arena_retire(struct check_allocation *allocation);

/* For the garbage collector: marks the epoch of each free that a report could still show. */
void check_arena_mark(void);

#endif
