/* sites.h: gives each call in a kernel's source a small number, so that a stamp can name it. */
#ifndef AICPU_AICORE_HAZARD_SITES_H
#define AICPU_AICORE_HAZARD_SITES_H

#include "aicore/state/aicore.h"

/* A stamp is an instruction's tick, followed by this many bits for the number of its site. */
#define SITE_BITS 20

/* What decides whether the hardware or the compiler orders an instruction. */
enum {
    SITE_UNIT_FLAG = 1,
    SITE_RAW_SCALAR = 2 /* a scalar access that is not made through a tensor */
};

struct site {
    const struct check_origin *origin;
    const char *call;
    unsigned traits;
};

/* A hash table, which starts as all zeros. */
struct sites {
    struct site *list;
    uint32_t *slots; /* each is a number plus 1, or 0; there are twice `capacity` */
    uint32_t count, capacity;
};

uint32_t sites_number(struct sites *sites, const struct site *site);

static inline uint64_t stamp_of(uint64_t tick, uint32_t site)
{
    return tick << SITE_BITS | site;
}

/* No stamp of that tick is larger. */
static inline uint64_t last_stamp_of(uint64_t tick)
{
    return stamp_of(tick + 1, 0) - 1;
}

static inline uint64_t stamp_tick(uint64_t stamp)
{
    return stamp >> SITE_BITS;
}

static inline uint32_t stamp_site(uint64_t stamp)
{
    return stamp & ((1U << SITE_BITS) - 1);
}

#endif
