/* old_values.h: remembers what memory held before each recent write that is small enough to be
 * setting a flag. detect/poll.h explains why a read is sometimes given the old value. */
#ifndef AICPU_CHECK_SHADOW_OLD_VALUES_H
#define AICPU_CHECK_SHADOW_OLD_VALUES_H

#include "check/base/base.h"

#define CHECK_MAX_FLAG_WRITE 64

/* Call this before this thread writes the range. It ignores large ranges. Takes the lock itself. */
void check_old_values_save(uintptr_t address, size_t size);

/* The same, when the caller supplies the old bytes. `mask` has a bit for each byte that is written.
 * Needs the lock. */
void check_old_values_add(uintptr_t address, const void *bytes, size_t size, uint64_t mask);

/* `value` is what this thread has just read from the range. Undoes in it each remembered write that
 * does not happen before the read, and returns whether there was any. Needs the lock. */
bool check_old_values_restore(void *value, uintptr_t address, size_t size);

#endif
