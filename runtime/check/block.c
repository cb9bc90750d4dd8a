/* block.c: the arena has a part for each power of two, cut into slots of that size, so an address
 * tells its block. A block takes at most the middle half of its slot; the rest is its red zone. */
#include "check/block.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "check/cache.h"
#include "check/poll.h"
#include "check/report.h"
#include "check/thread.h"

#define MIN_SLOT_BITS 9
#define CLASS_COUNT (CHECK_CLASS_BITS - MIN_SLOT_BITS + 1)
#define PAGE 4096

/* A launch's count may be far short of the struct that its kernel reads. */
#define MIN_ARGUMENTS_ROOM (32 << 10)

/* Larger blocks give their pages back when they are freed. A multiple of every page size. */
#define RETURN_UNIT ((uintptr_t)64 << 10)

#define MIN_GARBAGE 20000

/* So many ranges are remembered after aclrtHostUnregister, for the tasks that still use them. */
#define MAX_UNREGISTERED 256

static struct size_class {
    struct check_block **slots;
    size_t count;
    struct check_block *idle;
} classes[CLASS_COUNT];

static struct quarantine {
    struct aicpu_link blocks;
    size_t count;
    size_t weight;
    const size_t max_count;
    const size_t max_weight;
} quarantines[] = {
    [CHECK_ALLOCATION] = { LIST_INITIALIZER(quarantines[0].blocks), 0, 0, 4096, 16 << 20 },
    [CHECK_ARGUMENTS] = { LIST_INITIALIZER(quarantines[1].blocks), 0, 0, 64, 1 << 20 },
};

struct aicpu_link check_blocks = LIST_INITIALIZER(check_blocks);
static size_t filled_pages;

static struct check_block unregistered[MAX_UNREGISTERED]; /* a ring */
static size_t unregistered_count;

static struct size_class *class_at(uintptr_t address)
{
    return &classes[(address - check_arena) >> CHECK_CLASS_BITS];
}

static struct check_block *take_slot(unsigned bits)
{
    struct size_class *part = &classes[bits - MIN_SLOT_BITS];
    struct check_block *block = part->idle;
    if (block) {
        part->idle = block->next_idle;
        return block;
    }
    if (part->count >> (CHECK_CLASS_BITS - bits))
        return NULL;
    if (!(part->count & (part->count - 1)))
        part->slots =
            check_resize(part->slots, (2 * part->count + 1) * sizeof(struct check_block *));
    block = part->slots[part->count] = check_allocate(sizeof *block);
    block->start = check_arena + ((uintptr_t)(bits - MIN_SLOT_BITS) << CHECK_CLASS_BITS) +
                   (part->count++ << bits) + ((uintptr_t)1 << bits) / 4;
    return block;
}

static size_t page_count(const struct check_block *block)
{
    return (block->size + PAGE - 1) / PAGE;
}

struct check_block *check_block_new(enum check_block_kind kind, enum check_place place, size_t size,
                                    size_t alignment, const struct aicpu_site *made_at)
{
    size_t room = kind == CHECK_ARGUMENTS && size < MIN_ARGUMENTS_ROOM ? MIN_ARGUMENTS_ROOM : size;
    room = room < 2 * alignment ? 2 * alignment : room;
    unsigned bits = MIN_SLOT_BITS;
    while (bits <= CHECK_CLASS_BITS && room > ((size_t)1 << bits) / 2)
        bits++;
    struct check_block *block = bits <= CHECK_CLASS_BITS ? take_slot(bits) : NULL;
    if (!block)
        return NULL;
    *block = (struct check_block){
        .start = block->start, .size = size, .kind = kind, .place = place, .made_at = made_at
    };
    block->is_filled = check_allocate(page_count(block) + 1);
    list_append(&check_blocks, &block->link);
    return block;
}

static struct check_block *find_live(uintptr_t address)
{
    list_for_each(link, &check_blocks) {
        struct check_block *block = container_of(link, struct check_block, link);
        if (address - block->start < block->size)
            return block;
    }
    return NULL;
}

static struct check_block *find_unregistered(uintptr_t address)
{
    for (size_t age = 1; age <= MAX_UNREGISTERED; age++) {
        struct check_block *block = &unregistered[(unregistered_count - age) % MAX_UNREGISTERED];
        if (address - block->start < block->size)
            return block;
    }
    return NULL;
}

struct check_block *check_block_near(uintptr_t address)
{
    if (!check_in_arena(address)) {
        struct check_block *block = find_live(address);
        return block ? block : find_unregistered(address);
    }
    const size_t index = (address - check_arena) >> CHECK_CLASS_BITS;
    const size_t slot =
        (address - check_arena) % ((uintptr_t)1 << CHECK_CLASS_BITS) >> (index + MIN_SLOT_BITS);
    return index < CLASS_COUNT && slot < classes[index].count ? classes[index].slots[slot] : NULL;
}

static uintptr_t page_end(const struct check_block *block, size_t page)
{
    return block->start + ((page + 1) * PAGE < block->size ? (page + 1) * PAGE : block->size);
}

void check_block_fill(struct check_block *block, uintptr_t address)
{
    const size_t page = (address - block->start) / PAGE;
    if (block->is_filled[page])
        return;
    block->is_filled[page] = true;
    filled_pages++;
    /* Much that writes host memory is unseen, so only device memory starts unwritten. */
    const bool is_unwritten = block->kind == CHECK_ALLOCATION && block->place == CHECK_ON_DEVICE;
    const check_cell unwritten = is_unwritten ? CHECK_ALL_BYTES : 0;
    const uintptr_t end = page_end(block, page);
    uintptr_t at = block->start + page * PAGE;
    const check_cell whole =
        check_history_placed(0, block->place, CHECK_ALL_BYTES) << CHECK_NUMBER_SHIFT | unwritten;
    for (; at + CHECK_WORD <= end; at += CHECK_WORD)
        __atomic_store_n(check_arena_cell(at), whole, __ATOMIC_RELAXED);
    if (at < end)
        __atomic_store_n(check_arena_cell(at),
                         check_history_placed(0, block->place, check_bytes_from(at, end))
                                 << CHECK_NUMBER_SHIFT |
                             unwritten,
                         __ATOMIC_RELAXED);
}

/* Clears the cells, whose words the free counts as writing. */
static void wipe(uintptr_t at, uintptr_t end, struct check_use use)
{
    for (uint32_t judged = 0; at < end; at = check_next_word(at)) {
        const uint32_t number =
            __atomic_exchange_n(check_cell_at(at), 0, __ATOMIC_RELAXED) >> CHECK_NUMBER_SHIFT;
        use.bytes = (uint16_t)check_bytes_from(at, end);
        if (use.origin && number != judged)
            check_report_races(check_history(judged = number), &use, at);
    }
}

static bool keeps_its_pages(const struct check_block *block)
{
    return block->size < 4 * RETURN_UNIT;
}

void check_block_free(struct check_block *block, struct check_use use)
{
    for (size_t page = 0; page < page_count(block); page++) {
        if (block->is_filled[page])
            wipe(block->start + page * PAGE, page_end(block, page), use);
        filled_pages -= block->is_filled[page];
    }
    free(block->is_filled);
    block->is_filled = NULL;
    block->freed = use;
    list_remove(&block->link);
}

static void give_pages_back(const struct check_block *block)
{
    const uintptr_t start = block->start & -RETURN_UNIT;
    const size_t size = (block->start + block->size - start + RETURN_UNIT - 1) & -RETURN_UNIT;
    madvise((void *)start, size, MADV_DONTNEED);
    madvise(check_arena_cell(start), size, MADV_DONTNEED);
}

/* Without its pages, a block still costs page tables and addresses. */
static size_t weight_of(const struct check_block *block)
{
    return keeps_its_pages(block) ? block->size : block->size / PAGE;
}

void check_block_retire(struct check_block *block)
{
    struct quarantine *quarantine = &quarantines[block->kind];
    quarantine->weight += weight_of(block);
    if (!keeps_its_pages(block))
        give_pages_back(block);
    list_append(&quarantine->blocks, &block->link);
    quarantine->count++;

    while (quarantine->count > quarantine->max_count ||
           quarantine->weight > quarantine->max_weight) {
        struct check_block *oldest =
            container_of(quarantine->blocks.next, struct check_block, link);
        list_remove(&oldest->link);
        quarantine->count--;
        quarantine->weight -= weight_of(oldest);
        oldest->next_idle = class_at(oldest->start)->idle;
        class_at(oldest->start)->idle = oldest;
    }
}

static void set_place(uintptr_t at, uintptr_t end, enum check_place place)
{
    uint32_t before = UINT32_MAX;
    uint32_t after = 0;
    for (; at < end; at = check_next_word(at)) {
        if (check_in_arena(at))
            check_block_fill(check_block_near(at), at);
        else
            check_make_region(at);
        const unsigned bytes = check_bytes_from(at, end);
        check_cell old = check_cell_load(check_cell_at(at));
        do {
            const uint32_t number = old >> CHECK_NUMBER_SHIFT;
            if (number != before || bytes != CHECK_ALL_BYTES)
                after = check_history_placed(number, place, check_history(number)->bytes | bytes);
            before = bytes == CHECK_ALL_BYTES ? number : UINT32_MAX;
        } while (!__atomic_compare_exchange_n(check_cell_at(at), &old,
                                              after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES),
                                              false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    }
}

static bool is_in_live_block(uintptr_t start, size_t size)
{
    const struct check_block *block = check_block_near(start);
    return block && block->is_filled && start - block->start <= block->size &&
           size <= block->size - (start - block->start);
}

void check_block_register(uintptr_t start, size_t size, enum check_place place,
                          const struct aicpu_site *made_at)
{
    if (!check_in_arena(start)) {
        struct check_block *block = check_allocate(sizeof *block);
        *block = (struct check_block){ start, size, CHECK_REGISTRATION, place, .made_at = made_at };
        list_append(&check_blocks, &block->link);
        filled_pages += page_count(block);
        check_tracks_host_memory = true;
    }
    if (!check_in_arena(start) || is_in_live_block(start, size))
        set_place(start, start + size, place);
}

/* Pinned memory stays usable after its mapping has gone, except by kernels. */
static void report_unfinished_kernels(uintptr_t at, uintptr_t end, struct check_use use)
{
    for (; at < end; at = check_next_word(at)) {
        const struct check_history *history = check_history_at(at);
        use.bytes = (uint16_t)check_bytes_from(at, end);
        for (const struct check_use *old = history->uses; old < history->uses + history->count;
             old++)
            if (old->moment->work.is_kernel && check_use_races(old, check_self.thread->actor, &use))
                check_report_race(old, &use, at);
    }
}

void check_block_unregister(uintptr_t start, size_t size, struct check_use use)
{
    struct check_block *block = check_in_arena(start) ? NULL : find_live(start);
    if (!block && is_in_live_block(start, size)) {
        report_unfinished_kernels(start, start + size, use);
        set_place(start, start + size, check_block_near(start)->place);
    } else if (block) {
        wipe(start, start + size, use);
        filled_pages -= page_count(block);
        list_remove(&block->link);
        block->freed = use;
        unregistered[unregistered_count++ % MAX_UNREGISTERED] = *block;
        free(block);
    }
}

static void mark_cells(const struct check_block *block)
{
    uint32_t marked = 0;
    for (size_t page = 0; page < page_count(block); page++) {
        if (block->is_filled && !block->is_filled[page])
            continue;
        for (uintptr_t at = block->start + page * PAGE, end = page_end(block, page); at < end;
             at = check_next_word(at)) {
            const uint32_t number = check_cell_load(check_cell_at(at)) >> CHECK_NUMBER_SHIFT;
            if (number != marked)
                check_history_mark(marked = number);
        }
    }
}

/* Other threads go on meanwhile, but can only store what their memos hold. */
void check_collect_garbage(void)
{
    static size_t survivors;
    if (check_history_count + check_moment_count < 2 * survivors + MIN_GARBAGE + 8 * filled_pages)
        return;
    list_for_each(link, &check_blocks)
        mark_cells(container_of(link, struct check_block, link));
    for (const struct check_thread *thread = check_threads; thread; thread = thread->next) {
        if (thread->cache)
            check_cache_mark(thread->cache);
        check_polls_mark(thread);
        for (size_t i = 0; i < 1 << CHECK_MEMO_BITS; i++) {
            check_history_mark(thread->memos[i].before);
            check_history_mark(thread->memos[i].after);
        }
    }
    for (const struct size_class *part = classes; part < classes + CLASS_COUNT; part++)
        for (size_t i = 0; i < part->count; i++)
            if (part->slots[i]->freed.moment)
                part->slots[i]->freed.moment->is_marked = true;
    for (size_t i = 0; i < MAX_UNREGISTERED; i++)
        if (unregistered[i].freed.moment)
            unregistered[i].freed.moment->is_marked = true;
    check_histories_sweep();
    check_moments_sweep();
    survivors = check_history_count + check_moment_count;
}
