#include "check/detect/dcache.h"

#include <string.h>

#include "check/detect/poll.h"
#include "check/detect/sync.h"
#include "check/detect/write_back.h"
#include "check/report/report.h"
#include "check/shadow/allocation.h"
#include "core/base/spin.h"

/* A line is evicted after this many stale reads, so that a polling loop without a clean still
 * ends. */
#define MAX_STALE_READS 1000

/* For the same reason, a dirty line is written back after other cores have polled it that often,
 * and for this long. */
#define MAX_POLLED_TIME (2 * AICPU_SECOND)

void check_dcache_finish_pointer_read(void)
{
    check_acquire_pending_poll(check_self.thread);
    check_polls_resolve_pointer_read();
}

/* A poll has not seen a value, because the value is still in the line of another core. */
static void count_missed_poll(struct check_line *holder, const struct check_access_record *poll,
                              bool follows_write)
{
    if (follows_write && !holder->has_leaked)
        holder->missed = *poll;
    if (!holder->holds_writes || ++holder->missed_polls < MAX_STALE_READS)
        return;
    if (holder->missed_polls == MAX_STALE_READS)
        holder->polled_since = aicpu_now();
    if (aicpu_now() - holder->polled_since > MAX_POLLED_TIME) {
        check_report_unflushed(&holder->write, poll, holder->address);
        check_line_drop_data(holder);
    }
}

void check_dcache_poll(const struct check_access *access)
{
    const struct check_line word = { .address = access->address & -(uintptr_t)CHECK_LINE };
    const uint64_t bytes = check_line_bytes(&word, access->address, access->address + access->size);
    const struct check_access_record *write =
        check_line_find_other_access(&word, bytes, CHECK_BIT(CACHED_WRITE));
    if (!write)
        return;
    struct check_actor *actor = check_self.thread->actor;
    const bool follows_write = check_actor_follows(actor, write->epoch);
    struct check_access_record poll = check_access_record_of(access);
    poll.kind = CHECK_POLL;
    struct check_line *holder = check_dcache_find_dirty_peer(access->address);
    if (holder) {
        count_missed_poll(holder, &poll, follows_write);
        return;
    }
    /* A clean releases its write-back at the address, and an eviction does not. So after this
     * acquire, a write-back that is still not ordered was an eviction. */
    check_acquire_published(actor, access->address);
    const struct check_access_record *back =
        check_line_find_other_access(&word, bytes, CHECK_BIT(WRITE_BACK));
    if (follows_write && back && !check_actor_follows(actor, back->epoch))
        check_report_unflushed(write, &poll, word.address);
}

static struct check_line *load_line(uintptr_t address)
{
    struct check_dcache *cache = check_own_dcache();
    struct check_line *line = check_dcache_find_line(cache, address);
    address &= -(uintptr_t)CHECK_LINE;
    if (line->address != address || line->stale_reads >= MAX_STALE_READS) {
        check_line_evict(line);
        uintptr_t *cleaned = &cache->cleaned[address / CHECK_LINE % CHECK_MAX_CLEANED];
        *line = (struct check_line){ .address = address,
                                     .loaded_at = cache->clock + 1,
                                     .is_polled = *cleaned == address || cache->has_cleaned_all };
        *cleaned = *cleaned == address ? 0 : *cleaned;
        memcpy(line->seen, (const void *)address, CHECK_LINE);
    }
    line->used_at = ++cache->clock;
    return line;
}

/* Only a read through a tensor really gets the stale value. If it is in a polling loop, the loop
 * then goes round again, so its report can wait. */
static void check_for_stale_read(struct check_line *line, uintptr_t start, uintptr_t end,
                                 const struct check_access_record *record, bool is_tensor_read)
{
    const uint64_t stale =
        check_line_changed_bytes(line) & check_line_bytes(line, start, end) & ~line->dirty;
    const struct check_access_record *writer =
        stale ? check_line_find_other_access(line, stale, CHECK_WRITING_KINDS) : NULL;
    line->stale_reads += stale != 0;
    if (!writer)
        return;
    const bool is_below_limit = line->stale_reads < MAX_STALE_READS;
    const bool is_ordered = check_actor_follows(check_self.thread->actor, writer->epoch);
    /* A correct poll can miss a store that comes just after its clean. It is a bug only if the core
     * goes on missing it. */
    if (is_below_limit && line->is_polled && !is_ordered)
        return;
    const bool may_be_loop = is_below_limit && is_tensor_read && (line->is_polled || !is_ordered);
    if (!may_be_loop || !check_polls_defer(check_report_stale, writer, record, start))
        check_report_stale(writer, record, line->address);
}

/* Moves the value to or from the line, and marks written bytes as dirty. For an access through a
 * pointer, `value` is NULL, and the line first puts its data into memory. */
static void pass_through(struct check_line *line, uintptr_t start, uintptr_t end, char *value,
                         const struct check_access_record *record)
{
    const bool is_write = check_kind_writes(record->kind);
    if (!value)
        check_line_drop_data(line);
    else if (!line->holds_data)
        memcpy(line->data, line->dirty ? (const char *)line->address : line->seen, CHECK_LINE);
    if (value && is_write && !line->holds_writes && line->dirty)
        memcpy(line->seen, line->data, CHECK_LINE);
    line->holds_data = value != NULL;
    if (is_write) {
        line->write = line->dirty ? line->write : *record;
        line->dirty |= check_line_bytes(line, start, end);
        line->holds_writes = value != NULL;
        check_own_dcache()->has_written = true;
    }
    char *cached = line->data + start % CHECK_LINE;
    if (value)
        memcpy(is_write ? cached : value, is_write ? value : cached, end - start);
}

bool check_dcache_access(const struct check_access *access, char *value)
{
    const struct check_allocation *allocation = check_allocation_near(access->address);
    const uintptr_t end = access->address + access->size;
    const bool is_write = check_kind_writes(access->kind);
    if (!allocation || allocation->kind != CHECK_FROM_MALLOC ||
        end - allocation->start > allocation->size) {
        if (value)
            memcpy(is_write ? (void *)access->address : value,
                   is_write ? value : (void *)access->address, access->size);
        return false;
    }

    bool is_poll = !is_write;
    check_own_dcache()->has_cleaned_all &= !is_write;
    const struct check_access_record record = check_access_record_of(access);
    for (uintptr_t at = access->address, stop; at < end; at = stop) {
        stop = (at | (CHECK_LINE - 1)) + 1 < end ? (at | (CHECK_LINE - 1)) + 1 : end;
        const uint64_t clock_before = check_own_dcache()->clock;
        struct check_line *line = load_line(at);
        is_poll &= line->is_polled;
        if (!is_write && line->is_polled && line->loaded_at > clock_before)
            check_polls_confirm(line->address, CHECK_LINE);
        if (!is_write)
            check_for_stale_read(line, at, stop, &record, value != NULL);
        pass_through(line, at, stop, value ? value + (at - access->address) : NULL, &record);
    }
    if (is_poll)
        check_dcache_poll(access);
    return is_poll;
}

enum check_kind check_dcache_pointer(const struct check_access *access)
{
    struct check_access cached = *access;
    cached.kind = check_kind_writes(access->kind) ? CHECK_CACHED_WRITE : CHECK_CACHED_READ;
    CHECK_LOCKED
    {
        check_dcache_finish_pointer_read();
        if (check_dcache_access(&cached, NULL)) {
            cached.kind = CHECK_POLL;
            check_self.thread->pending_poll = access->address;
        } else if (cached.kind == CHECK_CACHED_READ) {
            check_polls_note_pointer(access);
        }
    }
    return cached.kind;
}

/* In this model, a write through a pointer reaches memory at once. Until its line is cleaned, only
 * that line knows the old value. */
void check_dcache_rewind_read(void *value, uintptr_t address, size_t size)
{
    if (!check_polls_have_just_deferred())
        return;
    CHECK_LOCKED
    {
        for (uintptr_t at = address; at < address + size; at++) {
            const struct check_line *holder = check_dcache_find_dirty_peer(at);
            if (holder && !holder->holds_writes && holder->dirty >> at % CHECK_LINE & 1)
                ((char *)value)[at - address] = holder->seen[at % CHECK_LINE];
        }
        check_polls_rewind(value, address, size);
    }
}
