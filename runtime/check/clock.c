#include "check/clock.h"

#include <stdlib.h>
#include <string.h>

#include "check/base.h"

struct entry {
    uint64_t key;
    uint64_t tick;
};

struct check_clock {
    uint32_t references;
    uint32_t count;
    struct entry entries[]; /* by rising key */
};

struct check_clock *check_clock_share(struct check_clock *clock)
{
    if (clock)
        clock->references++;
    return clock;
}

void check_clock_drop(struct check_clock **clock)
{
    if (*clock && --(*clock)->references == 0)
        free(*clock);
    *clock = NULL;
}

static uint64_t tick_of(const struct check_clock *clock, uint64_t key)
{
    for (uint32_t low = 0, high = clock ? clock->count : 0; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (clock->entries[middle].key == key)
            return clock->entries[middle].tick;
        if (clock->entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

bool check_clock_covers(const struct check_clock *clock, uint64_t key, uint64_t tick)
{
    return tick_of(clock, check_whole(key)) >= tick ||
           (key != check_whole(key) && tick_of(clock, key) >= tick);
}

/* Leaves out the parts that their whole covers. */
static bool merge(struct check_clock **clock, const struct entry *theirs, uint32_t their_count)
{
    const struct entry *ours = *clock ? (*clock)->entries : NULL;
    const uint32_t our_count = *clock ? (*clock)->count : 0;
    struct check_clock *merged =
        check_resize(NULL, sizeof *merged + ((size_t)our_count + their_count) * sizeof *ours);
    merged->references = 1;
    merged->count = 0;
    bool has_changed = false;
    struct entry whole = { 0 };
    for (uint32_t i = 0, j = 0; i < our_count || j < their_count;) {
        const bool takes_ours = i < our_count && (j == their_count || ours[i].key <= theirs[j].key);
        const bool takes_theirs = !takes_ours || (j < their_count && ours[i].key == theirs[j].key);
        const bool is_news = takes_theirs && (!takes_ours || theirs[j].tick > ours[i].tick);
        const struct entry next = is_news ? theirs[j] : ours[i];
        i += takes_ours;
        j += takes_theirs;
        if (next.key == check_whole(next.key))
            whole = next;
        else if (check_whole(next.key) == whole.key && next.tick <= whole.tick)
            continue;
        merged->entries[merged->count++] = next;
        has_changed |= is_news;
    }
    if (!has_changed) {
        free(merged);
        return false;
    }
    check_clock_drop(clock);
    *clock = merged;
    return true;
}

bool check_clock_raise(struct check_clock **clock, uint64_t key, uint64_t tick)
{
    return merge(clock, &(struct entry){ key, tick }, 1);
}

bool check_clock_join(struct check_clock **clock, const struct check_clock *other)
{
    return other && other != *clock && merge(clock, other->entries, other->count);
}
