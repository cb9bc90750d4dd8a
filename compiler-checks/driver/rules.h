/* rules.h: has aicpu-lint apply the rules to a source, beside its compilation.
 *
 * A process of its own keeps libclang's start-up time, and its crashes, out of the driver. */
#ifndef AICPU_DRIVER_RULES_H
#define AICPU_DRIVER_RULES_H

#include "driver/build.h"

bool rules_apply_to(const struct build *build, const struct job *job);
bool rules_start(struct build *build, struct job *job, GError **error);

/* Prints what the rules found, and returns false if that is an error. */
bool rules_conclude(const struct build *build, struct job *job);

#endif
