/* mirror.h: rewritten copies of a unit's files, laid out so that their includes find each other. */
#ifndef AICPU_DRIVER_MIRROR_MIRROR_H
#define AICPU_DRIVER_MIRROR_MIRROR_H

#include "driver/base/job.h"

/* Writes the copies, and adds the search path, the -include flags and the main file to a command.
 * For a job with no unit, adds them as the user gave them. */
bool mirror_add_sources(GPtrArray *command, struct build *build, const struct job *job,
                        GError **error);

#endif
