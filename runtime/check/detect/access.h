/* access.h: judges each access. These take the lock themselves, and only for what is new to them.
 */
#ifndef AICPU_CHECK_DETECT_ACCESS_H
#define AICPU_CHECK_DETECT_ACCESS_H

#include "check/order/access_record.h"
#include "check/order/thread.h"
#include "check/shadow/shadow.h"

/* Any access. Returns whether it met bytes that nobody has written. */
bool check_range(const struct check_access *access);

/* The same for a kernel's load of a scalar, which is wrong if it has no written byte. */
void check_scalar(const struct check_access *access);

/* A read of a string, up to its end or to `limit` bytes. Returns what strnlen does. */
size_t check_string(const char *string, size_t limit, uintptr_t code);

/* Both accesses of a copy that has yet to be made. Unwritten bytes stay so at its destination. */
void check_copy(const struct check_access *read, const struct check_access *write);

/* Only that last part, for accesses that have been judged. */
void check_carry(uintptr_t to, uintptr_t from, size_t size);

static inline uint64_t check_transition_key(const struct check_thread *thread, uintptr_t origin,
                                            enum check_kind kind, unsigned bytes)
{
    return (origin ^ thread->context * CHECK_MIX ^ (uint64_t)(kind << CHECK_WORD | bytes) << 56) +
           atomic_load_explicit(&thread->actor->epoch_hash, memory_order_relaxed);
}

static inline struct check_transition *check_transition_entry(struct check_thread *thread,
                                                              uint64_t key, uint32_t number)
{
    return &thread->transition_cache[(key + number) * CHECK_MIX >> (64 - CHECK_TRANSITION_BITS)];
}

/* Takes a step that this thread has taken before. `cell` is the word's, or with `is_pair` the
 * first of two that are alike. */
static inline __attribute__((always_inline)) bool
check_try_cached_transition(struct check_thread *thread, uint64_t key, check_cell *cell,
                            check_cell old, unsigned written, bool is_pair)
{
    const struct check_transition *transition =
        check_transition_entry(thread, key, old >> CHECK_NUMBER_SHIFT);
    if (transition->key != key || transition->before != old >> CHECK_NUMBER_SHIFT)
        return false;
    const check_cell next =
        transition->after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES & ~written);
    const uint64_t twice = UINT64_C(0x100000001);
    return next == old ||
           (is_pair ? __sync_bool_compare_and_swap((uint64_t *)cell, old * twice, next * twice)
                    : __sync_bool_compare_and_swap(cell, old, next));
}

#endif
