/* vector_clock.h: sparse vector clocks, shared until they are written. NULL is the empty clock.
 *
 * Ticks come from one counter. A clock holds, for each actor, the last tick known to be in its
 * past.
 */
#ifndef AICPU_CHECK_ORDER_VECTOR_CLOCK_H
#define AICPU_CHECK_ORDER_VECTOR_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* An actor's key is a slot, for a stream or a host thread, above a part. Part 0 is the whole slot,
 * and covers the other parts, which are the blocks of a launch. */
static inline uint64_t check_key(uint32_t timeline, uint32_t part)
{
    return (uint64_t)timeline << 32 | part;
}

static inline uint64_t check_timeline_key(uint64_t key)
{
    return key >> 32 << 32;
}

struct check_clock;

struct check_clock *check_clock_share(struct check_clock *clock);

/* Leaves it empty. */
void check_clock_drop(struct check_clock **clock);

bool check_clock_covers(const struct check_clock *clock, uint64_t key, uint64_t tick);

/* Both return whether the clock has changed. */
bool check_clock_raise(struct check_clock **clock, uint64_t key, uint64_t tick);
bool check_clock_join(struct check_clock **clock, const struct check_clock *other);

#endif
