/* name_clash.h: compiles a file again, if a name of its own is now also one of aicpu's
 * (frontend/name_clash.h). If that works, the driver warns. */
#ifndef AICPU_DRIVER_UPGRADE_NAME_CLASH_H
#define AICPU_DRIVER_UPGRADE_NAME_CLASH_H

#include "driver/base/job.h"

/* After a failed compile, looks for such names in the logs. Returns whether it has found new ones.
 */
bool name_clash_find(const struct build *build, struct job *job);

/* Writes the headers for the next attempt. */
bool name_clash_hide(struct build *build, struct job *job, GError **error);

void name_clash_warn(const struct build *build, const struct job *job);

#endif
