/* rank.h: finds the order of numbers of any type. Equal numbers keep their order, the two zeros are
 * equal, and so are all NaNs. */
#ifndef AICPU_AICORE_LIB_SHAPES_RANK_H
#define AICPU_AICORE_LIB_SHAPES_RANK_H

#include "aicore/state/aicore.h"

enum direction {
    DOWNWARDS,        /* NaN comes first */
    UPWARDS,          /* NaN comes last */
    UPWARDS_AFTER_NAN /* NaN comes first */
};

/* Returns the place in `values` of the first one, of the second, and so on. The places are in
 * SCRATCH_OFFSETS. This also uses SCRATCH_STAGED. */
uint32_t *rank_values(struct aicore *core, const char *values, enum aicore_dtype dtype,
                      size_t count, enum direction direction);

#endif
