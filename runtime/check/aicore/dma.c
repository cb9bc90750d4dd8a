/* dma.c: an AI Core's DMA to and from global memory, which bypasses its data cache. */
#include <string.h>

#include "check/aicore/aicore.h"
#include "check/detect/access.h"
#include "check/detect/dcache.h"
#include "check/detect/poll.h"
#include "check/detect/sync.h"
#include "check/report/report.h"
#include "check/shadow/old_values.h"

#define MIN_TILE 512

/* DMA moves whole blocks of 32 bytes, and the device pads each allocation to allow for that.
 * Returns the size of the read without the part that lies in the padding. */
static size_t without_padding(uintptr_t address, size_t size)
{
    const struct check_allocation *allocation =
        check_in_arena(address) ? check_allocation_near(address) : NULL;
    if (!allocation || allocation->freed.epoch || address < allocation->start)
        return size;
    const size_t offset = address - allocation->start;
    const size_t padded = (allocation->size + 63) / 32 * 32;
    return offset + size <= allocation->size || offset + size > padded ? size
           : offset < allocation->size                                 ? allocation->size - offset
                                                                       : 0;
}

/* DMA bypasses the cache. So a read misses what is in the core's own dirty lines, and a write will
 * be undone when such a line is written back. */
static void check_against_dirty_lines(const struct check_access *access)
{
    const uintptr_t end = access->address + access->size;
    for (size_t i = 0; i < check_own_dcache()->sets * CHECK_WAYS; i++) {
        const struct check_line *line = &check_own_dcache()->lines[i];
        if (!line->address || !line->dirty || line->address >= end ||
            line->address + CHECK_LINE <= access->address || !access->size)
            continue;
        const struct check_access_record record = check_access_record_of(access);
        if (check_kind_writes(access->kind))
            check_report_undone(&record, &line->write, line->address);
        else if (line->dirty & check_line_bytes(line, access->address, end))
            check_report_unflushed(&line->write, &record, line->address);
    }
}

/* A word of padding has no history, and a word that is partly padding has one of its own. */
static bool may_read_padding(const struct check_access *access)
{
    if (access->kind != CHECK_READ || !check_in_arena(access->address))
        return false;
    const uintptr_t last = access->address + access->size - 1;
    if (access->size <= CHECK_WORD || !check_in_arena(last))
        return true;
    const check_cell cell = check_cell_load(check_arena_cell(last));
    return !cell || cell != check_cell_load(check_arena_cell(last) - 1);
}

/* Checks one burst. A read is changed in place: it loses its padding, and may become a poll. All
 * cores copy all the time, so each step takes the lock only if it has something to do. */
static void transfer(struct check_access *access, bool may_poll)
{
    if (check_self.thread->pending_poll || check_polls_are_unresolved()) {
        CHECK_LOCKED
        check_dcache_finish_pointer_read();
    }
    check_own_dcache()->has_cleaned_all = false;
    if (may_read_padding(access)) {
        CHECK_LOCKED
        access->size = without_padding(access->address, access->size);
    }
    if (check_polls_note_transfer(access->address, may_poll ? access->size : 0))
        access->kind = CHECK_POLL;
    if (check_own_dcache()->has_written) {
        CHECK_LOCKED
        check_against_dirty_lines(access);
    }
    check_range(access);
}

/* A kernel's next tile usually follows its last, and the CPU does not fetch across pages. */
static void expect_next_tile(uintptr_t address, size_t size)
{
    if (size >= MIN_TILE)
        check_cells_prefetch(address + size, size);
}

static void check_burst(struct check_access access)
{
    if (access.kind != CHECK_READ)
        check_old_values_save(access.address, access.size);
    transfer(&access, false);
    /* When many cores add to one counter, its history keeps only a few of them. A core that polls
     * the counter must be ordered after all of them, so each one also releases. */
    if (access.kind == CHECK_UPDATE && access.size <= CHECK_MAX_FLAG_WRITE)
        for (size_t at = 0; at < access.size; at += CHECK_WORD)
            check_release(access.address + at);
}

/* The first burst does all that a copy does only once. The others need nothing but their cells,
 * unless they may set a flag or meet a dirty line. */
static void transfers(const struct aicpu_bursts *bursts, enum aicpu_transfer kind, uintptr_t code)
{
    struct check_access access = { bursts->address, bursts->size,
                                   kind == AICPU_DMA_READ    ? CHECK_READ
                                   : kind == AICPU_DMA_WRITE ? CHECK_WRITE
                                                             : CHECK_UPDATE,
                                   code, .is_direct = true };
    const bool is_plain = !check_own_dcache()->has_written &&
                          (kind == AICPU_DMA_READ || access.size > CHECK_MAX_FLAG_WRITE);
    for (size_t i = 0; i < bursts->count; i++) {
        if (i && is_plain && (i = check_cached_bursts(&access, bursts, i)) == bursts->count)
            break;
        access.address = aicpu_burst_address(bursts, i);
        check_burst(access);
    }
    if (bursts->count == 1)
        expect_next_tile(access.address, access.size);
}

/* The copy is made before the check, so that each write whose value it gets is already recorded. */
static void fetches(void *to, const void *from, size_t size, bool may_repeat, uintptr_t code)
{
    struct check_access access = { (uintptr_t)from, size, CHECK_READ, code, .is_direct = true };
    memmove(to, from, size);
    if (!may_repeat)
        check_polls_note_transfer(0, 0);
    transfer(&access, size <= CHECK_MAX_POLLED_FETCH && check_in_arena(access.address));
    if (access.kind != CHECK_POLL) {
        check_dcache_rewind_read(to, access.address, access.size);
        expect_next_tile(access.address, access.size);
        return;
    }
    CHECK_LOCKED
    {
        check_polls_confirm(access.address, access.size);
        struct check_access word = access;
        word.size = 1;
        for (; word.address < access.address + access.size; word.address += CHECK_WORD)
            if (check_dcache_find_dirty_peer(word.address))
                check_dcache_poll(&word);
        check_acquire_word(check_self.thread->actor, access.address, access.size);
    }
}

void check_observe_dma(struct aicpu_aicore_hooks *hooks)
{
    hooks->transfers = transfers;
    hooks->fetches = fetches;
}
