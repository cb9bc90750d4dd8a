#include "check/detect/release.h"

#include "check/detect/race.h"
#include "check/order/thread.h"
#include "check/report/report.h"
#include "check/shadow/cell_runs.h"

/* Clears the cells of the range, and reports each recorded access that races with the free. */
static void clear_cells(uintptr_t at, uintptr_t end, struct check_access_record record)
{
    for (uint32_t checked = 0; at < end;) {
        check_cell *cells = check_cell_at(at);
        const check_cell old = check_cell_load(cells);
        const uint32_t number = old >> CHECK_NUMBER_SHIFT;
        record.bytes = (uint16_t)check_bytes_from(at, end);
        if (record.origin && number != checked)
            check_report_races(check_history(checked = number), &record, at);
        /* Outside the arena, the next word's cell may be in another region. */
        const size_t count = check_in_arena(at) ? (end - at + CHECK_WORD - 1) / CHECK_WORD : 1;
        const size_t done = check_cells_replace(cells, count, old, 0);
        at = done ? check_next_word(at) + (done - 1) * CHECK_WORD : at;
    }
}

void check_allocation_free(struct check_allocation *allocation, struct check_access_record record)
{
    for (size_t page = 0; page < check_page_count(allocation); page++)
        if (allocation->is_filled[page])
            clear_cells(allocation->start + page * CHECK_PAGE, check_page_end(allocation, page),
                        record);
    check_allocation_end(allocation, record);
}

/* When pinned memory is unregistered, only kernels lose their access to it. So only a kernel can
 * race with that. */
static void report_unfinished_kernels(uintptr_t at, uintptr_t end,
                                      struct check_access_record record)
{
    for (; at < end; at = check_next_word(at)) {
        const struct check_history *history = check_history_at(at);
        record.bytes = (uint16_t)check_bytes_from(at, end);
        for (const struct check_access_record *old = history->records;
             old < history->records + history->count; old++)
            if (old->epoch->work.is_kernel &&
                check_record_races(old, check_self.thread->actor, &record))
                check_report_race(old, &record, at);
    }
}

void check_allocation_unregister(uintptr_t start, size_t size, struct check_access_record record)
{
    struct check_allocation *allocation = check_allocation_near(start);
    if (check_is_in_live_allocation(start, size)) {
        report_unfinished_kernels(start, start + size, record);
        check_set_memory_kind(start, start + size, allocation->memory_kind);
    } else if (allocation && allocation->kind == CHECK_REGISTRATION && !allocation->freed.epoch) {
        clear_cells(start, start + size, record);
        check_allocation_end(allocation, record);
    }
}
