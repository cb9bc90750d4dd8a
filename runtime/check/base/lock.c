#include "check/base/lock.h"

#include <errno.h>

#include "check/base/self.h"

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static int saved_errno;

/* The checker touches the program's memory under a lock only where its own data is consistent. So
 * after a fault there, it is enough to unlock. */
static void unlock_after_fault(void *mutex)
{
    check_self.has_lock = check_self.is_batching = false;
    pthread_mutex_unlock(mutex);
}

void check_mutex_lock(pthread_mutex_t *mutex)
{
    if (check_self.is_kernel)
        check_services->cancel_disable();
    /* Set first, so that an instrumented signal handler does not try to lock again. */
    check_self.has_lock = true;
    pthread_mutex_lock(mutex);
    if (check_self.is_kernel)
        check_services->run_push_cleanup(unlock_after_fault, mutex);
}

void check_mutex_unlock(pthread_mutex_t *mutex)
{
    if (check_self.is_kernel)
        check_services->run_pop_cleanup();
    pthread_mutex_unlock(mutex);
    check_self.has_lock = false;
    if (check_self.is_kernel)
        check_services->cancel_enable();
}

bool check_lock(void)
{
    if (!check_services || check_self.has_lock)
        return false;
    if (check_self.is_batching)
        return check_self.has_lock = true;
    check_mutex_lock(&lock);
    saved_errno = errno;
    return true;
}

void check_unlock(void)
{
    if (check_self.is_batching) {
        check_self.has_lock = false;
        return;
    }
    errno = saved_errno;
    check_mutex_unlock(&lock);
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
