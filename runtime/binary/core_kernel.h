/* core_kernel.h: learns how to launch a kernel of an AI Core binary.
 *
 * Such a binary is a shared library, with one entry for each kernel (see AICPU_ABI_BINARY_ENTRY).
 * An entry holds an ordinary <<<>>> of its kernel. We call the entry once, and intercept that
 * launch. It tells us all that the compiler knows: the engine, the function, and the sizes of the
 * parameters. So this library need not link the AI Core library, which only the binary brings in.
 */
#ifndef AICPU_BINARY_CORE_KERNEL_H
#define AICPU_BINARY_CORE_KERNEL_H

#include "binary/library.h"
#include "core/base/thread.h"
#include "core/stream/engine.h"
#include "core/tasks/kernel.h"

/* While this is not NULL, an AI Core launch on this thread is stored here, and does not run. */
extern AICPU_THREAD_LOCAL struct aicpu_kernel_call *aicpu_intercepted_launch;

/* Fails unless aicpu-stubs has made the library an AI Core binary. `name` is for the message. */
aclError aicpu_core_binary_check(const struct aicpu_library *library, const char *name);

/* Gives a launch of the kernel, which lacks only its block count and its arguments. */
aclError aicpu_core_kernel_find(const struct aicpu_library *library, const char *kernel,
                                struct aicpu_kernel_call *call);

/* Gives the cores that each block of the kernel needs. Its body does not run. */
aclError aicpu_core_kernel_probe(const struct aicpu_site *kernel, struct aicpu_entry_point entry,
                                 struct aicpu_core_demand *demand);

#endif
