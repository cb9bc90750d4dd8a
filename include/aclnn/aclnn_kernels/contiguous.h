/* contiguous.h: moves data between strided views and the contiguous tensors that kernels take. */
#ifndef AICPU_ACLNN_KERNELS_CONTIGUOUS_H
#define AICPU_ACLNN_KERNELS_CONTIGUOUS_H

#include "aclnn/opdev/op_executor.h"

#pragma GCC visibility push(default)
namespace l0op
{

/* The tensor itself if it is contiguous, and otherwise a copy in the workspace. */
const aclTensor *Contiguous(const aclTensor *tensor, aclOpExecutor *executor);

/* Copies between two views of one type and as many elements. Returns `to`. */
const aclTensor *ViewCopy(const aclTensor *from, const aclTensor *to, aclOpExecutor *executor);

} // namespace l0op
#pragma GCC visibility pop

#endif
