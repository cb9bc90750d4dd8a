#include "check/shadow/dcache_lines.h"

#include "check/shadow/history.h"

struct check_line *check_dcache_find_line(struct check_dcache *cache, uintptr_t address)
{
    struct check_line *set = &cache->lines[address / CHECK_LINE % cache->sets * CHECK_WAYS];
    struct check_line *victim = set;
    for (struct check_line *line = set; line < set + CHECK_WAYS; line++) {
        if (line->address == (address & -(uintptr_t)CHECK_LINE))
            return line;
        if (victim->address && (!line->address || line->used_at < victim->used_at))
            victim = line;
    }
    return victim;
}

struct check_line *check_dcache_find_dirty_peer(uintptr_t address)
{
    for (const struct check_thread *thread = check_threads; thread; thread = thread->next) {
        if (!thread->cache || thread == check_self.thread)
            continue;
        struct check_line *line = check_dcache_find_line(thread->cache, address);
        if (line->address == (address & -(uintptr_t)CHECK_LINE) &&
            line->dirty & check_line_bytes(line, address, check_next_word(address)))
            return line;
    }
    return NULL;
}

const struct check_access_record *check_line_find_other_access(const struct check_line *line,
                                                               uint64_t bytes, unsigned kinds)
{
    const struct check_actor *actor = check_self.thread->actor;
    const struct check_access_record *latest = NULL;
    for (size_t at = 0; at < CHECK_LINE; at += CHECK_WORD) {
        const struct check_history *history = check_history_at(line->address + at);
        for (const struct check_access_record *record = history->records;
             record < history->records + history->count; record++)
            if (kinds >> record->kind & 1 && record->bytes & bytes >> at &&
                !(record->epoch->key == actor->key && CHECK_CACHED_KINDS >> record->kind & 1) &&
                (!latest || record->epoch->tick > latest->epoch->tick))
                latest = record;
    }
    return latest;
}

uint64_t check_line_changed_bytes(const struct check_line *line)
{
    uint64_t changed = 0;
    for (size_t i = 0; i < CHECK_LINE; i++)
        changed |= (uint64_t)(line->seen[i] != ((const char *)line->address)[i]) << i;
    return line->holds_writes ? changed : changed & ~line->dirty;
}

bool check_dcache_withholds(uintptr_t address)
{
    struct check_line *line = check_dcache_find_dirty_peer(address);
    if (line && !line->holds_writes)
        line->has_leaked |= !check_actor_follows(check_self.thread->actor, line->write.epoch);
    return line && line->holds_writes;
}

void check_dcache_discard(struct check_dcache *cache)
{
    for (size_t i = 0; cache->clock && i < CHECK_MAX_LINES; i++)
        cache->lines[i].address = 0;
    cache->clock = 0;
    cache->has_written = false;
}

void check_dcache_mark(const struct check_dcache *cache)
{
    for (const struct check_line *line = cache->lines; line < cache->lines + CHECK_MAX_LINES;
         line++)
        if (line->address && line->dirty) {
            line->write.epoch->is_marked = true;
            (line->missed.epoch ? line->missed : line->write).epoch->is_marked = true;
        }
}
