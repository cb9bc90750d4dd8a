#include "aicore/hazard/sites.h"

#include <stdlib.h>

#define FIRST_CAPACITY 64

/* Returns the slot that has the site, or the empty one in which it belongs. */
static uint32_t *find_slot(const struct sites *sites, const struct site *site)
{
    const uint64_t hash =
        ((uintptr_t)site->origin + (uintptr_t)site->call) * UINT64_C(0x9E3779B97F4A7C15);
    for (uint32_t i = (uint32_t)(hash >> 32);; i++) {
        uint32_t *slot = &sites->slots[i & (2 * sites->capacity - 1)];
        if (!*slot)
            return slot;
        const struct site *known = &sites->list[*slot - 1];
        if (known->origin == site->origin && known->call == site->call &&
            known->traits == site->traits)
            return slot;
    }
}

static bool grow(struct sites *sites)
{
    const uint32_t capacity = sites->capacity ? 2 * sites->capacity : FIRST_CAPACITY;
    struct site *list = realloc(sites->list, capacity * sizeof *list);
    if (!list)
        return false;
    sites->list = list;
    uint32_t *slots = calloc(2 * (size_t)capacity, sizeof *slots);
    if (!slots)
        return false;
    free(sites->slots);
    sites->slots = slots;
    sites->capacity = capacity;
    for (uint32_t i = 0; i < sites->count; i++)
        *find_slot(sites, &list[i]) = i + 1;
    return true;
}

uint32_t sites_number(struct sites *sites, const struct site *site)
{
    if (sites->count == sites->capacity) {
        AICORE_REQUIRE(sites->count < 1U << SITE_BITS,
                       "aicpu cannot check more than %u different call stacks", 1U << SITE_BITS);
        aicore_services->cancel_disable();
        const bool has_grown = grow(sites);
        aicore_services->cancel_enable();
        AICORE_REQUIRE(has_grown, "the host has no memory left");
    }
    uint32_t *slot = find_slot(sites, site);
    if (!*slot) {
        sites->list[sites->count] = *site;
        *slot = ++sites->count;
    }
    return *slot - 1;
}
