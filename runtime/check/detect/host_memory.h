/* host_memory.h: finds a kernel's use of the host's memory, which it could not reach on the
 * device. */
#ifndef AICPU_CHECK_DETECT_HOST_MEMORY_H
#define AICPU_CHECK_DETECT_HOST_MEMORY_H

#include "check/order/access_record.h"

/* For a kernel's access to memory that is not tracked. Reports it, unless the memory is the
 * kernel's own. Takes the lock itself. */
void check_host_memory_access(const struct check_access *access);

/* Stores the bounds of the calling thread's stack in check_self, at the first call. */
void check_find_stack(void);

#endif
