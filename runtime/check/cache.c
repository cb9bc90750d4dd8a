#include "check/cache.h"

#include <string.h>

#include "check/access.h"
#include "check/block.h"
#include "check/cure.h"
#include "check/old_values.h"
#include "check/poll.h"
#include "check/report.h"
#include "check/sync.h"
#include "core/base/spin.h"

#define LINE 64
#define MAX_LINES 512
#define WAYS 8

/* A line that is read stale this often is evicted, so that a loop which lacks its clean ends. */
#define STALE_PATIENCE 1000

/* So is a dirty line that other cores have polled as often, and for so long. */
#define AWAITED_PATIENCE (2 * AICPU_SECOND)

/* A prime, so that flags at a regular pitch do not meet. */
#define CLEANS 509

struct line {
    uintptr_t address; /* 0 if it is free */
    uint64_t loaded_at;
    uint64_t used_at;
    uint64_t dirty; /* a bit for each byte */
    bool holds_data;
    bool holds_writes; /* that memory lacks */
    bool is_polled;    /* it was loaded after a clean */
    bool has_leaked;   /* a poll has seen a pointer's write, as it would after an eviction */
    unsigned stale_reads;
    unsigned missed_polls;
    int64_t awaited_since;
    struct check_use write;  /* the first, while it is dirty */
    struct check_use missed; /* a poll that came after the write, and could not see it */
    char seen[LINE];         /* memory, as this core last knew it */
    char data[LINE];
};

struct check_cache {
    size_t sets;
    uint64_t clock;
    bool has_cleaned_all;      /* and has only read since */
    uintptr_t cleaned[CLEANS]; /* lines that have not been loaded since their clean */
    struct line lines[MAX_LINES];
};

static struct check_cache *own_cache(void)
{
    return check_self.thread->cache;
}

/* The core's last read through a pointer has been made by now. */
static void settle(void)
{
    check_settle_poll(check_self.thread);
    check_polls_settle();
}

static uint64_t bytes_of(const struct line *line, uintptr_t start, uintptr_t end)
{
    const uintptr_t first = start > line->address ? start - line->address : 0;
    const uintptr_t last = end - line->address < LINE ? end - line->address : LINE;
    return UINT64_MAX >> (LINE - (last - first)) << first;
}

/* The latest use of one of these kinds, on one of these bytes, that is not this core's scalar one.
 */
static const struct check_use *find_other(const struct line *line, uint64_t bytes, unsigned kinds)
{
    const struct check_actor *actor = check_self.thread->actor;
    const struct check_use *latest = NULL;
    for (size_t at = 0; at < LINE; at += CHECK_WORD) {
        const struct check_history *history = check_history_at(line->address + at);
        for (const struct check_use *use = history->uses; use < history->uses + history->count;
             use++)
            if (kinds >> use->kind & 1 && use->bytes & bytes >> at &&
                !(use->moment->key == actor->key && CHECK_CACHED_KINDS >> use->kind & 1) &&
                (!latest || use->moment->tick > latest->moment->tick))
                latest = use;
    }
    return latest;
}

/* Where memory has changed since the core saw it, other than by its own pointers. */
static uint64_t changed_bytes(const struct line *line)
{
    uint64_t changed = 0;
    for (size_t i = 0; i < LINE; i++)
        changed |= (uint64_t)(line->seen[i] != ((const char *)line->address)[i]) << i;
    return line->holds_writes ? changed : changed & ~line->dirty;
}

static void report_overwritten(const struct line *line)
{
    const uint64_t changed = changed_bytes(line);
    const struct check_use *other = changed ? find_other(line, changed, CHECK_WRITING_KINDS) : NULL;
    if (other)
        check_report_undone(other, &line->write, line->address);
}

static void give_up_data(struct line *line)
{
    if (line->holds_writes) {
        report_overwritten(line);
        memcpy((void *)line->address, line->data, LINE);
        memcpy(line->seen, line->data, LINE);
    }
    line->holds_data = line->holds_writes = false;
}

/* Enters the write-back into the shadow, for whoever comes later in this run of the program. */
static void record_write_back(const struct line *line)
{
    struct check_actor *actor = check_self.thread->actor;
    struct check_use use = line->write;
    use.moment = check_actor_moment(actor);
    const bool is_late = use.moment != line->write.moment;
    for (size_t at = 0; at < LINE; at += CHECK_WORD) {
        use.kind = CHECK_WHOLE_LINE;
        check_add_use(line->address + at, CHECK_ALL_BYTES, use);
        use.kind = CHECK_WRITE_BACK;
        if (is_late)
            check_add_use(line->address + at, line->dirty >> at & CHECK_ALL_BYTES, use);
    }
}

static void write_back(struct line *line)
{
    const struct check_use *reader =
        find_other(line, line->dirty, CHECK_BIT(READ) | CHECK_BIT(CACHED_READ));
    if (reader &&
        check_clock_covers(reader->moment->clock, line->write.moment->key,
                           line->write.moment->tick) &&
        !check_polls_defer(check_report_unflushed, &line->write, reader,
                           line->address + (unsigned)__builtin_ctzll(line->dirty)))
        check_report_unflushed(&line->write, reader, line->address);
    if (!line->holds_writes)
        report_overwritten(line);
    check_old_values_add(line->address, line->seen, LINE, line->dirty);
    give_up_data(line);
    record_write_back(line);
}

/* A poll may come before a clean. It must not depend on an eviction. */
static void evict(struct line *line)
{
    if (line->address && line->dirty) {
        if (line->missed.moment)
            check_report_unflushed(&line->write, &line->missed, line->address);
        write_back(line);
    }
    line->address = 0;
}

/* Its line, or else the one that has to make room for it. */
static struct line *find_line(struct check_cache *cache, uintptr_t address)
{
    struct line *set = &cache->lines[address / LINE % cache->sets * WAYS];
    struct line *victim = set;
    for (struct line *line = set; line < set + WAYS; line++) {
        if (line->address == (address & -(uintptr_t)LINE))
            return line;
        if (victim->address && (!line->address || line->used_at < victim->used_at))
            victim = line;
    }
    return victim;
}

/* Another core's line in which this word is dirty. */
static struct line *find_holder(uintptr_t address)
{
    for (const struct check_thread *thread = check_threads; thread; thread = thread->next) {
        if (!thread->cache || thread == check_self.thread)
            continue;
        struct line *line = find_line(thread->cache, address);
        if (line->address == (address & -(uintptr_t)LINE) &&
            line->dirty & bytes_of(line, address, check_next_word(address)))
            return line;
    }
    return NULL;
}

bool check_cache_withholds(uintptr_t address)
{
    struct line *line = find_holder(address);
    if (line && !line->holds_writes)
        line->has_leaked |= !check_actor_follows(check_self.thread->actor, line->write.moment);
    return line && line->holds_writes;
}

static void miss(struct line *holder, const struct check_use *poll, bool follows_write)
{
    if (follows_write && !holder->has_leaked)
        holder->missed = *poll;
    if (!holder->holds_writes || ++holder->missed_polls < STALE_PATIENCE)
        return;
    if (holder->missed_polls == STALE_PATIENCE)
        holder->awaited_since = aicpu_now();
    if (aicpu_now() - holder->awaited_since > AWAITED_PATIENCE) {
        check_report_unflushed(&holder->write, poll, holder->address);
        give_up_data(holder);
    }
}

/* A poll never races, but it can look for a value that its writer does not clean. */
static void judge_poll(const struct check_access *access)
{
    const struct line word = { .address = access->address & -(uintptr_t)LINE };
    const uint64_t bytes = bytes_of(&word, access->address, access->address + access->size);
    const struct check_use *write = find_other(&word, bytes, CHECK_BIT(CACHED_WRITE));
    if (!write)
        return;
    struct check_actor *actor = check_self.thread->actor;
    const bool follows_write = check_actor_follows(actor, write->moment);
    struct check_use poll = check_use_of(access);
    poll.kind = CHECK_POLL;
    struct line *holder = find_holder(access->address);
    if (holder) {
        miss(holder, &poll, follows_write);
        return;
    }
    /* A clean has published its write-back, and an eviction has not. */
    check_acquire_published(actor, access->address);
    const struct check_use *back = find_other(&word, bytes, CHECK_BIT(WRITE_BACK));
    if (follows_write && back && !check_actor_follows(actor, back->moment))
        check_report_unflushed(write, &poll, word.address);
}

static struct line *load_line(uintptr_t address)
{
    struct check_cache *cache = own_cache();
    struct line *line = find_line(cache, address);
    address &= -(uintptr_t)LINE;
    if (line->address != address || line->stale_reads >= STALE_PATIENCE) {
        evict(line);
        uintptr_t *cleaned = &cache->cleaned[address / LINE % CLEANS];
        *line = (struct line){ .address = address,
                               .loaded_at = cache->clock + 1,
                               .is_polled = *cleaned == address || cache->has_cleaned_all };
        *cleaned = *cleaned == address ? 0 : *cleaned;
        memcpy(line->seen, (const void *)address, LINE);
    }
    line->used_at = ++cache->clock;
    return line;
}

/* Only a tensor's read gets the stale value, and so goes round again if it is in a loop. */
static void judge_read(struct line *line, uintptr_t start, uintptr_t end,
                       const struct check_use *use, bool is_tensors)
{
    const uint64_t stale = changed_bytes(line) & bytes_of(line, start, end) & ~line->dirty;
    const struct check_use *writer = stale ? find_other(line, stale, CHECK_WRITING_KINDS) : NULL;
    line->stale_reads += stale != 0;
    if (!writer)
        return;
    const bool is_patient = line->stale_reads < STALE_PATIENCE;
    const bool is_ordered = check_actor_follows(check_self.thread->actor, writer->moment);
    /* A poll may well miss a store that comes just after its clean. Missing it again is a bug. */
    if (is_patient && line->is_polled && !is_ordered)
        return;
    const bool may_be_loop = is_patient && is_tensors && (line->is_polled || !is_ordered);
    if (!may_be_loop || !check_polls_defer(check_report_stale, writer, use, start))
        check_report_stale(writer, use, line->address);
}

static void pass_through(struct line *line, uintptr_t start, uintptr_t end, char *value,
                         const struct check_use *use)
{
    const bool is_write = check_kind_writes(use->kind);
    if (!value)
        give_up_data(line);
    else if (!line->holds_data)
        memcpy(line->data, line->dirty ? (const char *)line->address : line->seen, LINE);
    if (value && is_write && !line->holds_writes && line->dirty)
        memcpy(line->seen, line->data, LINE);
    line->holds_data = value != NULL;
    if (is_write) {
        line->write = line->dirty ? line->write : *use;
        line->dirty |= bytes_of(line, start, end);
        line->holds_writes = value != NULL;
    }
    char *cached = line->data + start % LINE;
    if (value)
        memcpy(is_write ? cached : value, is_write ? value : cached, end - start);
}

/* With no value, the program makes the access itself. Returns whether it is a poll. */
static bool touch(const struct check_access *access, char *value)
{
    const struct check_block *block = check_block_near(access->address);
    const uintptr_t end = access->address + access->size;
    const bool is_write = check_kind_writes(access->kind);
    if (!block || block->kind != CHECK_ALLOCATION || end - block->start > block->size) {
        if (value)
            memcpy(is_write ? (void *)access->address : value,
                   is_write ? value : (void *)access->address, access->size);
        return false;
    }

    bool is_poll = !is_write;
    own_cache()->has_cleaned_all &= !is_write;
    const struct check_use use = check_use_of(access);
    for (uintptr_t at = access->address, stop; at < end; at = stop) {
        stop = (at | (LINE - 1)) + 1 < end ? (at | (LINE - 1)) + 1 : end;
        const uint64_t last_use = own_cache()->clock;
        struct line *line = load_line(at);
        is_poll &= line->is_polled;
        if (!is_write && line->is_polled && line->loaded_at > last_use)
            check_polls_confirm(line->address, LINE);
        if (!is_write)
            judge_read(line, at, stop, &use, value != NULL);
        pass_through(line, at, stop, value ? value + (at - access->address) : NULL, &use);
    }
    if (is_poll)
        judge_poll(access);
    return is_poll;
}

enum check_kind check_cache_pointer(const struct check_access *access)
{
    struct check_access cached = *access;
    cached.kind = check_kind_writes(access->kind) ? CHECK_CACHED_WRITE : CHECK_CACHED_READ;
    CHECK_LOCKED
    {
        settle();
        if (touch(&cached, NULL)) {
            cached.kind = CHECK_POLL;
            check_self.thread->polled = access->address;
        } else if (cached.kind == CHECK_CACHED_READ) {
            check_polls_note_pointer(access);
        }
    }
    return cached.kind;
}

static void access_outside(const struct check_access *access, void *value)
{
    const bool is_write = check_kind_writes(access->kind);
    check_range(access);
    if (value)
        memcpy(is_write ? (void *)access->address : value,
               is_write ? value : (void *)access->address, access->size);
}

/* After a read whose value the checker makes. A pointer's write reaches memory at once here, so
 * until its clean only its line knows the old value. */
static void rewind_if_in_doubt(void *value, uintptr_t address, size_t size)
{
    if (!check_polls_are_in_doubt())
        return;
    CHECK_LOCKED
    {
        for (uintptr_t at = address; at < address + size; at++) {
            const struct line *holder = find_holder(at);
            if (holder && !holder->holds_writes && holder->dirty >> at % LINE & 1)
                ((char *)value)[at - address] = holder->seen[at % LINE];
        }
        check_polls_rewind(value, address, size);
    }
}

static void cached(void *address, void *value, size_t size, bool is_write, uintptr_t code)
{
    struct check_access access = { (uintptr_t)address, size,
                                   is_write ? CHECK_CACHED_WRITE : CHECK_CACHED_READ,
                                   .code = code };
    if (!check_in_arena(access.address)) {
        access_outside(&access, value);
        return;
    }
    CHECK_LOCKED
    {
        settle();
        char unused;
        if (touch(&access, value ? value : &unused) && value) {
            access.kind = CHECK_POLL;
            check_acquire_word(check_self.thread->actor, access.address, size);
        }
    }
    if (value && is_write) {
        check_range(&access);
    } else if (value) {
        check_scalar(&access);
        rewind_if_in_doubt(value, access.address, size);
    }
}

static void uncached(void *address, void *value, size_t size, bool is_write, uintptr_t code)
{
    const struct check_access access = { (uintptr_t)address, size,
                                         is_write ? CHECK_FLAG_STORE : CHECK_POLL, code,
                                         .is_direct = true };
    CHECK_LOCKED
    settle();
    if (is_write) {
        check_release(access.address);
        check_old_values_save(access.address, size);
    }
    access_outside(&access, value);
    if (is_write || !check_in_arena(access.address))
        return;
    CHECK_LOCKED
    {
        check_cure_note_poll();
        judge_poll(&access);
        check_acquire_word(check_self.thread->actor, access.address, size);
    }
}

/* Whoever polls one of their words learns all that this core has done, the write-backs too. */
static void clean_lines(struct line *lines, size_t count)
{
    for (struct line *line = lines; line < lines + count; line++)
        if (line->address && line->dirty)
            write_back(line);
    for (struct line *line = lines; line < lines + count; line++) {
        for (size_t at = 0; line->address && at < LINE; at += CHECK_WORD)
            if (line->dirty >> at & CHECK_ALL_BYTES)
                check_publish(line->address + at, check_self.thread->actor);
        line->address = 0;
    }
}

static void cleans(const void *address, bool is_entire)
{
    const uintptr_t start = (uintptr_t)address & -(uintptr_t)LINE;
    CHECK_LOCKED
    {
        settle();
        check_self.thread->polled = 0;
        struct check_cache *cache = own_cache();
        struct line *line = find_line(cache, start);
        if (is_entire) {
            cache->has_cleaned_all = true;
            clean_lines(cache->lines, cache->sets * WAYS);
        } else {
            cache->cleaned[start / LINE % CLEANS] = start;
            clean_lines(line, line->address == start);
        }
    }
}

/* Whole blocks may reach into the padding, as the device allows for. */
static size_t without_padding(uintptr_t address, size_t size)
{
    const struct check_block *block = check_in_arena(address) ? check_block_near(address) : NULL;
    if (!block || block->freed.moment || address < block->start)
        return size;
    const size_t offset = address - block->start;
    const size_t padded = (block->size + 63) / 32 * 32;
    return offset + size <= block->size || offset + size > padded ? size
           : offset < block->size                                 ? block->size - offset
                                                                  : 0;
}

/* DMA goes round the cache, and so misses or undoes the core's own dirty lines. */
static void judge_own_lines(const struct check_access *access)
{
    const uintptr_t end = access->address + access->size;
    for (size_t i = 0; own_cache()->clock && i < own_cache()->sets * WAYS; i++) {
        const struct line *line = &own_cache()->lines[i];
        if (!line->address || !line->dirty || line->address >= end ||
            line->address + LINE <= access->address || !access->size)
            continue;
        const struct check_use use = check_use_of(access);
        if (check_kind_writes(access->kind))
            check_report_undone(&use, &line->write, line->address);
        else if (line->dirty & bytes_of(line, access->address, end))
            check_report_unflushed(&line->write, &use, line->address);
    }
}

/* Takes a read's padding off, and changes its kind if it is a poll. */
static void transfer(struct check_access *access, bool may_poll)
{
    CHECK_LOCKED
    {
        settle();
        own_cache()->has_cleaned_all = false;
        if (access->kind == CHECK_READ)
            access->size = without_padding(access->address, access->size);
        if (check_polls_note_transfer(access->address, may_poll ? access->size : 0))
            access->kind = CHECK_POLL;
        judge_own_lines(access);
    }
    check_range(access);
}

static void transfers(const void *address, size_t size, enum aicpu_transfer kind, uintptr_t code)
{
    struct check_access access = { (uintptr_t)address, size,
                                   kind == AICPU_DMA_READ    ? CHECK_READ
                                   : kind == AICPU_DMA_WRITE ? CHECK_WRITE
                                                             : CHECK_UPDATE,
                                   code, .is_direct = true };
    if (kind != AICPU_DMA_READ)
        check_old_values_save(access.address, size);
    transfer(&access, false);
    /* A history keeps only a few of the cores that count a word up, and its poller needs all. */
    if (kind == AICPU_DMA_UPDATE && size <= CHECK_MAX_FLAG_WRITE)
        for (size_t at = 0; at < size; at += CHECK_WORD)
            check_release(access.address + at);
}

/* The copy comes first, so that every write whose value it gets is in the shadow by then. */
static void fetches(void *to, const void *from, size_t size, uintptr_t code)
{
    struct check_access access = { (uintptr_t)from, size, CHECK_READ, code, .is_direct = true };
    memmove(to, from, size);
    transfer(&access, size <= CHECK_MAX_POLLED_FETCH && check_in_arena(access.address));
    if (access.kind != CHECK_POLL) {
        rewind_if_in_doubt(to, access.address, access.size);
        return;
    }
    CHECK_LOCKED
    {
        check_polls_confirm(access.address, access.size);
        struct check_access word = access;
        word.size = 1;
        for (; word.address < access.address + access.size; word.address += CHECK_WORD)
            if (find_holder(word.address))
                judge_poll(&word);
        check_acquire_word(check_self.thread->actor, access.address, access.size);
    }
}

static struct aicpu_epoch synchronises(void)
{
    struct aicpu_epoch epoch = { 0 };
    CHECK_LOCKED
    {
        settle();
        check_polls_restart();
        epoch = check_actor_epoch(check_self.thread->actor);
    }
    return epoch;
}

static void releases(uintptr_t key)
{
    synchronises();
    check_release(key);
}

static void needs_wait(uintptr_t key, struct aicpu_epoch wait, uint32_t flag, uintptr_t code)
{
    CHECK_LOCKED
    {
        const struct check_use set =
            check_use_of(&(struct check_access){ .kind = CHECK_UPDATE, .code = code });
        if (!wait.actor || !check_has_published(key, wait))
            check_report_flag_overflow(&set, flag);
    }
}

static void begins(bool is_cube, uint32_t index, size_t cache_size)
{
    CHECK_LOCKED
    {
        struct check_thread *thread = check_self.thread;
        if (!thread->cache)
            thread->cache = check_allocate(sizeof *thread->cache);
        memset(thread->cache->cleaned, 0, sizeof thread->cache->cleaned);
        thread->cache->sets = cache_size / LINE / WAYS;
        thread->cache->clock = 0;
        thread->cache->has_cleaned_all = false;
        thread->actor->work.core = is_cube ? "AIC" : "AIV";
        thread->actor->work.core_index = index;
        /* Its calls take effect in their order. */
        thread->actor->has_had_barrier = true;
        check_polls_restart();
        check_self.is_core = true;
    }
}

static void ends(bool flushes)
{
    CHECK_LOCKED
    {
        settle();
        for (size_t i = 0; own_cache()->clock && i < MAX_LINES; i++) {
            struct line *line = &own_cache()->lines[i];
            if (flushes)
                evict(line);
            else if (line->address && line->dirty)
                check_report_dropped(&line->write, line->address);
            line->address = 0;
        }
        check_polls_end(check_self.thread);
    }
}

void check_cache_mark(const struct check_cache *cache)
{
    for (const struct line *line = cache->lines; line < cache->lines + MAX_LINES; line++)
        if (line->address && line->dirty) {
            line->write.moment->is_marked = true;
            (line->missed.moment ? line->missed : line->write).moment->is_marked = true;
        }
}

const struct aicpu_aicore_hooks check_core_watcher = {
    .begins = begins,
    .ends = ends,
    .cached = cached,
    .uncached = uncached,
    .cleans = cleans,
    .transfers = transfers,
    .fetches = fetches,
    .releases = releases,
    .acquires = check_acquire,
    .waits = synchronises,
    .needs_wait = needs_wait,
};
