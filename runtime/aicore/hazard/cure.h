/* cure.h: words the change to a kernel that removes a race.
 *
 * Every cure starts "put `CODE` before the CALL at PLACE", for the later of the two calls. The code
 * is a barrier, or a flag that is set and waited for at once, so it cannot deadlock. Where the
 * kernel has a queue or a flag that was meant to give the order, "; or " and a hint at that follow.
 */
#ifndef AICPU_AICORE_HAZARD_CURE_H
#define AICPU_AICORE_HAZARD_CURE_H

#include "aicore/hazard/hazards.h"

#define CURE_SIZE 2048

struct race_side {
    struct site site;
    enum pipe pipe;
    bool is_write;
};

struct race {
    struct race_side earlier, later;
    enum aicore_buffer buffer;
    uint64_t address;
    bool is_warning;

    /* cure_prepare() sets these, from the core's state at the later call. */
    bool has_tpipe;
    uint8_t taken_ids; /* of the event between the two pipes */
    char hint[CURE_SIZE / 2];

    struct race *next;
};

/* `tick` is that of the earlier call. */
void cure_prepare(const struct aicore *core, struct race *race, uint64_t tick);

/* At the end of the core. */
void cure_word(const struct aicore *core, const struct race *race, char cure[CURE_SIZE]);

#endif
