#include "aicore/lib/norm/operand.h"

#include <string.h>

#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

static char *group_at(const struct operand *statistic, size_t row)
{
    const struct footprint *footprint = statistic->footprint;
    return footprint->data + dtype_bytes(statistic->dtype, row * footprint->group);
}

float statistic_get(const struct operand *statistic, size_t row)
{
    float value;
    if (statistic->dtype == AICORE_DTYPE_FLOAT)
        memcpy(&value, group_at(statistic, row), sizeof value);
    else
        convert_to_float(&value, group_at(statistic, row), statistic->dtype, 1);
    return value;
}

void statistic_set(const struct operand *statistic, size_t row, double value)
{
    if (!statistic)
        return;
    float copies[DATA_BLOCK_BYTES / 2];
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++)
        copies[i] = (float)value;
    convert_from_float(group_at(statistic, row), copies, statistic->dtype,
                       statistic->footprint->group);
}

void operand_check_apart(const struct operand *result, const struct operand *source,
                         bool may_be_same)
{
    if (!result || !source)
        return;
    const bool is_same = result->footprint->view->address == source->footprint->view->address;
    if ((is_same && may_be_same) || !operands_overlap(result->footprint, source->footprint))
        return;
    /* Each step on the device reads an element before it writes it, so programs do work in place.
     */
    aicore_warn(is_same ? RISK_NONE : RISK_WRONG_RESULT,
                "%s overlaps %s; give the result memory of its own", result->footprint->role,
                source->footprint->role);
}
