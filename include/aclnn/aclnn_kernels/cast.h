/* cast.h: aicpu lacks the vendor's built-in operators, so this cast only passes a tensor that has
 * the type already. For any other it reports that, and returns null. */
#ifndef AICPU_ACLNN_KERNELS_CAST_H
#define AICPU_ACLNN_KERNELS_CAST_H

#include "aclnn/opdev/op_executor.h"

#pragma GCC visibility push(default)
namespace l0op
{

const aclTensor *Cast(const aclTensor *tensor, op::DataType type, aclOpExecutor *executor);

} // namespace l0op
#pragma GCC visibility pop

#endif
