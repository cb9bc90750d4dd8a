#include "check/shadow/cell_runs.h"

#include <sched.h>

/* As many cells as one register of SSE2 or NEON holds, at any address of a cell. */
typedef check_cell cell_vector __attribute__((vector_size(16), aligned(sizeof(check_cell))));
typedef uint64_t halves __attribute__((vector_size(16)));

#define LINE_VECTORS 4
#define LINE_CELLS (LINE_VECTORS * sizeof(cell_vector) / sizeof(check_cell))

struct check_run_lock check_run_locks[CHECK_RUN_LOCKS];

/* A signal handler may have interrupted this thread's own run, and must not wait for that. */
static bool is_held_by_another(_Atomic uintptr_t *lock)
{
    /* Acquire: pairs with the release in check_cells_replace(). */
    const uintptr_t holder = atomic_load_explicit(lock, memory_order_acquire);
    return holder && holder != (uintptr_t)&check_self;
}

void check_wait_for_run(const check_cell *cell)
{
    /* A run takes well under a microsecond, unless its thread has lost its CPU. */
    for (unsigned spins = 0; is_held_by_another(check_run_lock_of(cell)); spins++)
        if (spins > 1000)
            sched_yield();
}

static bool line_holds(const check_cell *cells, check_cell value)
{
    const cell_vector *line = (const cell_vector *)cells;
    const halves differences =
        (halves)((line[0] ^ value) | (line[1] ^ value) | (line[2] ^ value) | (line[3] ^ value));
    return !(differences[0] | differences[1]);
}

size_t check_cells_count_equal(const check_cell *cells, size_t count, check_cell value)
{
    size_t done = 0;
    while (done + LINE_CELLS <= count && line_holds(cells + done, value))
        done += LINE_CELLS;
    while (done < count && check_cell_load(cells + done) == value)
        done++;
    return done;
}

static size_t replace_locked(check_cell *cells, size_t count, check_cell old, check_cell next)
{
    const cell_vector several = { next, next, next, next };
    size_t done = 0;
    for (; done + LINE_CELLS <= count && line_holds(cells + done, old); done += LINE_CELLS) {
        cell_vector *line = (cell_vector *)(cells + done);
        line[0] = line[1] = line[2] = line[3] = several;
    }
    for (; done < count && check_cell_load(cells + done) == old; done++)
        __atomic_store_n(cells + done, next, __ATOMIC_RELAXED);
    return done;
}

size_t check_cells_replace(check_cell *cells, size_t count, check_cell old, check_cell next)
{
    const size_t in_page = (CHECK_PAGE - (uintptr_t)cells % CHECK_PAGE) / sizeof *cells;
    _Atomic uintptr_t *lock = check_run_lock_of(cells);
    const uintptr_t self = (uintptr_t)&check_self;
    uintptr_t holder = 0;
    /* A kernel that was stopped here would never unlock. */
    check_services->cancel_disable();
    /* Pairs with the load in check_cell_keeps(), and with the release below. */
    for (; !atomic_compare_exchange_strong(lock, &holder, self) && holder != self; holder = 0)
        check_wait_for_run(cells);
    const size_t done = replace_locked(cells, count < in_page ? count : in_page, old, next);
    atomic_store_explicit(lock, holder, memory_order_release);
    check_services->cancel_enable();
    return done;
}

void check_run_locks_reset(void)
{
    for (size_t i = 0; i < CHECK_RUN_LOCKS; i++)
        atomic_store_explicit(&check_run_locks[i].holder, 0, memory_order_relaxed);
}
