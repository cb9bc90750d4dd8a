/* context.h: lets an editor open a header on its own.
 *
 * Many headers of kernels compile only after the headers that their includer has named before them,
 * such as kernel_operator.h. Those headers are the context.
 */
#ifndef AICPU_EDITOR_CONTEXT_H
#define AICPU_EDITOR_CONTEXT_H

#include "frontend/installation.h"
#include "frontend/translation_unit.h"

/* Adds an -include for each header of the context, in the order of the unit. */
void context_add_flags(GPtrArray *flags, const struct aicpu_installation *installation,
                       const struct aicpu_unit *unit, const struct aicpu_source *header);

#endif
