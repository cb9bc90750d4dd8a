/* access.h: checks one access for every kind of bug, and records it in the shadow. These functions
 * take the lock themselves, and only when the thread's transition cache has no answer. */
#ifndef AICPU_CHECK_DETECT_ACCESS_H
#define AICPU_CHECK_DETECT_ACCESS_H

#include "check/order/access_record.h"
#include "check/order/thread.h"
#include "check/shadow/cell_runs.h"

/* Checks any access. Returns whether it touches bytes that have never been written. */
bool check_range(const struct check_access *access);

/* Makes the access, which bypasses any data cache, at each burst from `first` on, for as long as
 * the transitions are cached. Returns the number of the first burst that is not wholly done. */
size_t check_cached_bursts(const struct check_access *access, const struct aicpu_bursts *bursts,
                           size_t first);

/* As check_range(), for the load of a scalar. In a kernel, it is also an error if none of its bytes
 * has been written. Copying such bytes is not an error. */
void check_scalar(const struct check_access *access);

/* Checks the read of a string, up to its terminator or `limit` bytes. Returns what strnlen does. */
size_t check_string(const char *string, size_t limit, uintptr_t code);

/* Checks both accesses of a copy, before it is made. Bytes that are unwritten in the source become
 * unwritten in the destination. */
void check_copy(const struct check_access *read, const struct check_access *write);

/* Only passes the unwritten bytes on, for a copy whose accesses have been checked already. */
void check_carry(uintptr_t to, uintptr_t from, size_t size);

/* Both accesses of an aclrtReduceAsync that has yet to be made. */
void check_reduction(const struct check_access *read, const struct check_access *update);

/* Identifies an access by its code, call stack, kind, bytes and epoch. */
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

/* What the cached transition makes of a cell that holds `old`, or 0 if none is cached. */
static inline __attribute__((always_inline)) check_cell
check_cached_transition(struct check_thread *thread, uint64_t key, check_cell old, unsigned written)
{
    const struct check_transition *transition =
        check_transition_entry(thread, key, old >> CHECK_NUMBER_SHIFT);
    if (transition->key != key || transition->before != old >> CHECK_NUMBER_SHIFT)
        return 0;
    return transition->after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES & ~written);
}

/* The fast path: applies a cached transition to the cell, which held `old`. Returns false if none
 * is cached, or if another thread has changed the cell. With `is_pair`, the next cell also held
 * `old`, and both change at once. */
static inline __attribute__((always_inline)) bool
check_try_cached_transition(struct check_thread *thread, uint64_t key, check_cell *cell,
                            check_cell old, unsigned written, bool is_pair)
{
    const check_cell next = check_cached_transition(thread, key, old, written);
    if (!next || next == old)
        return next != 0;
    if (!is_pair)
        return check_cell_swap(cell, old, next);
    const uint64_t twice = UINT64_C(0x100000001);
    return __sync_bool_compare_and_swap((uint64_t *)cell, old * twice, next * twice) &&
           check_cell_keeps(cell, next) && check_cell_load(cell + 1) == next;
}

#endif
