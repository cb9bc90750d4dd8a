/* overdraft.h: a stack that overflows inside the C library may hold one of its locks, such as
 * malloc's. The kernel is lent part of the guard, and is ended once it has left the library. */
#ifndef AICPU_CORE_OVERDRAFT_H
#define AICPU_CORE_OVERDRAFT_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* On each worker, before its first kernel. */
void aicpu_overdraft_prepare(void);

/* For SIGSEGV's handler. Returns whether the interrupted code is to go on. */
bool aicpu_overdraft_defers(const siginfo_t *info, uintptr_t program_counter);

/* After a run. Returns whether it had borrowed any stack. */
bool aicpu_overdraft_settle(void);

#endif
