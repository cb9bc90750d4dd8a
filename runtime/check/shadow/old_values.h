/* old_values.h: what memory held before the latest writes that are small enough to set a flag. */
#ifndef AICPU_CHECK_SHADOW_OLD_VALUES_H
#define AICPU_CHECK_SHADOW_OLD_VALUES_H

#include "check/base/base.h"

#define CHECK_MAX_FLAG_WRITE 64

/* Before this thread writes the range. Larger ones are ignored. Takes the lock itself. */
void check_old_values_save(uintptr_t address, size_t size);

/* For a write of which this thread has the old bytes: those whose bit is set in `mask`. This and
 * the next need the lock. */
void check_old_values_add(uintptr_t address, const void *bytes, size_t size, uint64_t mask);

/* `value` is what this thread has read from the range. Takes out of it each write that is not
 * ordered before that read, and returns whether it knew of any. */
bool check_old_values_restore(void *value, uintptr_t address, size_t size);

#endif
