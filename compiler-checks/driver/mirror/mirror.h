/* mirror.h: gives the compiler rewritten copies of a source and its headers, and leaves the user's
 * files unchanged. The copies lie in a temporary tree of the same shape as the original (the
 * mirror), so their #include lines still find each other. */
#ifndef AICPU_DRIVER_MIRROR_MIRROR_H
#define AICPU_DRIVER_MIRROR_MIRROR_H

#include "driver/base/job.h"

/* Writes the copies, and adds the search path, the -include flags and the main file to a command.
 * For a job with no unit, adds them as the user gave them. */
bool mirror_add_sources(GPtrArray *command, struct build *build, const struct job *job,
                        GError **error);

#endif
