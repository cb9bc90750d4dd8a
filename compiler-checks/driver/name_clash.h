/* name_clash.h: keeps a file compiling after aicpu has gained a name that the file defines too.
 *
 * With `using namespace AscendC`, a program's global Sum and AscendC::Sum are ambiguous. The
 * vendor's compiler refuses that, but a version of aicpu without AscendC::Sum did not. So the
 * driver compiles the file again, with a macro that renames Sum inside kernel_operator.h alone. If
 * that works, it warns. Otherwise it shows the first errors.
 */
#ifndef AICPU_DRIVER_NAME_CLASH_H
#define AICPU_DRIVER_NAME_CLASH_H

#include "driver/base/job.h"

/* After a failed compile, looks for such names in the logs. Returns whether it has added any to the
 * job's `hidden_names`. */
bool name_clash_find(struct job *job);

void name_clash_add_flags(GPtrArray *command, const struct job *job);
void name_clash_warn(const struct build *build, const struct job *job);

#endif
