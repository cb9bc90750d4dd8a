/* stack_reserve.h: extra stack for a kernel that overflows its own while it may hold a lock. The
 * reserve is the upper half of the worker's stack guard. */
#ifndef AICPU_CORE_FAULT_STACK_RESERVE_H
#define AICPU_CORE_FAULT_STACK_RESERVE_H

#include <stdbool.h>

/* On each worker, before its first kernel. */
void aicpu_stack_reserve_prepare(void);

/* For SIGSEGV's handler. Makes the reserve usable if the fault was in it, and returns whether it
 * did. */
bool aicpu_stack_reserve_open(const void *fault_address);

/* Turns an open reserve back into a guard. */
void aicpu_stack_reserve_close(void);

#endif
