/* kernel_type.h: decides which cores each block of a kernel gets. */
#ifndef AICPU_AICORE_LAUNCH_KERNEL_TYPE_H
#define AICPU_AICORE_LAUNCH_KERNEL_TYPE_H

#include "aicore/state/launch.h"

/* Sets the launch's cubes and vectors from launch->kernel. The first of these decides:
 *
 * 1. a qualifier on the kernel, such as __vector__ or __mix__(1, 2);
 * 2. KERNEL_TASK_TYPE_DEFAULT in the kernel's body;
 * 3. the same in a function that it calls, or else anywhere in its file;
 * 4. the units that it uses.
 *
 * `summary` has the bits of aicpu/abi.h. Without one, the qualifier is read from the text of the
 * kernel's head, and what its file uses stands for what the kernel uses.
 */
void launch_choose_cores(struct aicore_launch *launch, unsigned summary);

#endif
