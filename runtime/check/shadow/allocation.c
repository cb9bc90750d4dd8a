#include "check/shadow/allocation.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "check/shadow/arena.h"
#include "check/shadow/cell_runs.h"

/* A launch may give a size that is far smaller than the struct that its kernel reads. Arguments get
 * a slot this large, so that such a read still lands in their own red zone. */
#define MIN_ARGUMENTS_ROOM (32 << 10)

/* This many ranges are remembered after aclrtHostUnregister, to explain a later use by a task. */
#define MAX_UNREGISTERED 256

#define MAX_PAGES_AHEAD 32

struct aicpu_link check_allocations = LIST_INITIALIZER(check_allocations);
size_t check_filled_pages;

static struct check_allocation unregistered[MAX_UNREGISTERED]; /* a ring buffer */
static size_t unregistered_count;

struct check_allocation *check_allocation_new(enum check_allocation_kind kind,
                                              enum check_memory_kind memory_kind, size_t size,
                                              size_t alignment, const struct aicpu_site *made_at)
{
    size_t room = kind == CHECK_ARGUMENTS && size < MIN_ARGUMENTS_ROOM ? MIN_ARGUMENTS_ROOM : size;
    room = room < 2 * alignment ? 2 * alignment : room;
    struct check_allocation *allocation = check_arena_take(room);
    if (!allocation)
        return NULL;
    *allocation = (struct check_allocation){ .start = allocation->start,
                                             .size = size,
                                             .kind = kind,
                                             .memory_kind = memory_kind,
                                             .made_at = made_at };
    allocation->is_filled = check_allocate(check_page_count(allocation) + 1);
    list_append(&check_allocations, &allocation->link);
    return allocation;
}

static struct check_allocation *find_live(uintptr_t address)
{
    list_for_each(link, &check_allocations) {
        struct check_allocation *allocation = container_of(link, struct check_allocation, link);
        if (address - allocation->start < allocation->size)
            return allocation;
    }
    return NULL;
}

static struct check_allocation *find_unregistered(uintptr_t address)
{
    for (size_t age = 1; age <= MAX_UNREGISTERED; age++) {
        struct check_allocation *allocation =
            &unregistered[(unregistered_count - age) % MAX_UNREGISTERED];
        if (address - allocation->start < allocation->size)
            return allocation;
    }
    return NULL;
}

struct check_allocation *check_allocation_near(uintptr_t address)
{
    if (check_in_arena(address))
        return check_arena_find(address);
    struct check_allocation *allocation = find_live(address);
    return allocation ? allocation : find_unregistered(address);
}

static void fill_page(struct check_allocation *allocation, size_t page)
{
    if (allocation->is_filled[page])
        return;
    allocation->is_filled[page] = true;
    check_filled_pages++;
    /* The checker does not see all writes to host memory, such as those of a system call. So only
     * device memory starts out as unwritten. */
    const bool is_unwritten =
        allocation->kind == CHECK_FROM_MALLOC && allocation->memory_kind == CHECK_ON_DEVICE;
    const check_cell unwritten = is_unwritten ? CHECK_ALL_BYTES : 0;
    const uintptr_t end = check_page_end(allocation, page);
    uintptr_t at = allocation->start + page * CHECK_PAGE;
    const check_cell whole = check_history_in_memory(0, allocation->memory_kind, CHECK_ALL_BYTES)
                                 << CHECK_NUMBER_SHIFT |
                             unwritten;
    for (; at + CHECK_WORD <= end; at += CHECK_WORD)
        __atomic_store_n(check_arena_cell(at), whole, __ATOMIC_RELAXED);
    if (at < end)
        __atomic_store_n(
            check_arena_cell(at),
            check_history_in_memory(0, allocation->memory_kind, check_bytes_from(at, end))
                    << CHECK_NUMBER_SHIFT |
                unwritten,
            __ATOMIC_RELAXED);
}

/* An access reads its cell before it comes here. On a fresh page of cells that costs a second page
 * fault, which interrupts the other CPUs too. So pages are filled ahead of a sweep through memory.
 */
void check_allocation_fill(struct check_allocation *allocation, uintptr_t address)
{
    const size_t page = (address - allocation->start) / CHECK_PAGE;
    if (allocation->is_filled[page])
        return;
    size_t behind = 0;
    while (behind < page && behind < MAX_PAGES_AHEAD && allocation->is_filled[page - behind - 1])
        behind++;
    for (size_t i = page; i <= page + behind && i < check_page_count(allocation); i++)
        fill_page(allocation, i);
}

void check_set_memory_kind(uintptr_t at, uintptr_t end, enum check_memory_kind memory_kind)
{
    uint32_t before = UINT32_MAX;
    uint32_t after = 0;
    for (; at < end; at = check_next_word(at)) {
        if (check_in_arena(at))
            check_allocation_fill(check_allocation_near(at), at);
        else
            check_make_region(at);
        const unsigned bytes = check_bytes_from(at, end);
        check_cell old;
        do {
            old = check_cell_load(check_cell_at(at));
            const uint32_t number = old >> CHECK_NUMBER_SHIFT;
            if (number != before || bytes != CHECK_ALL_BYTES)
                after = check_history_in_memory(number, memory_kind,
                                                check_history(number)->bytes | bytes);
            before = bytes == CHECK_ALL_BYTES ? number : UINT32_MAX;
        } while (!check_cell_swap(check_cell_at(at), old,
                                  after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES)));
    }
}

bool check_is_in_live_allocation(uintptr_t start, size_t size)
{
    const struct check_allocation *allocation = check_allocation_near(start);
    return allocation && allocation->is_filled && start - allocation->start <= allocation->size &&
           size <= allocation->size - (start - allocation->start);
}

void check_allocation_register(uintptr_t start, size_t size, enum check_memory_kind memory_kind,
                               const struct aicpu_site *made_at)
{
    if (!check_in_arena(start)) {
        struct check_allocation *allocation = check_allocate(sizeof *allocation);
        *allocation = (struct check_allocation){ start, size, CHECK_REGISTRATION, memory_kind,
                                                 .made_at = made_at };
        list_append(&check_allocations, &allocation->link);
        check_filled_pages += check_page_count(allocation);
        check_tracks_host_memory = true;
    }
    if (!check_in_arena(start) || check_is_in_live_allocation(start, size))
        check_set_memory_kind(start, start + size, memory_kind);
}

void check_allocation_end(struct check_allocation *allocation, struct check_access_record record)
{
    for (size_t page = 0; page < check_page_count(allocation); page++)
        check_filled_pages -= !allocation->is_filled || allocation->is_filled[page];
    free(allocation->is_filled);
    allocation->is_filled = NULL;
    if (allocation->stored)
        munmap(allocation->stored, allocation->size * sizeof *allocation->stored);
    allocation->stored = NULL;
    allocation->freed = record;
    list_remove(&allocation->link);
    if (allocation->kind == CHECK_REGISTRATION) {
        unregistered[unregistered_count++ % MAX_UNREGISTERED] = *allocation;
        free(allocation);
    }
}

static void mark_cells(const struct check_allocation *allocation)
{
    uint32_t marked = 0;
    for (size_t page = 0; page < check_page_count(allocation); page++) {
        if (allocation->is_filled && !allocation->is_filled[page])
            continue;
        for (uintptr_t at = allocation->start + page * CHECK_PAGE,
                       end = check_page_end(allocation, page);
             at < end; at = check_next_word(at)) {
            const uint32_t number = check_cell_load(check_cell_at(at)) >> CHECK_NUMBER_SHIFT;
            if (number != marked)
                check_history_mark(marked = number);
        }
    }
}

void check_allocations_mark(void)
{
    list_for_each(link, &check_allocations)
        mark_cells(container_of(link, struct check_allocation, link));
    check_arena_mark();
    for (size_t i = 0; i < MAX_UNREGISTERED; i++)
        if (unregistered[i].freed.epoch)
            unregistered[i].freed.epoch->is_marked = true;
}
