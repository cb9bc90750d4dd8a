#include "check/shadow/loop_cells.h"

#include <string.h>

#include "check/base/lock.h"
#include "check/shadow/allocation.h"

#define CELLS_PER_PAGE (CHECK_PAGE / CHECK_WORD)

_Atomic unsigned check_running_loops;

/* The empty history. It is set before the first loop, and the collector keeps it. */
static uint32_t untouched;

/* The pages that may have cells. */
static uintptr_t *pages;
static size_t page_count;

/* Relaxed: it pairs with itself. It is changed under the lock, and read without. */
static _Atomic bool *listing_of(struct check_region *region, uintptr_t address)
{
    return &region->has_loop_cells[address % CHECK_REGION_SIZE / CHECK_PAGE];
}

static check_cell *cell_of(struct check_region *region, uintptr_t address)
{
    return &region->loop_cells[address % CHECK_REGION_SIZE / CHECK_WORD];
}

void check_loop_cells_open(void)
{
    if (!untouched)
        untouched = check_history_in_memory(0, CHECK_MAPPED, CHECK_ALL_BYTES);
    check_running_loops++;
}

void check_loop_cells_close(void)
{
    if (--check_running_loops)
        return;
    check_filled_pages -= page_count;
    while (page_count) {
        const uintptr_t page = pages[--page_count];
        struct check_region *region = check_region_at(page);
        memset(cell_of(region, page), 0, CELLS_PER_PAGE * sizeof(check_cell));
        atomic_store_explicit(listing_of(region, page), false, memory_order_relaxed);
    }
}

static void list_page(struct check_region *region, uintptr_t address)
{
    if (atomic_exchange_explicit(listing_of(region, address), true, memory_order_relaxed))
        return;
    if (!(page_count & (page_count - 1)))
        pages = check_resize(pages, (2 * page_count + 1) * sizeof *pages);
    pages[page_count++] = address & -(uintptr_t)CHECK_PAGE;
    check_filled_pages++;
}

void check_loop_cells_track(uintptr_t start, size_t size)
{
    for (uintptr_t at = start; at < start + size; at = check_next_word(at)) {
        struct check_region *region = check_make_region(at);
        if (check_cell_load(cell_of(region, at)))
            continue;
        if (!atomic_load_explicit(listing_of(region, at), memory_order_relaxed)) {
            CHECK_LOCKED
            list_page(region, at);
        }
        __sync_bool_compare_and_swap(cell_of(region, at), 0, untouched << CHECK_NUMBER_SHIFT);
    }
}

void check_loop_cells_forget(uintptr_t start, size_t size)
{
    for (const uintptr_t end = start + size; start < end;) {
        const uintptr_t page_end = (start | (CHECK_PAGE - 1)) + 1;
        struct check_region *region = check_region_at(start);
        if (region && atomic_load_explicit(listing_of(region, start), memory_order_relaxed))
            for (uintptr_t at = start; at < end && at < page_end; at = check_next_word(at))
                __atomic_store_n(cell_of(region, at), 0, __ATOMIC_RELAXED);
        start = page_end;
    }
}

void check_loop_cells_mark(void)
{
    check_history_mark(untouched);
    for (size_t i = 0; i < page_count; i++) {
        const check_cell *cells = cell_of(check_region_at(pages[i]), pages[i]);
        for (size_t j = 0; j < CELLS_PER_PAGE; j++)
            check_history_mark(check_cell_load(&cells[j]) >> CHECK_NUMBER_SHIFT);
    }
}
