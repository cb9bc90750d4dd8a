/* host_memory.h: whose memory it is, when a kernel reaches outside the arena. */
#ifndef AICPU_CHECK_DETECT_HOST_MEMORY_H
#define AICPU_CHECK_DETECT_HOST_MEMORY_H

#include "check/order/access_record.h"

/* Reports the access unless it is to the kernel's own. Takes the lock itself. */
void check_host_memory_access(const struct check_access *access);

/* Finds the calling worker's stack, once. */
void check_find_stack(void);

#endif
