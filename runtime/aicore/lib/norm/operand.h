/* operand.h: an operand of a softmax or a norm. rows.h makes them. */
#ifndef AICPU_AICORE_LIB_NORM_OPERAND_H
#define AICPU_AICORE_LIB_NORM_OPERAND_H

#include "aicore/lib/scratch.h"

struct operand {
    struct footprint *footprint;
    enum aicore_dtype dtype;
};

/* The functions that read and write are for an operand that has been issued. */

float operand_get(const struct operand *operand, size_t index);

/* A statistic has one value for each row, such as its sum. Each group of its footprint holds copies
 * of that value. */
static inline float statistic_get(const struct operand *statistic, size_t row)
{
    return operand_get(statistic, row * statistic->footprint->group);
}

/* Does nothing if `statistic` is NULL. */
void statistic_set(const struct operand *statistic, size_t row, double value);

/* Warns if a result overlaps a source. `may_be_same` allows the two to start at one address. Either
 * may be NULL. */
void operand_check_apart(const struct operand *result, const struct operand *source,
                         bool may_be_same);

#endif
