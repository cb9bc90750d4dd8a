/* wrap_threads.c: wraps the functions for threads, locks and once-only initialisation, to follow
 * the order that they give. */
#include <aicpu/abi.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <threads.h>

#include "check/detect/host_memory.h"
#include "check/detect/sync.h"
#include "check/intercept/got_patch.h"
#include "check/shadow/shadow.h"
#include "core/base/tuning.h"

// NOLINTBEGIN(bugprone-macro-parentheses)

/* Three shapes of wrapper: one takes a lock, one gives it up, and one gives it up while it
 * waits. */
#define TAKES(name, params, args)                                                                  \
    static int wrap_##name params                                                                  \
    {                                                                                              \
        const int error = name args;                                                               \
        if (!error)                                                                                \
            check_acquire((uintptr_t)lock);                                                        \
        return error;                                                                              \
    }

#define GIVES(name, params, args)                                                                  \
    static int wrap_##name params                                                                  \
    {                                                                                              \
        check_release((uintptr_t)lock);                                                            \
        return name args;                                                                          \
    }

#define LENDS(name, params, args)                                                                  \
    static int wrap_##name params                                                                  \
    {                                                                                              \
        check_release((uintptr_t)lock);                                                            \
        const int result = name args;                                                              \
        check_acquire((uintptr_t)lock);                                                            \
        return result;                                                                             \
    }

#define UNTIMED(X, how, name, type) X(how, name, (type * lock), (lock))
#define TIMED(X, name, type) X(TAKES, name, (type * lock, deadline time), (lock, time))
#define CLOCKED(X, name, type)                                                                     \
    X(TAKES, name, (type * lock, clockid_t id, deadline time), (lock, id, time))

typedef const struct timespec *deadline;

#define LOCK_FUNCTIONS(X)                                                                          \
    UNTIMED(X, TAKES, pthread_mutex_lock, pthread_mutex_t)                                         \
    UNTIMED(X, TAKES, pthread_mutex_trylock, pthread_mutex_t)                                      \
    TIMED(X, pthread_mutex_timedlock, pthread_mutex_t)                                             \
    CLOCKED(X, pthread_mutex_clocklock, pthread_mutex_t)                                           \
    UNTIMED(X, GIVES, pthread_mutex_unlock, pthread_mutex_t)                                       \
    UNTIMED(X, TAKES, pthread_rwlock_rdlock, pthread_rwlock_t)                                     \
    UNTIMED(X, TAKES, pthread_rwlock_wrlock, pthread_rwlock_t)                                     \
    UNTIMED(X, TAKES, pthread_rwlock_tryrdlock, pthread_rwlock_t)                                  \
    UNTIMED(X, TAKES, pthread_rwlock_trywrlock, pthread_rwlock_t)                                  \
    TIMED(X, pthread_rwlock_timedrdlock, pthread_rwlock_t)                                         \
    TIMED(X, pthread_rwlock_timedwrlock, pthread_rwlock_t)                                         \
    CLOCKED(X, pthread_rwlock_clockrdlock, pthread_rwlock_t)                                       \
    CLOCKED(X, pthread_rwlock_clockwrlock, pthread_rwlock_t)                                       \
    UNTIMED(X, GIVES, pthread_rwlock_unlock, pthread_rwlock_t)                                     \
    UNTIMED(X, TAKES, pthread_spin_lock, pthread_spinlock_t)                                       \
    UNTIMED(X, TAKES, pthread_spin_trylock, pthread_spinlock_t)                                    \
    UNTIMED(X, GIVES, pthread_spin_unlock, pthread_spinlock_t)                                     \
    UNTIMED(X, TAKES, sem_wait, sem_t)                                                             \
    UNTIMED(X, TAKES, sem_trywait, sem_t)                                                          \
    TIMED(X, sem_timedwait, sem_t)                                                                 \
    CLOCKED(X, sem_clockwait, sem_t)                                                               \
    UNTIMED(X, GIVES, sem_post, sem_t)                                                             \
    UNTIMED(X, TAKES, mtx_lock, mtx_t)                                                             \
    UNTIMED(X, TAKES, mtx_trylock, mtx_t)                                                          \
    TIMED(X, mtx_timedlock, mtx_t)                                                                 \
    UNTIMED(X, GIVES, mtx_unlock, mtx_t)                                                           \
    UNTIMED(X, LENDS, pthread_barrier_wait, pthread_barrier_t)                                     \
    X(LENDS, cnd_wait, (cnd_t * on, mtx_t * lock), (on, lock))                                     \
    X(LENDS, cnd_timedwait, (cnd_t * on, mtx_t * lock, deadline time), (on, lock, time))           \
    X(LENDS, pthread_cond_wait, (pthread_cond_t * on, pthread_mutex_t * lock), (on, lock))         \
    X(LENDS, pthread_cond_timedwait, (pthread_cond_t * on, pthread_mutex_t * lock, deadline time), \
      (on, lock, time))                                                                            \
    X(LENDS, pthread_cond_clockwait,                                                               \
      (pthread_cond_t * on, pthread_mutex_t * lock, clockid_t id, deadline time),                  \
      (on, lock, id, time))

#define DEFINE(how, name, params, args) how(name, params, args)
#define LIST(how, name, params, args) CHECK_WRAPS(name),
LOCK_FUNCTIONS(DEFINE)
// NOLINTEND(bugprone-macro-parentheses)

static AICPU_THREAD_LOCAL struct once {
    pthread_once_t *control;
    void (*function)(void);
} pending_once;

static void run_once(void)
{
    const struct once once = pending_once;
    once.function();
    check_release((uintptr_t)once.control);
}

static int wrap_pthread_once(pthread_once_t *control, void (*function)(void))
{
    pending_once = (struct once){ control, function };
    const int error = pthread_once(control, run_once);
    check_acquire((uintptr_t)control);
    return error;
}

int cxa_guard_acquire(void *guard) __asm__("__cxa_guard_acquire");
void cxa_guard_release(void *guard) __asm__("__cxa_guard_release");

static int wrap_host_guard_acquire(void *guard)
{
    const int must_initialise = cxa_guard_acquire(guard);
    check_acquire((uintptr_t)guard);
    return must_initialise;
}

static void wrap_host_guard_release(void *guard)
{
    check_release((uintptr_t)guard);
    cxa_guard_release(guard);
}

static int wrap_aicpu_abi_guard_acquire(unsigned char *guard)
{
    const int must_initialise = aicpu_abi_guard_acquire(guard);
    check_acquire((uintptr_t)guard);
    return must_initialise;
}

static void wrap_aicpu_abi_guard_release(unsigned char *guard)
{
    check_release((uintptr_t)guard);
    aicpu_abi_guard_release(guard);
}

static void wrap_aicpu_abi_store_barrier(void)
{
    check_barrier();
    aicpu_abi_store_barrier();
}

struct start {
    void *(*body)(void *);
    int (*c11_body)(void *);
    void *argument;
    struct check_actor *actor;
    bool is_kernel;
    bool is_in_operator;
};

static void *begin_thread(void *pointer)
{
    const struct start start = *(struct start *)pointer;
    free(pointer);
    if (start.actor)
        CHECK_LOCKED
    check_host_adopt(start.actor);
    if (start.is_kernel)
        check_find_stack();
    check_self.is_kernel = start.is_kernel;
    check_self.is_in_operator = start.is_in_operator;
    return start.body ? start.body(start.argument)
                      : (void *)(intptr_t)start.c11_body(start.argument);
}

static int create(pthread_t *thread, const pthread_attr_t *attributes, struct start wanted)
{
    struct start *start = check_allocate(sizeof *start);
    wanted.is_kernel = check_self.is_kernel;
    wanted.is_in_operator = check_self.is_in_operator;
    CHECK_LOCKED
    {
        if (!check_hosts_are_one || wanted.is_kernel)
            wanted.actor = check_host_fork(check_acting_thread()->actor);
    }
    /* A thread that a kernel starts may use the kernel's stack. */
    if (wanted.is_kernel && !wanted.is_in_operator)
        check_set_kernel_owned(check_self.stack + AICPU_STACK_GUARD,
                               check_self.stack_size - AICPU_STACK_GUARD, true);
    *start = wanted;
    const int error = pthread_create(thread, attributes, begin_thread, start);
    if (error) {
        free(start);
        if (wanted.actor)
            CHECK_LOCKED
        check_host_abandon(wanted.actor);
    }
    return error;
}

static int wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                               void *(*body)(void *), void *argument)
{
    return create(thread, attributes, (struct start){ .body = body, .argument = argument });
}

static int wrap_thrd_create(thrd_t *thread, thrd_start_t body, void *argument)
{
    return create(thread, NULL, (struct start){ .c11_body = body, .argument = argument })
               ? thrd_error
               : thrd_success;
}

static int joined(int error, pthread_t thread)
{
    if (!error)
        CHECK_LOCKED
    check_host_join(check_acting_thread()->actor, thread);
    return error;
}

static int wrap_pthread_join(pthread_t thread, void **result)
{
    return joined(pthread_join(thread, result), thread);
}

static int wrap_pthread_tryjoin_np(pthread_t thread, void **result)
{
    return joined(pthread_tryjoin_np(thread, result), thread);
}

static int wrap_pthread_timedjoin_np(pthread_t thread, void **result, deadline time)
{
    return joined(pthread_timedjoin_np(thread, result, time), thread);
}

static int wrap_thrd_join(thrd_t thread, int *result)
{
    return joined(thrd_join(thread, result), thread);
}

const struct check_wrapper check_thread_wrappers[] = {
    LOCK_FUNCTIONS(LIST) CHECK_WRAPS(pthread_once),
    CHECK_WRAPS(aicpu_abi_guard_acquire),
    CHECK_WRAPS(aicpu_abi_guard_release),
    CHECK_WRAPS(aicpu_abi_store_barrier),
    { "__cxa_guard_acquire", (void (*)(void))wrap_host_guard_acquire },
    { "__cxa_guard_release", (void (*)(void))wrap_host_guard_release },
    CHECK_WRAPS(pthread_create),
    CHECK_WRAPS(thrd_create),
    CHECK_WRAPS(pthread_join),
    CHECK_WRAPS(pthread_tryjoin_np),
    CHECK_WRAPS(pthread_timedjoin_np),
    CHECK_WRAPS(thrd_join),
    { NULL, NULL },
};
