/* memory.c: follows what the runtime does to the program's memory: allocating, freeing, registering
 * and copying it, and writing or awaiting values in it. */
#include "core/memory/memory.h"

#include "check/detect/access.h"
#include "check/detect/release.h"
#include "check/detect/sync.h"
#include "check/observe/observe.h"
#include "check/report/report.h"
#include "check/shadow/arena.h"
#include "check/shadow/old_values.h"
#include "core/memory/copy.h"

#define ALIGNMENT 64
#define LARGEST_FLAG 8

static void *take(enum aicpu_memory_kind memory_kind, size_t size, size_t padded)
{
    (void)padded;
    const struct aicpu_site *site = check_services->site_of_call();
    const struct check_allocation *allocation = NULL;
    CHECK_LOCKED
    allocation = check_allocation_new(
        CHECK_FROM_MALLOC, memory_kind == AICPU_ON_DEVICE ? CHECK_ON_DEVICE : CHECK_PINNED, size,
        ALIGNMENT, site);
    return allocation ? (void *)allocation->start : NULL;
}

static void give_back(void *start)
{
    CHECK_LOCKED
    check_arena_retire(check_allocation_near((uintptr_t)start));
}

const struct aicpu_allocator check_allocator = { take, give_back };

/* An access by the call of the runtime that this thread is in. */
static struct check_access access_by_call(const void *start, size_t size, enum check_kind kind)
{
    return (struct check_access){ (uintptr_t)start, size, kind,
                                  .call = check_services->site_of_call() };
}

static void memory_freed(void *start, size_t size)
{
    const struct check_access access = access_by_call(start, size, CHECK_FREE);
    CHECK_LOCKED
    check_allocation_free(check_allocation_near(access.address), check_access_record_of(&access));
}

static void memory_registered(const struct aicpu_allocation *range)
{
    const struct aicpu_site *site = check_services->site_of_call();
    CHECK_LOCKED
    check_allocation_register((uintptr_t)range->start, range->size,
                              range->is_mapped ? CHECK_MAPPED : CHECK_PINNED, site);
}

static void memory_unregistered(const struct aicpu_allocation *range)
{
    const struct check_access access = access_by_call(range->start, range->size, CHECK_FREE);
    CHECK_LOCKED
    check_allocation_unregister(access.address, access.size, check_access_record_of(&access));
}

/* The runtime is about to validate a range that a call names, and may refuse it. Report it
 * first. */
static void range_named(const void *start, size_t size, bool is_write)
{
    if (!check_in_arena((uintptr_t)start))
        return;
    const struct check_access access =
        access_by_call(start, size, is_write ? CHECK_WRITE : CHECK_READ);
    CHECK_LOCKED
    {
        const struct check_allocation *allocation = check_allocation_near(access.address);
        const size_t offset = allocation ? access.address - allocation->start : 0;
        const bool starts_inside = allocation && offset < allocation->size;
        const struct check_access_record record = check_access_record_of(&access);
        if (!starts_inside || allocation->freed.epoch || size > allocation->size - offset)
            check_report_invalid(&record, access.address, starts_inside && allocation->freed.epoch);
    }
}

static bool is_set_flag(uintptr_t address)
{
    bool is_set = false;
    CHECK_LOCKED
    {
        const struct check_history *history = check_history_at(address);
        for (uint32_t i = 0; i < history->count; i++)
            is_set |= history->records[i].kind == CHECK_FLAG_STORE;
    }
    return is_set;
}

static bool may_be_flag(const struct aicpu_copy *copy)
{
    return copy->rows == 1 && copy->width <= LARGEST_FLAG;
}

/* For a task that was accepted only because its host memory was registered: reports if it no longer
 * is. Call this after checking the access. Then either the unregistration finds the access in the
 * shadow, or this finds the cells cleared. */
static void need_registration(const struct check_access *access)
{
    if (check_in_arena(access->address) || check_cell_load(check_cell_at(access->address)))
        return;
    CHECK_LOCKED
    {
        const struct check_allocation *allocation = check_allocation_near(access->address);
        const struct check_access_record record = check_access_record_of(access);
        if (allocation && allocation->freed.epoch)
            check_report_freed(allocation, &record, access->address);
    }
}

static void copy_begins(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    const struct aicpu_site *site = stream ? stream->running : check_services->site_of_call();
    const bool is_small = may_be_flag(copy);
    if (stream)
        check_act_as(stream);
    if (copy->rows == 1)
        check_old_values_save((uintptr_t)copy->destination, copy->width);
    if (copy->reduction) {
        check_reduction(&(struct check_access){ (uintptr_t)copy->source, copy->width, CHECK_READ,
                                                .call = site },
                        &(struct check_access){ (uintptr_t)copy->destination, copy->width,
                                                CHECK_UPDATE, .call = site });
        return;
    }
    for (size_t row = 0; row < copy->rows; row++) {
        const struct check_access read = { (uintptr_t)copy->source + row * copy->source_pitch,
                                           copy->source ? copy->width : 0,
                                           is_small ? CHECK_WORD_READ : CHECK_READ, .call = site };
        const struct check_access write = { (uintptr_t)copy->destination +
                                                row * copy->destination_pitch,
                                            copy->width, is_small ? CHECK_WORD_WRITE : CHECK_WRITE,
                                            .call = site };
        check_copy(&read, &write);
        if (copy->needs_pinned_source)
            need_registration(&read);
        if (copy->needs_pinned_destination)
            need_registration(&write);
    }
    if (is_small && check_cell_load(check_cell_at((uintptr_t)copy->destination)))
        check_release((uintptr_t)copy->destination + CHECK_BY_COPY);
}

static void copy_ends(struct aicpu_stream *stream, const struct aicpu_copy *copy)
{
    if (may_be_flag(copy) && is_set_flag((uintptr_t)copy->source))
        check_acquire((uintptr_t)copy->source);
    if (stream)
        check_act_as(NULL);
}

static void use_word(struct aicpu_stream *stream, const uint64_t *word, enum check_kind kind)
{
    check_act_as(stream);
    const struct check_access access = { (uintptr_t)word, sizeof *word, kind,
                                         .call = stream->running };
    check_range(&access);
    need_registration(&access);
    if (kind == CHECK_FLAG_STORE)
        check_flag_store(&access);
    check_act_as(NULL);
}

static void value_written(struct aicpu_stream *stream, const uint64_t *word)
{
    use_word(stream, word, CHECK_FLAG_STORE);
}

static void value_awaited(struct aicpu_stream *stream, const uint64_t *word)
{
    use_word(stream, word, CHECK_POLL);
}

static void string_printed(const char *string, size_t limit, uintptr_t code)
{
    check_string(string, limit, code);
}

void check_observe_memory(struct aicpu_observer *observer)
{
    observer->memory_freed = memory_freed;
    observer->memory_registered = memory_registered;
    observer->memory_unregistered = memory_unregistered;
    observer->range_named = range_named;
    observer->copy_begins = copy_begins;
    observer->copy_ends = copy_ends;
    observer->string_printed = string_printed;
    observer->value_written = value_written;
    observer->value_awaited = value_awaited;
}
