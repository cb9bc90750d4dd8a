/* vector_clock.h: sparse vector clocks.
 *
 * All ticks come from one global counter. For each actor, a clock holds the latest tick of that
 * actor which is known to have happened before. Clocks are reference-counted and never change: an
 * update makes a new one. NULL is the empty clock.
 */
#ifndef AICPU_CHECK_ORDER_VECTOR_CLOCK_H
#define AICPU_CHECK_ORDER_VECTOR_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* An actor's key has two halves. Each stream and each host thread has a timeline of its own. Part 0
 * is the stream or thread itself, and part n + 1 is block n of a launch on that stream. In a clock,
 * the entry for part 0 also covers every other part of its timeline. */
static inline uint64_t check_key(uint32_t timeline, uint32_t part)
{
    return (uint64_t)timeline << 32 | part;
}

/* The key of part 0 of the same timeline. */
static inline uint64_t check_timeline_key(uint64_t key)
{
    return key >> 32 << 32;
}

struct check_clock;

/* Returns a new reference. */
struct check_clock *check_clock_share(struct check_clock *clock);

/* Gives up a reference, and sets the pointer to NULL. */
void check_clock_drop(struct check_clock **clock);

/* The latest tick of that actor which the clock covers. */
uint64_t check_clock_reach(const struct check_clock *clock, uint64_t key);

/* Whether the clock has reached that tick of that actor. */
bool check_clock_covers(const struct check_clock *clock, uint64_t key, uint64_t tick);

/* The first raises one entry, and the second raises every entry to that of `other`. Neither lowers
 * any. Both return whether the clock has changed. */
bool check_clock_raise(struct check_clock **clock, uint64_t key, uint64_t tick);
bool check_clock_join(struct check_clock **clock, const struct check_clock *other);

#endif
