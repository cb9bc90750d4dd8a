/* reshape.h: views a contiguous tensor in another shape. One dimension may be -1, for "the rest".
 */
#ifndef AICPU_ACLNN_KERNELS_RESHAPE_H
#define AICPU_ACLNN_KERNELS_RESHAPE_H

#include "aclnn/opdev/op_executor.h"

#pragma GCC visibility push(default)
namespace l0op
{

const aclTensor *Reshape(const aclTensor *tensor, const op::Shape &shape, aclOpExecutor *executor);
const aclTensor *Reshape(const aclTensor *tensor, const aclIntArray *shape,
                         aclOpExecutor *executor);

} // namespace l0op
#pragma GCC visibility pop

#endif
