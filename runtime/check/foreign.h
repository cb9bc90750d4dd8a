/* foreign.h: whose memory it is, when a kernel reaches outside the arena. */
#ifndef AICPU_CHECK_FOREIGN_H
#define AICPU_CHECK_FOREIGN_H

#include "check/use.h"

/* Reports the access unless it is to the kernel's own. Takes the lock itself. */
void check_foreign(const struct check_access *access);

/* Finds the calling worker's stack, once. */
void check_find_stack(void);

#endif
