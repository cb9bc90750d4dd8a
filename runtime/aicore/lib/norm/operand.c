#include "aicore/lib/norm/operand.h"

#include <string.h>

#include "aicore/simd/convert.h"
#include "aicore/state/warning.h"

static char *element_at(const struct operand *operand, size_t index)
{
    return operand->footprint->data + dtype_bytes(operand->dtype, index);
}

float operand_get(const struct operand *operand, size_t index)
{
    float value;
    if (operand->dtype == AICORE_DTYPE_FLOAT)
        memcpy(&value, element_at(operand, index), sizeof value);
    else
        convert_to_float(&value, element_at(operand, index), operand->dtype, 1);
    return value;
}

void statistic_set(const struct operand *statistic, size_t row, double value)
{
    if (!statistic)
        return;
    float copies[DATA_BLOCK_BYTES / 2];
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++)
        copies[i] = (float)value;
    const size_t lanes = statistic->footprint->group;
    convert_from_float(element_at(statistic, row * lanes), copies, statistic->dtype, lanes);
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
