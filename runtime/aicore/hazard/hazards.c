#include "aicore/hazard/hazards.h"

#include <stdlib.h>
#include <string.h>

#include "aicore/hazard/races.h"

static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static struct hazards *spares;

static struct hazards *take_spare(void)
{
    pthread_mutex_lock(&spare_lock);
    struct hazards *hazards = spares;
    spares = spares ? spares->next : NULL;
    pthread_mutex_unlock(&spare_lock);
    return hazards;
}

void hazards_begin(struct aicore *core)
{
    struct hazards *hazards = take_spare();
    if (!hazards && !(hazards = calloc(1, sizeof *hazards))) {
        aicore_services->log_error("check", "the host has no memory left for the checker");
        abort();
    }
    const struct aicore_launch *launch = core->launch;
    clocks_restart(&hazards->clocks);
    hazards->start = hazards->clocks.now;
    hazards->has_auto_sync =
        !launch->kernel.lacks_auto_sync && (core->unit == UNIT_VECTOR || launch->has_both_units);
    memset(hazards->recent_races, 0, sizeof hazards->recent_races);
    core->hazards = hazards;
    core->clocks = &hazards->clocks;
    core->check_hazards = hazards_check;
}

void hazards_end(struct aicore *core)
{
    struct hazards *hazards = core->hazards;
    if (!hazards)
        return;
    aicore_services->cancel_disable();
    races_report(core);
    shadow_restart(&hazards->shadow);
    core->hazards = NULL;
    core->clocks = NULL;
    core->check_hazards = NULL;
    pthread_mutex_lock(&spare_lock);
    hazards->next = spares;
    spares = hazards;
    pthread_mutex_unlock(&spare_lock);
    aicore_services->cancel_enable();
}
