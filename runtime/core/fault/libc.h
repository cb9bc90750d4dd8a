/* libc.h: how to end a kernel that is inside the C library.
 *
 * The library may hold one of its locks, such as malloc's, and a jump out of it would leave that
 * held for good. So the call is allowed to finish, and its return address is replaced.
 */
#ifndef AICPU_CORE_FAULT_LIBC_H
#define AICPU_CORE_FAULT_LIBC_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

/* Addresses of machine code. */
struct aicpu_code {
    uintptr_t start;
    uintptr_t size;
};

#define AICPU_ALL_CODE ((struct aicpu_code){ 0, UINTPTR_MAX })

static inline bool aicpu_code_holds(struct aicpu_code code, uintptr_t address)
{
    return address - code.start < code.size;
}

/* The code of the program or shared library that holds this address; empty if none does. */
struct aicpu_code aicpu_code_around(uintptr_t address);

/* Signal handlers may call these two. */
bool aicpu_libc_holds(uintptr_t address);

/* Makes the interrupted thread go to `target` when it would return to `address`. The search covers
 * its stack below `stack_end`. Returns whether it found that return. */
bool aicpu_divert_return(ucontext_t *machine, const void *stack_end, uintptr_t address,
                         void (*target)(void));

/* After a fault, which cannot wait for a return: unlocks stdout and stderr if this thread has them
 * locked. */
void aicpu_libc_unlock_output(void);

#endif
