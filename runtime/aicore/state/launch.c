#include "aicore/state/launch.h"

uint32_t launch_resident_groups(const struct aicore_launch *launch)
{
    const struct aicpu_chip *chip = aicore_services->chip();
    return (uint32_t)(launch->cubes ? chip->cube_cores : chip->vector_cores);
}

static uint32_t groups_within(uint32_t limit, uint32_t per_group)
{
    return !limit || !per_group ? UINT32_MAX : limit < per_group ? 1 : limit / per_group;
}

uint32_t launch_limited_groups(const struct aicore_launch *launch)
{
    const uint32_t by_cubes = groups_within(launch->cube_limit, launch->cubes);
    const uint32_t by_vectors = groups_within(launch->vector_limit, launch->vectors);
    const uint32_t groups = by_cubes < by_vectors ? by_cubes : by_vectors;
    return groups == UINT32_MAX ? 0 : groups;
}

void launch_lock(struct aicore_launch *launch)
{
    aicore_services->cancel_disable();
    pthread_mutex_lock(&launch->lock);
}

void launch_unlock(struct aicore_launch *launch)
{
    pthread_mutex_unlock(&launch->lock);
    aicore_services->cancel_enable();
}
