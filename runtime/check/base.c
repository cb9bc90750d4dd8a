#include "check/base.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "check/thread.h"

/* More than a report needs. */
#define STACK_RESERVE (256 << 10)

const struct aicpu_services *check_core;

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static int saved_errno;

/* A kernel must not overflow its stack, or be cut short, while it holds the lock. */
__attribute__((noinline)) static void prepare_kernel(void)
{
    volatile char reserve[STACK_RESERVE];
    reserve[0] = 0;
    (void)reserve[0];
    check_core->cancel_disable();
}

bool check_lock(void)
{
    if (!check_core || check_self.has_lock)
        return false;
    if (check_self.is_batching)
        return check_self.has_lock = true;
    if (check_self.is_kernel)
        prepare_kernel();
    check_self.has_lock = true;
    pthread_mutex_lock(&lock);
    saved_errno = errno;
    return true;
}

void check_unlock(void)
{
    check_self.has_lock = false;
    if (check_self.is_batching)
        return;
    errno = saved_errno;
    pthread_mutex_unlock(&lock);
    if (check_self.is_kernel)
        check_core->cancel_enable();
}

bool check_begin_batch(void)
{
    if (!check_lock())
        return false;
    check_self.has_lock = false;
    return check_self.is_batching = true;
}

void check_end_batch(void)
{
    check_self.is_batching = false;
    check_unlock();
}

int check_compare_addresses(const void *left, const void *right)
{
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

static void *need(void *memory, size_t size)
{
    if (memory)
        return memory;
    dprintf(STDERR_FILENO,
            "aicpu: error: check: cannot get %zu bytes of address space (%s); --check needs "
            "overcommitted memory, and no `ulimit -v`\n",
            size, strerror(errno));
    _exit(EXIT_FAILURE);
}

void *check_allocate(size_t size)
{
    return need(calloc(1, size), size);
}

void *check_resize(void *block, size_t size)
{
    return need(realloc(block, size), size);
}

void *check_reserve(size_t size)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    madvise(need(start == MAP_FAILED ? NULL : start, size), size, MADV_DONTDUMP);
    return start;
}
