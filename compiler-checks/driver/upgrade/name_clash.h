/* name_clash.h: keeps a file compiling after aicpu has gained a name that the file defines too.
 *
 * With `using namespace AscendC`, a program's global Sum and AscendC::Sum are ambiguous. The
 * vendor's compiler refuses that, but a version of aicpu without AscendC::Sum did not. The same
 * happens to a second definition of a name, and to a macro on either side. So the driver takes such
 * names from the errors, and compiles the file again with headers that do not have them
 * (header_copy.h). If that works, it warns. Otherwise it shows the first errors.
 */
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
