#include "core/fault/stack_reserve.h"

#include <pthread.h>
#include <sys/mman.h>

#include "core/base/thread.h"
#include "core/base/tuning.h"

#define RESERVE_SIZE (AICPU_STACK_GUARD / 2)

static AICPU_THREAD_LOCAL char *reserve; /* just below the stack */

void aicpu_stack_reserve_prepare(void)
{
    pthread_attr_t attributes;
    void *lowest;
    if (pthread_getattr_np(pthread_self(), &attributes))
        return;
    pthread_attr_getstack(&attributes, &lowest, &(size_t){ 0 });
    pthread_attr_destroy(&attributes);
    reserve = (char *)lowest - RESERVE_SIZE;
}

bool aicpu_stack_reserve_open(const void *fault_address)
{
    return reserve && (uintptr_t)fault_address - (uintptr_t)reserve < RESERVE_SIZE &&
           mprotect(reserve, RESERVE_SIZE, PROT_READ | PROT_WRITE) == 0;
}

void aicpu_stack_reserve_close(void)
{
    madvise(reserve, RESERVE_SIZE, MADV_DONTNEED);
    mprotect(reserve, RESERVE_SIZE, PROT_NONE);
}
