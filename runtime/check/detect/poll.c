#include "check/detect/poll.h"

#include "check/detect/sync.h"
#include "check/report/cure.h"
#include "check/shadow/cell_runs.h"
#include "check/shadow/dcache_lines.h"
#include "check/shadow/history.h"
#include "check/shadow/old_values.h"

/* More than a chip has cores, since a loop may poll one flag for each. Beyond this, reports are
 * made at once. */
#define MAX_DEFERRED 128

#define FLAG_WRITES                                                                                \
    (CHECK_BIT(FLAG_STORE) | CHECK_BIT(BARE_STORE) | CHECK_BIT(UPDATE) | CHECK_BIT(WORD_WRITE))

struct range {
    uintptr_t address;
    size_t size;
};

/* A core has at most one of these for each cache line. */
struct deferred_report {
    check_reporter *report;
    struct check_access_record records[2];
    uintptr_t address;
};

struct check_polls {
    /* When the core last synchronised; its actor is 0 if no core is running. */
    struct aicpu_epoch since;
    struct range fetched; /* what the core's last DMA read */
    struct range polled;  /* what its last polling DMA read */
    struct check_access pointer_read;
    bool has_just_deferred; /* only its own thread uses this */
    size_t count;
    struct deferred_report deferred[MAX_DEFERRED];
};

static bool is_about(const struct deferred_report *deferred, uintptr_t address, size_t size)
{
    return deferred->address / CHECK_LINE >= address / CHECK_LINE &&
           deferred->address / CHECK_LINE <= (address + size - 1) / CHECK_LINE;
}

static const struct deferred_report *find_deferred(const struct check_polls *polls,
                                                   uintptr_t address, size_t size)
{
    for (size_t i = 0; i < polls->count; i++)
        if (is_about(&polls->deferred[i], address, size))
            return &polls->deferred[i];
    return NULL;
}

static const struct check_access_record *write_of(const struct deferred_report *deferred)
{
    return &deferred->records[!check_kind_writes(deferred->records[0].kind)];
}

void check_polls_end(struct check_thread *thread)
{
    struct check_polls *polls = thread->polls;
    if (!polls)
        return;
    for (const struct deferred_report *deferred = polls->deferred;
         deferred < polls->deferred + polls->count; deferred++)
        deferred->report(&deferred->records[0], &deferred->records[1], deferred->address);
    polls->count = polls->since.actor = 0;
}

void check_polls_restart(void)
{
    struct check_thread *thread = check_self.thread;
    if (!thread->polls)
        thread->polls = check_allocate(sizeof *thread->polls);
    struct check_polls *polls = thread->polls;
    check_polls_end(thread);
    polls->since = check_actor_begin_epoch(thread->actor);
    polls->fetched.size = polls->polled.size = polls->pointer_read.size = 0;
    polls->has_just_deferred = false;
}

/* Finds the core that made the read. Returns NULL unless the read may still turn out to be a
 * poll. */
static struct check_polls *find_reader(const struct check_access_record *read, uintptr_t address)
{
    if (!read->epoch->work.aicore_kind ||
        (read->kind != CHECK_CACHED_READ && read->kind != CHECK_READ))
        return NULL;
    for (const struct check_thread *thread = check_threads; thread; thread = thread->next) {
        struct check_polls *polls = thread->polls;
        if (polls && polls->since.actor == read->epoch->key &&
            polls->since.tick <= read->epoch->tick &&
            (read->kind == CHECK_CACHED_READ ||
             address - polls->fetched.address < polls->fetched.size))
            return polls;
    }
    return NULL;
}

bool check_polls_defer(check_reporter *report, const struct check_access_record *first,
                       const struct check_access_record *second, uintptr_t address)
{
    struct check_polls *polls =
        find_reader(check_kind_writes(first->kind) ? second : first, address);
    if (!polls || second->kind == CHECK_FREE)
        return false;
    if (find_deferred(polls, address, 1))
        return true;
    if (polls->count == MAX_DEFERRED)
        return false;
    polls->deferred[polls->count++] =
        (struct deferred_report){ report, { *first, *second }, address };
    if (polls == check_self.thread->polls)
        polls->has_just_deferred = true;
    return true;
}

/* Removes the loop's first read from the histories, so that a later write does not race with it. */
static void forget_reads(struct aicpu_epoch since, uintptr_t at, uintptr_t end)
{
    for (; at < end; at = check_next_word(at)) {
        check_cell *cell = check_cell_at(at);
        for (check_cell old; (old = check_cell_load(cell));) {
            const uint32_t after = check_history_without_reads(old >> CHECK_NUMBER_SHIFT, since,
                                                               check_bytes_from(at, end));
            if (check_cell_swap(cell, old, after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES)))
                break;
        }
    }
}

void check_polls_confirm(uintptr_t address, size_t size)
{
    struct check_polls *polls = check_self.thread->polls;
    size_t kept = 0;
    for (size_t i = 0; i < polls->count; i++)
        if (!is_about(&polls->deferred[i], address, size))
            polls->deferred[kept++] = polls->deferred[i];
    polls->count = kept;
    forget_reads(polls->since, address, address + size);
    check_cure_note_poll();
}

static void take_for_poll(uintptr_t address, size_t size)
{
    check_polls_confirm(address, size);
    check_acquire_word(check_self.thread->actor, address, size);
}

bool check_polls_have_just_deferred(void)
{
    return check_self.thread->polls->has_just_deferred;
}

void check_polls_rewind(void *value, uintptr_t address, size_t size)
{
    struct check_polls *polls = check_self.thread->polls;
    polls->has_just_deferred = false;
    const struct deferred_report *deferred = find_deferred(polls, address, size);
    if (deferred && !check_old_values_restore(value, address, size) &&
        FLAG_WRITES >> write_of(deferred)->kind & 1 &&
        write_of(deferred)->size <= CHECK_MAX_FLAG_WRITE)
        take_for_poll(address, size);
}

void check_polls_note_pointer(const struct check_access *read)
{
    check_self.thread->polls->pointer_read = *read;
}

bool check_polls_are_unresolved(void)
{
    const struct check_polls *polls = check_self.thread->polls;
    return polls->pointer_read.size || polls->has_just_deferred;
}

void check_polls_resolve_pointer_read(void)
{
    struct check_polls *polls = check_self.thread->polls;
    const struct check_access *read = &polls->pointer_read;
    const struct deferred_report *deferred =
        read->size ? find_deferred(polls, read->address, read->size) : NULL;
    if (deferred && write_of(deferred)->size <= CHECK_MAX_FLAG_WRITE &&
        (read->kind == CHECK_FLAG_LOAD || FLAG_WRITES >> write_of(deferred)->kind & 1))
        take_for_poll(read->address, read->size);
    polls->pointer_read.size = 0;
    polls->has_just_deferred = false;
}

bool check_polls_note_transfer(uintptr_t address, size_t size)
{
    struct check_polls *polls = check_self.thread->polls;
    const bool is_poll =
        size && ((polls->fetched.address == address && polls->fetched.size == size) ||
                 (polls->polled.address == address && polls->polled.size == size));
    polls->fetched = (struct range){ address, size };
    if (is_poll)
        polls->polled = polls->fetched;
    return is_poll;
}

void check_polls_mark(const struct check_thread *thread)
{
    for (size_t i = 0; thread->polls && i < thread->polls->count; i++) {
        thread->polls->deferred[i].records[0].epoch->is_marked = true;
        thread->polls->deferred[i].records[1].epoch->is_marked = true;
    }
}
