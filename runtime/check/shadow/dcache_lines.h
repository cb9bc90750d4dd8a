/* dcache_lines.h: the contents of each AI Core's scalar data cache. detect/dcache.h has the rules
 * by which they change. Everything here needs the lock. */
#ifndef AICPU_CHECK_SHADOW_DCACHE_LINES_H
#define AICPU_CHECK_SHADOW_DCACHE_LINES_H

#include "check/order/access_record.h"
#include "check/order/thread.h"

#define CHECK_LINE 64
#define CHECK_MAX_LINES 512
#define CHECK_WAYS 8

/* How many cleaned lines are remembered, in a hash table. It is a prime, so that flags at a regular
 * stride do not collide. */
#define CHECK_MAX_CLEANED 509

struct check_line {
    uintptr_t address;  /* 0 if the line is not in use */
    uint64_t loaded_at; /* this and the next count the core's accesses */
    uint64_t used_at;
    uint64_t dirty;    /* a bit for each byte */
    bool holds_data;   /* `data` is valid */
    bool holds_writes; /* `data` has writes that have not reached memory */
    bool is_polled;    /* it was loaded after a clean */
    bool has_leaked; /* a poll has seen a write through a pointer, as it could after an eviction */
    unsigned stale_reads;
    unsigned missed_polls;
    int64_t polled_since;
    struct check_access_record write; /* the write that made the line dirty */
    /* Another core's poll that followed the write but could not see it. */
    struct check_access_record missed;
    /* The contents of memory, when this core last loaded or wrote back the line. */
    char seen[CHECK_LINE];
    char data[CHECK_LINE]; /* what the core's tensor accesses read and write */
};

struct check_dcache {
    size_t sets;
    uint64_t clock;       /* counts accesses, to find the least recently used line */
    bool has_cleaned_all; /* the core has cleaned its whole cache, and has only read since */
    bool has_written;     /* a line may be dirty. Its own thread reads this without the lock. */
    uintptr_t cleaned[CHECK_MAX_CLEANED]; /* lines that have not been loaded since their clean */
    struct check_line lines[CHECK_MAX_LINES];
};

static inline struct check_dcache *check_own_dcache(void)
{
    return check_self.thread->cache;
}

/* A bit for each byte of the line that lies between `start` and `end`. */
static inline uint64_t check_line_bytes(const struct check_line *line, uintptr_t start,
                                        uintptr_t end)
{
    const uintptr_t first = start > line->address ? start - line->address : 0;
    const uintptr_t last = end - line->address < CHECK_LINE ? end - line->address : CHECK_LINE;
    return UINT64_MAX >> (CHECK_LINE - (last - first)) << first;
}

/* The line that holds the address, or else the one to evict for it. */
struct check_line *check_dcache_find_line(struct check_dcache *cache, uintptr_t address);

/* The line of another core in which the word at this address is dirty, or NULL. */
struct check_line *check_dcache_find_dirty_peer(uintptr_t address);

/* The latest access of one of these kinds to one of these bytes of the line, or NULL. This core's
 * own accesses through its cache do not count. */
const struct check_access_record *check_line_find_other_access(const struct check_line *line,
                                                               uint64_t bytes, unsigned kinds);

/* A bit for each byte that someone else has changed in memory since the core loaded the line. */
uint64_t check_line_changed_bytes(const struct check_line *line);

/* Whether another core has written this word, and the value is still only in that core's cache. */
bool check_dcache_withholds(uintptr_t address);

/* Empties the cache, and writes nothing back. */
void check_dcache_discard(struct check_dcache *cache);

/* For the garbage collector: marks the epochs that the lines refer to. */
void check_dcache_mark(const struct check_dcache *cache);

#endif
