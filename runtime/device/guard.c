/* guard.c: the guards that make a local static of device code initialise once. They replace the C++
 * library's, which would stay locked if a kernel failed inside an initialiser, and so would hang
 * the next kernel. */
#include <aicpu/abi.h>
#include <sched.h>

#include "core/fault/guarded_run.h"
#include "core/state/sanitizer.h"

/* The C++ ABI has compiled code test the first byte itself. All access here pairs with that test,
 * or with itself. */
enum {
    IS_DONE,
    IS_BUSY
};

static void unlock(void *guard)
{
    __atomic_store_n((unsigned char *)guard + IS_BUSY, 0, __ATOMIC_RELEASE);
}

static bool try_lock(unsigned char *guard)
{
    aicpu_cancel_disable();
    const bool is_ours = !__atomic_exchange_n(&guard[IS_BUSY], 1, __ATOMIC_ACQUIRE);
    if (is_ours)
        aicpu_run_push_cleanup(unlock, guard);
    else
        sched_yield();
    aicpu_cancel_enable();
    return is_ours;
}

int aicpu_abi_guard_acquire(unsigned char *guard)
{
    while (!__atomic_load_n(&guard[IS_DONE], __ATOMIC_ACQUIRE))
        if (try_lock(guard))
            return 1;
    aicpu_sanitizer_acquire(guard);
    return 0;
}

/* It stays busy, so nobody else can acquire it. */
void aicpu_abi_guard_release(unsigned char *guard)
{
    aicpu_cancel_disable();
    aicpu_run_pop_cleanup();
    aicpu_sanitizer_release(guard);
    __atomic_store_n(&guard[IS_DONE], 1, __ATOMIC_RELEASE);
    aicpu_cancel_enable();
}

void aicpu_abi_guard_abort(unsigned char *guard)
{
    aicpu_cancel_disable();
    aicpu_run_pop_cleanup();
    unlock(guard);
    aicpu_cancel_enable();
}
