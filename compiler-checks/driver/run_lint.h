/* run_lint.h: has aicpu-lint apply the rules to a source, beside its compilation.
 *
 * A process of its own keeps libclang's start-up time, and its crashes, out of the driver. */
#ifndef AICPU_DRIVER_RUN_LINT_H
#define AICPU_DRIVER_RUN_LINT_H

#include "driver/base/job.h"

bool lint_applies_to(const struct build *build, const struct job *job);
bool lint_start(struct build *build, struct job *job, GError **error);

/* Prints what the rules found, and returns false if that is an error. */
bool lint_finish(const struct build *build, struct job *job);

#endif
