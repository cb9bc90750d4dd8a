/* fix.h: writes the findings' fixes into the user's files. */
#ifndef AICPU_LINT_FIX_H
#define AICPU_LINT_FIX_H

#include "findings/finding.h"

/* Each file is replaced whole, or not at all. Adds the number of fixes to `count`. */
bool fixes_apply(const GArray *findings, size_t *count, GError **error);

#endif
