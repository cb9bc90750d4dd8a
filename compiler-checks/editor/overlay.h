/* overlay.h: lets clangd read headers that have the qualifier [host, aicore].
 *
 * No macro can hide that qualifier and also [aicore], and libraries of kernels use both. So a file
 * that includes such a header gets a copy without the qualifier, through clang's virtual file
 * system. The copy has the name, the lines and the columns of the original.
 */
#ifndef AICPU_EDITOR_OVERLAY_H
#define AICPU_EDITOR_OVERLAY_H

#include "editor/project.h"

/* Writes the copies that the project needs, and their list. */
bool overlay_write(struct editor_project *project, GError **error);

void overlay_add_flags(GPtrArray *flags, const struct aicpu_unit *unit);

#endif
