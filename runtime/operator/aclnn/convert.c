/* convert.c: converts one number to another element type, for scalars and constant tensors. A long
 * double holds every value of every such type exactly, on both x86-64 and AArch64. */
#include <aicpu/float16.h>
#include <math.h>
#include <string.h>

#include "operator/aclnn/call.h"
#include "operator/types.h"

#define INTEGER_TYPES(X)                                                                           \
    X(OP_DT_INT8, int8_t)                                                                          \
    X(OP_DT_INT16, int16_t)                                                                        \
    X(OP_DT_INT32, int32_t)                                                                        \
    X(OP_DT_INT64, int64_t)                                                                        \
    X(OP_DT_UINT8, uint8_t)                                                                        \
    X(OP_DT_UINT16, uint16_t) X(OP_DT_UINT32, uint32_t) X(OP_DT_UINT64, uint64_t)

#define REAL_TYPES(X) X(OP_DT_FLOAT, float) X(OP_DT_DOUBLE, double) X(OP_DT_BOOL, bool)

// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type
#define LOAD(type, Type)                                                                           \
    case type:                                                                                     \
        *value = *(const Type *)from;                                                              \
        return true;
#define STORE_REAL(type, Type)                                                                     \
    case type:                                                                                     \
        *(Type *)to = (Type)value;                                                                 \
        return true;
#define STORE_INTEGER(type, Type)                                                                  \
    case type:                                                                                     \
        *(Type *)to = (Type)integer_bits(value);                                                   \
        return true;
// NOLINTEND(bugprone-macro-parentheses)

static bool load(long double *value, const void *from, int type)
{
    switch (type) {
        INTEGER_TYPES(LOAD)
        REAL_TYPES(LOAD)
    case OP_DT_FLOAT16:
        *value = aicpu_half_to_float(*(const uint16_t *)from);
        return true;
    case OP_DT_BFLOAT16:
        *value = aicpu_bfloat16_to_float(*(const uint16_t *)from);
        return true;
    default:
        return false;
    }
}

/* Drops the fraction. What does not fit in 64 bits saturates, and NaN gives 0. */
static uint64_t integer_bits(long double value)
{
    if (value < 0)
        return (uint64_t)(value < INT64_MIN ? INT64_MIN : (int64_t)value);
    return value > UINT64_MAX ? UINT64_MAX : isnan(value) ? 0 : (uint64_t)value;
}

static bool store(void *to, int type, long double value)
{
    switch (type) {
        INTEGER_TYPES(STORE_INTEGER)
        REAL_TYPES(STORE_REAL)
    case OP_DT_FLOAT16:
        *(uint16_t *)to = aicpu_float_to_half((float)value);
        return true;
    case OP_DT_BFLOAT16:
        *(uint16_t *)to = aicpu_float_to_bfloat16((float)value);
        return true;
    default:
        return false;
    }
}

static const char *name_of(int type)
{
    const char *name = aicpu_abi_op_type_name(type);
    return name ? name : "an unknown type";
}

bool aicpu_abi_nn_convert(void *to, int to_type, const void *from, int from_type)
{
    const int size = aicpu_abi_op_type_size(from_type);
    if (to_type == from_type && size > 0) {
        memcpy(to, from, (size_t)size);
        return true;
    }
    long double value;
    if (load(&value, from, from_type) && store(to, to_type, value))
        return true;
    NN_ENTER_AS("an aclnn wrapper");
    nn_print_error(ACLNN_ERR_INNER, "aicpu lacks the conversion of a value from %s to %s",
                   name_of(from_type), name_of(to_type));
    return false;
}
