#include "check/shadow/history.h"

#include <stdlib.h>
#include <string.h>

/* When many blocks of one launch make the same kind of access to a word, only this many are
 * recorded. An actor that races with the others also races with these, unless it has synchronised
 * with exactly these. */
#define MAX_PEERS 4

/* Where the part of a history starts that is hashed and compared. */
#define CONTENT(history) ((const char *)&(history)->memory_kind)

size_t check_history_count;

static struct check_history **histories; /* indexed by number; NULL where a number is free */
static uint32_t *buckets;                /* a hash table of numbers, with `capacity` buckets */
static uint32_t capacity;
static uint32_t next_free = 1;

/* A new history is built here, and copied only if no equal one exists. */
static struct check_history *draft;
static uint32_t draft_capacity;

const struct check_history *check_history(uint32_t number)
{
    static const struct check_history none;
    return number ? histories[number] : &none;
}

static size_t content_size(const struct check_history *history)
{
    return (size_t)((const char *)&history->records[history->count] - CONTENT(history));
}

static void link_history(uint32_t number)
{
    uint32_t *bucket = &buckets[(histories[number]->hash >> 32) % capacity];
    histories[number]->next = *bucket;
    *bucket = number;
}

static void relink(void)
{
    memset(buckets, 0, capacity * sizeof *buckets);
    for (uint32_t number = 1; number < capacity; number++)
        if (histories[number])
            link_history(number);
}

static uint32_t take_number(void)
{
    while (next_free < capacity && histories[next_free])
        next_free++;
    if (next_free >= capacity) {
        const uint32_t old = capacity;
        capacity = old ? 2 * old : 1024;
        histories = check_resize(histories, capacity * sizeof(struct check_history *));
        memset(histories + old, 0, (capacity - old) * sizeof(struct check_history *));
        buckets = check_resize(buckets, capacity * sizeof *buckets);
        relink();
    }
    return next_free++;
}

static uint32_t intern_draft(void)
{
    const size_t size = content_size(draft);
    draft->hash = 0;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t bits;
        memcpy(&bits, CONTENT(draft) + at, sizeof bits);
        draft->hash = (draft->hash ^ draft->hash >> 31 ^ bits) * CHECK_MIX;
    }
    for (uint32_t number = capacity ? buckets[(draft->hash >> 32) % capacity] : 0; number;
         number = histories[number]->next)
        if (histories[number]->count == draft->count &&
            memcmp(CONTENT(histories[number]), CONTENT(draft), size) == 0)
            return number;

    const uint32_t number = take_number();
    const size_t whole = sizeof *draft + draft->count * sizeof *draft->records;
    histories[number] = memcpy(check_resize(NULL, whole), draft, whole);
    link_history(number);
    check_history_count++;
    return number;
}

static void begin_draft(const struct check_history *from)
{
    if (from->count >= draft_capacity) {
        draft_capacity = 2 * from->count + 1;
        draft = check_resize(draft, sizeof *draft + draft_capacity * sizeof *draft->records);
    }
    *draft = (struct check_history){ .memory_kind = from->memory_kind, .bytes = from->bytes };
}

uint32_t check_history_in_memory(uint32_t number, enum check_memory_kind memory_kind,
                                 unsigned bytes)
{
    const struct check_history *history = check_history(number);
    begin_draft(history);
    draft->memory_kind = (uint16_t)memory_kind;
    draft->bytes = (uint16_t)bytes;
    draft->count = history->count;
    memcpy(draft->records, history->records, history->count * sizeof *draft->records);
    return bytes ? intern_draft() : 0;
}

/* Whether `kind` conflicts with all that `other` does, so that its record can replace the
 * other's. */
static bool conflicts_with_more(unsigned kind, unsigned other)
{
    /* A write-back must not replace the record of its write, which is needed to tell a race from a
     * clean that comes too late. */
    return !(check_conflicts[other] & ~check_conflicts[kind]) &&
           (kind != CHECK_WRITE_BACK || other == kind);
}

/* Whether every race with the new record would also be a race with one that is there already. */
static bool adds_nothing(const struct check_history *history,
                         const struct check_access_record *record)
{
    unsigned covered = 0;
    unsigned peers = 0;
    for (const struct check_access_record *old = history->records;
         old < history->records + history->count; old++) {
        if (old->epoch == record->epoch && conflicts_with_more(old->kind, record->kind))
            covered |= old->bytes;
        peers += old->kind == record->kind && !(record->bytes & ~old->bytes) &&
                 old->epoch->key != record->epoch->key &&
                 check_timeline_key(old->epoch->key) == check_timeline_key(record->epoch->key) &&
                 !check_clock_covers(record->epoch->clock, old->epoch->key, old->epoch->tick);
    }
    return !(record->bytes & ~covered) || peers >= MAX_PEERS;
}

uint32_t check_history_after(uint32_t number, const struct check_actor *actor,
                             struct check_access_record record)
{
    const struct check_history *history = check_history(number);
    if (adds_nothing(history, &record))
        return number;
    begin_draft(history);
    const unsigned bytes = record.bytes;
    for (uint32_t i = 0; i < history->count; i++) {
        struct check_access_record old = history->records[i];
        if (old.epoch == record.epoch && old.origin == record.origin && old.kind == record.kind) {
            record.bytes |= old.bytes;
            continue;
        }
        if (conflicts_with_more(record.kind, old.kind) && check_actor_follows(actor, old.epoch))
            old.bytes &= (uint16_t)~bytes;
        if (old.bytes)
            draft->records[draft->count++] = old;
    }
    draft->records[draft->count++] = record;
    return intern_draft();
}

uint32_t check_history_without_reads(uint32_t number, struct aicpu_epoch since, unsigned bytes)
{
    const struct check_history *history = check_history(number);
    begin_draft(history);
    bool has_changed = false;
    for (uint32_t i = 0; i < history->count; i++) {
        struct check_access_record old = history->records[i];
        if ((old.kind == CHECK_READ || old.kind == CHECK_CACHED_READ) &&
            old.epoch->key == since.actor && old.epoch->tick >= since.tick) {
            old.bytes &= (uint16_t)~bytes;
            has_changed = true;
        }
        if (old.bytes)
            draft->records[draft->count++] = old;
    }
    return has_changed ? intern_draft() : number;
}

bool check_record_races(const struct check_access_record *earlier, const struct check_actor *actor,
                        const struct check_access_record *record)
{
    return earlier->bytes & record->bytes && check_conflicts[record->kind] >> earlier->kind & 1 &&
           !check_actor_follows(actor, earlier->epoch);
}

void check_history_mark(uint32_t number)
{
    if (number)
        histories[number]->is_marked = true;
}

void check_histories_sweep(void)
{
    for (uint32_t number = 1; number < capacity; number++) {
        struct check_history *history = histories[number];
        if (history && history->is_marked) {
            history->is_marked = false;
            for (uint32_t i = 0; i < history->count; i++)
                history->records[i].epoch->is_marked = true;
        } else if (history) {
            free(history);
            histories[number] = NULL;
            check_history_count--;
        }
    }
    next_free = 1;
    if (capacity)
        relink();
}
