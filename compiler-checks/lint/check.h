/* check.h: applies the rules to many files at once, and joins the results. */
#ifndef AICPU_LINT_CHECK_H
#define AICPU_LINT_CHECK_H

#include "rules/rules.h"

/* `targets` holds struct target. A file with a missing header gives findings only if
 * `trusts_partial_files` is set. The driver sets it, because g++ may have a header that clang
 * lacks. */
void check_targets(const struct aicpu_installation *installation, const GArray *targets,
                   bool trusts_partial_files, struct aicpu_results *results);

#endif
