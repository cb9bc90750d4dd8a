/* release.h: checks a free, or the end of a registration. Either one races with every access
 * that is not ordered before it. Everything here needs the lock. */
#ifndef AICPU_CHECK_DETECT_RELEASE_H
#define AICPU_CHECK_DETECT_RELEASE_H

#include "check/shadow/allocation.h"

/* Later accesses find the allocation freed. */
void check_allocation_free(struct check_allocation *allocation, struct check_access_record record);

void check_allocation_unregister(uintptr_t start, size_t size, struct check_access_record record);

#endif
