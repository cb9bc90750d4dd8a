/* dcache_lines.h: the contents of each AI Core's scalar data cache. detect/dcache.h has the rules
 * by which they change. Everything here needs the lock. */
#ifndef AICPU_CHECK_SHADOW_DCACHE_LINES_H
#define AICPU_CHECK_SHADOW_DCACHE_LINES_H

#include "check/order/access_record.h"
#include "check/order/thread.h"

#define CHECK_LINE 64
#define CHECK_MAX_LINES 512
#define CHECK_WAYS 8

/* A prime, so that flags at a regular pitch do not meet. */
#define CHECK_MAX_CLEANED 509

struct check_line {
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
    int64_t polled_since;
    struct check_access_record write;  /* the first, while it is dirty */
    struct check_access_record missed; /* a poll that came after the write, and could not see it */
    char seen[CHECK_LINE];             /* memory, as this core last knew it */
    char data[CHECK_LINE];
};

struct check_dcache {
    size_t sets;
    uint64_t clock;
    bool has_cleaned_all;                 /* and has only read since */
    uintptr_t cleaned[CHECK_MAX_CLEANED]; /* lines that have not been loaded since their clean */
    struct check_line lines[CHECK_MAX_LINES];
};

static inline struct check_dcache *check_own_dcache(void)
{
    return check_self.thread->cache;
}

static inline uint64_t check_line_bytes(const struct check_line *line, uintptr_t start,
                                        uintptr_t end)
{
    const uintptr_t first = start > line->address ? start - line->address : 0;
    const uintptr_t last = end - line->address < CHECK_LINE ? end - line->address : CHECK_LINE;
    return UINT64_MAX >> (CHECK_LINE - (last - first)) << first;
}

/* Its line, or else the one that has to make room for it. */
struct check_line *check_dcache_find_line(struct check_dcache *cache, uintptr_t address);

/* Another core's line in which this word is dirty. */
struct check_line *check_dcache_find_dirty_peer(uintptr_t address);

/* The latest use of one of these kinds, on one of these bytes, that is not this core's scalar one.
 */
const struct check_access_record *check_line_find_other_access(const struct check_line *line,
                                                               uint64_t bytes, unsigned kinds);

/* Where memory has changed since the core saw it, other than by its own pointers. */
uint64_t check_line_changed_bytes(const struct check_line *line);

bool check_dcache_withholds(uintptr_t address);

void check_dcache_mark(const struct check_dcache *cache);

#endif
