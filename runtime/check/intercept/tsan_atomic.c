/* tsan_atomic.c: instrumented code calls these functions instead of making its atomic operations.
 *
 * A store releases before it is made, and a load acquires after it is made. So a load that sees a
 * value always gets the order that goes with it. Even a relaxed load acquires, because the usual
 * code for the device has no barrier on the reading side.
 */
#include <pthread.h>

#include "check/detect/access.h"
#include "check/detect/sync.h"
#include "check/shadow/old_values.h"

static void before_store(const volatile void *at, size_t size, enum check_kind kind, int order,
                         uintptr_t code)
{
    const struct check_access access = { (uintptr_t)at, size, kind, .code = code };
    const bool releases = (order & 0xFF) >= __ATOMIC_RELEASE;
    const bool is_batch = releases && check_in_arena(access.address) && check_begin_batch();
    if (kind == CHECK_UPDATE) {
        check_acquire(access.address);
        check_scalar(&access);
    } else {
        check_range(&access);
    }
    if (releases) {
        check_old_values_save(access.address, size);
        check_release(access.address);
    } else {
        check_flag_store(&access);
    }
    if (is_batch)
        check_end_batch();
}

static void after_load(const volatile void *at, size_t size, uintptr_t code)
{
    check_acquire_flag((uintptr_t)at);
    check_scalar(&(struct check_access){ (uintptr_t)at, size, CHECK_FLAG_LOAD, .code = code });
}

/* Not every processor has atomics of 16 bytes, so these take a lock. */
static pthread_mutex_t wide_lock = PTHREAD_MUTEX_INITIALIZER;
__extension__ typedef unsigned __int128 uint128_t;

static uint128_t swap_wide(volatile uint128_t *at, uint128_t expected, uint128_t desired)
{
    check_mutex_lock(&wide_lock);
    const uint128_t found = *at;
    if (found == expected && desired != expected)
        *at = desired;
    check_mutex_unlock(&wide_lock);
    return found;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define UPDATE(bits, type, name, kind, result, load, swap)                                         \
    CHECK_HOOK(type, __tsan_atomic##bits##_##name, volatile type *at, type value, int order)       \
    {                                                                                              \
        before_store(at, sizeof *at, kind, order, CHECK_CALLER);                                   \
        type old = load(at);                                                                       \
        for (type found; (found = swap(at, old, (type)(result))) != old;)                          \
            old = found;                                                                           \
        if (kind == CHECK_UPDATE)                                                                  \
            check_acquire((uintptr_t)at);                                                          \
        return old;                                                                                \
    }

#define EXCHANGE(bits, type, strength, swap)                                                       \
    CHECK_HOOK(int, __tsan_atomic##bits##_compare_exchange_##strength, volatile type *at,          \
               type *expected, type desired, int order)                                            \
    {                                                                                              \
        const type wanted = *expected;                                                             \
        *expected = compare_##bits(at, wanted, desired, order, CHECK_CALLER);                      \
        return *expected == wanted;                                                                \
    }

#define ATOMICS(bits, type, load, swap)                                                            \
    static type compare_##bits(volatile type *at, type expected, type desired, int order,          \
                               uintptr_t code)                                                     \
    {                                                                                              \
        before_store(at, sizeof *at, CHECK_UPDATE, order, code);                                   \
        const type found = swap(at, expected, desired);                                            \
        check_acquire((uintptr_t)at);                                                              \
        return found;                                                                              \
    }                                                                                              \
    CHECK_HOOK(type, __tsan_atomic##bits##_load, volatile type *at)                                \
    {                                                                                              \
        const type value = load(at);                                                               \
        after_load(at, sizeof *at, CHECK_CALLER);                                                  \
        return value;                                                                              \
    }                                                                                              \
    CHECK_HOOK(type, __tsan_atomic##bits##_compare_exchange_val, volatile type *at, type expected, \
               type desired, int order)                                                            \
    {                                                                                              \
        return compare_##bits(at, expected, desired, order, CHECK_CALLER);                         \
    }                                                                                              \
    EXCHANGE(bits, type, strong, swap)                                                             \
    EXCHANGE(bits, type, weak, swap)                                                               \
    UPDATE(bits, type, store, CHECK_FLAG_STORE, value, load, swap)                                 \
    UPDATE(bits, type, exchange, CHECK_UPDATE, value, load, swap)                                  \
    UPDATE(bits, type, fetch_add, CHECK_UPDATE, old + value, load, swap)                           \
    UPDATE(bits, type, fetch_sub, CHECK_UPDATE, old - value, load, swap)                           \
    UPDATE(bits, type, fetch_and, CHECK_UPDATE, (old & value), load, swap)                         \
    UPDATE(bits, type, fetch_or, CHECK_UPDATE, old | value, load, swap)                            \
    UPDATE(bits, type, fetch_xor, CHECK_UPDATE, old ^ value, load, swap)                           \
    UPDATE(bits, type, fetch_nand, CHECK_UPDATE, ~(old & value), load, swap)

/* Always sequentially consistent, whatever order was asked for. They pair with the program's other
 * atomics. */
#define LOAD(at) __atomic_load_n(at, __ATOMIC_SEQ_CST)
#define LOAD_WIDE(at) swap_wide(at, 0, 0)

ATOMICS(8, uint8_t, LOAD, __sync_val_compare_and_swap)
ATOMICS(16, uint16_t, LOAD, __sync_val_compare_and_swap)
ATOMICS(32, uint32_t, LOAD, __sync_val_compare_and_swap)
ATOMICS(64, uint64_t, LOAD, __sync_val_compare_and_swap)
ATOMICS(128, uint128_t, LOAD_WIDE, swap_wide)

CHECK_HOOK(void, __tsan_atomic_thread_fence, int order)
{
    if ((order & 0xFF) >= __ATOMIC_RELEASE)
        check_barrier();
    atomic_thread_fence(memory_order_seq_cst);
}

CHECK_HOOK(void, __tsan_atomic_signal_fence, void) {}
// NOLINTEND(bugprone-macro-parentheses)
