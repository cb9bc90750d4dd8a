#include "check/order/vector_clock.h"

#include <stdlib.h>
#include <string.h>

#include "check/base/base.h"

/* The most parts that a clock keeps for one timeline, which is more than any chip has cores. Beyond
 * that, fold_parts() raises the timeline's own entry to the median of their ticks, which covers the
 * older half. That can hide a race but cannot invent one. Without it, a launch whose blocks all
 * synchronise with each other would take quadratic time. */
#define MAX_PARTS 96

struct entry {
    uint64_t key;
    uint64_t tick;
};

struct check_clock {
    uint32_t references;
    uint32_t count;
    struct entry entries[]; /* sorted by key */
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

uint64_t check_clock_reach(const struct check_clock *clock, uint64_t key)
{
    const uint64_t whole = tick_of(clock, check_timeline_key(key));
    const uint64_t part = tick_of(clock, key);
    return whole > part ? whole : part;
}

bool check_clock_covers(const struct check_clock *clock, uint64_t key, uint64_t tick)
{
    return tick_of(clock, check_timeline_key(key)) >= tick ||
           (key != check_timeline_key(key) && tick_of(clock, key) >= tick);
}

static int compare_ticks(const void *left, const void *right)
{
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

static void fold_parts(struct check_clock **clock)
{
    const struct entry *entries = (*clock)->entries;
    for (uint32_t i = 0; i + MAX_PARTS + 1 < (*clock)->count; i++) {
        const uint64_t whole = check_timeline_key(entries[i].key);
        if (check_timeline_key(entries[i + MAX_PARTS + 1].key) != whole)
            continue;
        uint64_t ticks[MAX_PARTS];
        for (uint32_t j = 0; j < MAX_PARTS; j++)
            ticks[j] = entries[i + 1 + j].tick;
        qsort(ticks, MAX_PARTS, sizeof *ticks, compare_ticks);
        check_clock_raise(clock, whole, ticks[MAX_PARTS / 2]);
        return;
    }
}

/* Replaces the clock with the maximum of the two, and returns whether that differs from it. Parts
 * that their timeline's own entry covers are left out. */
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
        const bool is_newer = takes_theirs && (!takes_ours || theirs[j].tick > ours[i].tick);
        const struct entry next = is_newer ? theirs[j] : ours[i];
        i += takes_ours;
        j += takes_theirs;
        if (next.key == check_timeline_key(next.key))
            whole = next;
        else if (check_timeline_key(next.key) == whole.key && next.tick <= whole.tick)
            continue;
        merged->entries[merged->count++] = next;
        has_changed |= is_newer;
    }
    if (!has_changed) {
        free(merged);
        return false;
    }
    check_clock_drop(clock);
    *clock = merged;
    fold_parts(clock);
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
