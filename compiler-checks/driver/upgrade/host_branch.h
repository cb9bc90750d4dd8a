/* host_branch.h: warns of host code that depends on the value of __NPU_ARCH__ in an #if.
 *
 * The host's pass does not define that macro, so the condition sees 0. An earlier version of aicpu
 * did define it, and a file that relies on that would change its meaning in silence. A condition
 * that also asks whether the macro is defined was written for all passes, and draws no warning.
 */
#ifndef AICPU_DRIVER_UPGRADE_HOST_BRANCH_H
#define AICPU_DRIVER_UPGRADE_HOST_BRANCH_H

#include "driver/base/job.h"

void host_branch_warn(const struct build *build, const struct job *job);

#endif
