/* mirror.h: rewritten copies of a unit's files, laid out so that their includes find each other. */
#ifndef AICPU_DRIVER_MIRROR_H
#define AICPU_DRIVER_MIRROR_H

#include "driver/workspace.h"
#include "frontend/unit.h"

/* Writes the copies, and adds the search path, the -include flags and the main file to a command.
 * With no unit, adds them as the user gave them. */
bool mirror_add_sources(GPtrArray *command, struct workspace *workspace,
                        const struct aicpu_options *options, const struct aicpu_input *input,
                        const struct aicpu_unit *unit, GError **error);

#endif
