/* constructors.h: finds the variables that would stay without their initial value, because only the
 * host's pass runs constructors. */
#ifndef AICPU_DRIVER_CORES_CONSTRUCTORS_H
#define AICPU_DRIVER_CORES_CONSTRUCTORS_H

#include "driver/base/job.h"
#include "driver/cores/symbols.h"

/* Returns the symbol of a variable that a device pass constructs and the host's pass lacks, or null
 * if there is none. Call it before symbols_combine(). */
const char *constructors_find_missed(const struct pass_objects *passes);

/* The same for the vector pass alone, if the host's pass would lose no exported function by taking
 * the macros of that pass. */
const char *constructors_find_within_reach(const struct job *job);

#endif
