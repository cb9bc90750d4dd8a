#include "check/shadow/cell_runs.h"

#include <pthread.h>

#include "runtime/check/fixture.h"

#define PAGE_CELLS (CHECK_PAGE / sizeof(check_cell))

static _Alignas(CHECK_PAGE) check_cell cells[2 * PAGE_CELLS];

Test(cell_runs, a_run_ends_at_the_first_other_value)
{
    for (size_t length = 0; length < 70; length++) {
        memset(cells, 0, sizeof cells);
        cells[1 + length] = 9;
        assert_equal(check_cells_count_equal(cells + 1, 100, 0), length);
        assert_equal(check_cells_count_equal(cells + 1, length / 2, 0), length / 2);
        assert_equal(check_cells_replace(cells + 1, 100, 0, 5), length);
        for (size_t i = 0; i < 200; i++)
            assert_equal(cells[i], i == 1 + length ? 9 : i && i <= length ? 5 : 0);
    }
}

Test(cell_runs, one_lock_covers_only_one_page)
{
    assert_equal(check_cells_replace(cells + 3, PAGE_CELLS, 0, 5), PAGE_CELLS - 3);
    assert_equal(cells[PAGE_CELLS], 0);
}

static void *swap_one_cell(void *has_swapped)
{
    *(bool *)has_swapped = check_cell_swap(cells, 0, 9);
    return NULL;
}

/* This thread plays a run that has read the cell before the swap, and stores to it after. */
Test(cell_runs, a_swap_that_a_run_undoes_has_failed)
{
    pthread_t thread;
    bool has_swapped = true;
    *check_run_lock_of(cells) = (uintptr_t)&check_self;
    cr_assert(!pthread_create(&thread, NULL, swap_one_cell, &has_swapped));
    while (check_cell_load(cells) != 9)
        sched_yield();
    __atomic_store_n(cells, 5, __ATOMIC_RELAXED);
    *check_run_lock_of(cells) = 0;
    pthread_join(thread, NULL);
    cr_assert(!has_swapped);
}
