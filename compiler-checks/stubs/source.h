/* source.h: writes the file that is compiled in the place of a file of kernels. It includes that
 * file, and then defines one stub for each kernel. */
#ifndef AICPU_STUBS_SOURCE_H
#define AICPU_STUBS_SOURCE_H

#include "stubs/kernels.h"

enum stub_kind {
    STUB_FOR_LIBRARY, /* aclrtlaunch_NAME, which the host calls */
    STUB_FOR_BINARY,  /* an entry that aclrtBinaryGetFunction finds */
};

/* `included` is the absolute path of the file that defines the kernels. `passes` has a bit for each
 * pass that has been searched for them. */
bool stub_write_source(const char *path, const char *included, const GArray *kernels,
                       unsigned passes, enum stub_kind kind, GError **error);

/* A Make rule for the target, with no prerequisites and no final newline. */
GString *stub_rule_new(const char *target);

/* Adds each file that the parse has read. */
void stub_rule_add_files(GString *rule, const struct aicpu_parse *parse);

#endif
