/* ccache.h: keeps ccache right, both between the driver and its back end, and before the driver. */
#ifndef AICPU_DRIVER_MIRROR_CCACHE_H
#define AICPU_DRIVER_MIRROR_CCACHE_H

#include "driver/base/job.h"

/* Stops a ccache behind the driver from making paths relative. The driver would then not recognise
 * its temporary ones, and they would stay in objects and dependency files. */
void ccache_keep_paths(struct workspace *workspace);

/* If a ccache before the driver has asked for this preprocessed text, to make its key of it, adds
 * what else the object depends on. */
void ccache_complete_key(GString *preprocessed, const struct build *build, const struct job *job);

#endif
