#include "aicore/state/launch.h"

uint32_t launch_resident_groups(const struct aicore_launch *launch)
{
    const struct aicpu_chip *chip = aicore_services->chip();
    return (uint32_t)(launch->cubes ? chip->cube_cores : chip->vector_cores);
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
