/* reuse.h: aicpu-lint --reuse, which runs the analysis of reuse/reuse.h on each target and prints
 * the result. */
#ifndef AICPU_LINT_REUSE_H
#define AICPU_LINT_REUSE_H

#include <stdbool.h>
#include <stdio.h>

#include "frontend/installation.h"
#include "reuse/reuse.h"

/* Adds the nests of all targets. A file with a C++ error adds that to `errors`, and no nests. */
void reuse_analyse_targets(const struct aicpu_installation *installation, const GArray *targets,
                           const struct aicpu_reuse_model *model, json_t *nests, GArray *errors);

void reuse_print(const json_t *nests, bool is_verbose, FILE *stream);

#endif
