/* cpu_types.h: the element types and formats of an operator's tensors. */
#ifndef AICPU_OPERATOR_CPU_TYPES_H
#define AICPU_OPERATOR_CPU_TYPES_H
#pragma GCC system_header

#include "aicpu_operator_base.h"
#include "aicpu_operator_types.h"

#ifndef AICPU_VISIBILITY
#define AICPU_VISIBILITY
#endif

namespace aicpu
{

enum DataType : int {
    AICPU_DATA_TYPES(AICPU_DATA_TYPE_ENUMERATOR)
};

/* A value may carry more in the bits above its lowest eight. */
enum Format : int {
    AICPU_FORMATS(AICPU_FORMAT_ENUMERATOR)
};

enum DeviceType {
    HOST = 0,
    DEVICE = 1
};

/* The bytes of one element; -1 if that is no fixed, whole number. */
inline int GetSizeByDataType(DataType type)
{
    return aicpu_abi_op_type_size(type);
}

} // namespace aicpu

#endif
