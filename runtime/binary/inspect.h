/* inspect.h: reads a library's ELF headers, before dlopen is given the file.
 *
 * dlopen kills the process if the file has been cut short, and says "No such file or directory" if
 * it is for another CPU.
 */
#ifndef AICPU_BINARY_INSPECT_H
#define AICPU_BINARY_INSPECT_H

#include <acl/acl_base.h>

#include "binary/file.h"

#define AICPU_BUILD_CORE_BINARY                                                                    \
    "source aicpu's set_env.sh, and build the kernels' source again with ascendc_fatbin_library"

/* Fails unless the file is a whole shared library for this machine. */
aclError aicpu_inspect_library(const struct aicpu_library_file *file);

/* Calls `visit` with the name of each library that the file needs, until one call fails. */
aclError aicpu_inspect_needs(const struct aicpu_library_file *file,
                             aclError (*visit)(const char *name, const void *data),
                             const void *data);

#endif
