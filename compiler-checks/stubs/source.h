/* source.h: writes the file that is compiled in the place of a file of kernels. It includes that
 * file, and then defines one stub for each kernel. */
#ifndef AICPU_STUBS_SOURCE_H
#define AICPU_STUBS_SOURCE_H

#include "stubs/kernels.h"

enum stub_kind {
    STUB_FOR_LIBRARY, /* aclrtlaunch_NAME, which the host calls */
    STUB_FOR_BINARY,  /* an entry that aclrtBinaryGetFunction finds */
};

/* `included` is the absolute path of the file that defines the kernels. */
bool stub_write_source(const char *path, const char *included, const GArray *kernels,
                       enum stub_kind kind, GError **error);

/* Writes a Make rule, which says that `target` depends on each file that the parse has read. */
bool stub_write_dependencies(const char *path, const char *target, const struct aicpu_parse *parse,
                             GError **error);

#endif
