/* tensor_view_utils.h: questions about a tensor's view of its data. */
#ifndef AICPU_OPDEV_TENSOR_VIEW_UTILS_H
#define AICPU_OPDEV_TENSOR_VIEW_UTILS_H
#pragma GCC system_header

#include "common_types.h"

namespace op
{

inline bool IsContiguous(const aclTensor *tensor)
{
    return !tensor || aicpu_abi_nn_is_contiguous(aicpu_abi_nn_layout(tensor));
}

} // namespace op

#endif
