/* types.h: the element types and formats under the graph engine's names, which aclnn wrappers and a
 * few operators use. aicpu has no graph engine. */
#ifndef AICPU_GRAPH_TYPES_H
#define AICPU_GRAPH_TYPES_H
#pragma GCC system_header

#include <cstdint>

#include "data_type.h"
#include "operator/aicpu_operator_abi.h"

namespace ge
{

enum Format : int {
    AICPU_FORMATS(AICPU_FORMAT_ENUMERATOR)
};

/* What the shapes of an operator's outputs depend on. */
enum UnknowShapeOpType {
    DEPEND_IN_SHAPE = 1,
    DEPEND_CONST_VALUE = 2,
    DEPEND_SHAPE_RANGE = 3,
    DEPEND_COMPUTE = 4
};

inline int GetSizeByDataType(DataType type)
{
    return aicpu_abi_op_type_size(type);
}

/* A format's value has three fields. Bits 0 to 7 are the primary format, and bits 8 to 23 the
 * sub-format. Bits 24 to 27, unless they are 0, are 1 more than the logarithm of the size C0. */

inline int32_t GetPrimaryFormat(int32_t format)
{
    return format & 0xFF;
}

inline int32_t GetSubFormat(int32_t format)
{
    return format >> 8 & 0xFFFF;
}

inline int32_t GetC0Format(int32_t format)
{
    return format >> 24 & 0xF;
}

inline bool HasSubFormat(int32_t format)
{
    return GetSubFormat(format) != 0;
}

inline bool HasC0Format(int32_t format)
{
    return GetC0Format(format) != 0;
}

/* -1 if the format has none. */
inline int64_t GetC0Value(int32_t format)
{
    return HasC0Format(format) ? int64_t(1) << (GetC0Format(format) - 1) : -1;
}

} // namespace ge

#endif
