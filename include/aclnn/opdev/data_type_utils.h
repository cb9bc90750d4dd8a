/* data_type_utils.h: questions about element types. */
#ifndef AICPU_OPDEV_DATA_TYPE_UTILS_H
#define AICPU_OPDEV_DATA_TYPE_UTILS_H
#pragma GCC system_header

#include "common_types.h"

namespace op
{

inline bool CheckType(DataType type, const std::initializer_list<DataType> &supported)
{
    return std::find(supported.begin(), supported.end(), type) != supported.end();
}

/* 0 for a type that is no whole number of bytes. */
inline size_t TypeSize(DataType type)
{
    return static_cast<size_t>(std::max(ge::GetSizeByDataType(type), 0));
}

/* The two enums give each type the same value. */
inline DataType ToOpDataType(aclDataType type)
{
    return type == ACL_DT_UNDEFINED ? ge::DT_UNDEFINED : static_cast<DataType>(type);
}

inline aclDataType ToAclDataType(DataType type)
{
    return type == ge::DT_UNDEFINED ? ACL_DT_UNDEFINED : static_cast<aclDataType>(type);
}

} // namespace op

#endif
