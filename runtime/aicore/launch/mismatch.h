/* mismatch.h: warns of a kernel that was compiled for something other than what it ran on or with.
 */
#ifndef AICPU_AICORE_LAUNCH_MISMATCH_H
#define AICPU_AICORE_LAUNCH_MISMATCH_H

#include "aicore/state/launch.h"

/* Call this when the launch has ended. It warns at most once for each place that launches. */
void launch_warn_of_mismatch(const struct aicore_launch *launch);

#endif
