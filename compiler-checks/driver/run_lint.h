/* run_lint.h: runs aicpu-lint on a source while that is being compiled.
 *
 * The linter is a separate process, so that the driver neither waits for libclang to load nor
 * crashes with it.
 */
#ifndef AICPU_DRIVER_RUN_LINT_H
#define AICPU_DRIVER_RUN_LINT_H

#include "driver/base/job.h"

bool lint_applies_to(const struct build *build, const struct job *job);
bool lint_start(struct build *build, struct job *job, GError **error);

/* Prints what the rules found, and returns false if that is an error. */
bool lint_finish(const struct build *build, struct job *job);

#endif
