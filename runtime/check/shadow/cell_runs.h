/* cell_runs.h: the two ways to change cells: one word at a time, or a long run of words at once.
 *
 * A large copy would spend most of its time on an atomic swap for each word. So it locks a page of
 * cells, and changes them with plain stores. A single swap takes no lock, and such a store could
 * undo it. So the swapping thread afterwards makes sure that no run is in progress on the page, and
 * that its value is still there.
 *
 * These locks are apart from the checker's lock. Their holder waits for nothing.
 */
#ifndef AICPU_CHECK_SHADOW_CELL_RUNS_H
#define AICPU_CHECK_SHADOW_CELL_RUNS_H

#include "check/shadow/shadow.h"

/* Pages share the locks. It is a prime, so that cores with equal shares of an array do not meet. */
#define CHECK_RUN_LOCKS 1021

struct check_run_lock {
    /* The holder, as the address of its check_self, or 0. */
    _Alignas(64) _Atomic uintptr_t holder;
};

extern struct check_run_lock check_run_locks[CHECK_RUN_LOCKS];

static inline _Atomic uintptr_t *check_run_lock_of(const check_cell *cell)
{
    return &check_run_locks[(uint32_t)((uintptr_t)cell / CHECK_PAGE) % CHECK_RUN_LOCKS].holder;
}

void check_wait_for_run(const check_cell *cell);

/* Call this after an atomic swap has stored `value`. If it returns false, make the change again. */
static inline bool check_cell_keeps(const check_cell *cell, check_cell value)
{
    /* Sequentially consistent, like the swap before it and like the taking of the lock in
     * check_cells_replace(). So either that function sees the swap, or this sees its lock or its
     * stores. */
    if (atomic_load(check_run_lock_of(cell)))
        check_wait_for_run(cell);
    return check_cell_load(cell) == value;
}

/* Changes the cell from `old` to `next`. If it returns false, load the cell and try again. The
 * change may then have been made, so making it twice must do no harm. */
static inline bool check_cell_swap(check_cell *cell, check_cell old, check_cell next)
{
    return __sync_bool_compare_and_swap(cell, old, next) && check_cell_keeps(cell, next);
}

/* How many of the `count` cells hold `value`, before the first that does not. */
size_t check_cells_count_equal(const check_cell *cells, size_t count, check_cell value);

/* Changes those cells from `old` to `next`, and returns their number. It may stop earlier, at the
 * end of a page. */
size_t check_cells_replace(check_cell *cells, size_t count, check_cell old, check_cell next);

/* Starts to fetch the cells of up to a page of the arena into the CPU's cache. */
static inline void check_cells_prefetch(uintptr_t address, size_t size)
{
    for (size_t at = 0; at < size && at < CHECK_PAGE; at += 64)
        __builtin_prefetch(check_arena_cell(address + at));
}

/* For the child of a fork, which does not have the threads that hold the locks. */
void check_run_locks_reset(void);

#endif
