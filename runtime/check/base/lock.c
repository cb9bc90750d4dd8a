#include "check/base/lock.h"

#include <errno.h>
#include <pthread.h>

#include "check/base/self.h"

/* More than a report needs. */
#define STACK_RESERVE (256 << 10)

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static int saved_errno;

/* A kernel must not overflow its stack, or be cut short, while it holds the lock. */
__attribute__((noinline)) static void prepare_kernel(void)
{
    volatile char reserve[STACK_RESERVE];
    reserve[0] = 0;
    (void)reserve[0];
    check_services->cancel_disable();
}

bool check_lock(void)
{
    if (!check_services || check_self.has_lock)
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
        check_services->cancel_enable();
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
