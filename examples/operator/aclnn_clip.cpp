#include "aclnn_clip.h"

#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "opdev/aicpu/aicpu_task.h"
#include "opdev/make_op_executor.h"
#include "opdev/op_dfx.h"

// The first phase checks the arguments, and lists the tasks in an executor.
aclnnStatus aclnnClipGetWorkspaceSize(const aclTensor *x, double limit, aclTensor *y,
                                      uint64_t *workspace_size, aclOpExecutor **result)
{
    L2_DFX_PHASE_1(aclnnClip, DFX_IN(x, limit), DFX_OUT(y));
    OP_CHECK_DTYPE_NOT_MATCH(x, op::DataType::DT_FLOAT, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_DTYPE_NOT_SAME(y, x, return ACLNN_ERR_PARAM_INVALID);
    auto owner = CREATE_EXECUTOR();
    aclOpExecutor *executor = owner.get();

    // A kernel sees no strides. If x has some, this adds a task that packs it into the workspace.
    const aclTensor *packed = l0op::Contiguous(x, executor);
    CHECK_RET(packed != nullptr, ACLNN_ERR_INNER_NULLPTR);
    static op::internal::AicpuTaskSpace space("Clip");
    const aclnnStatus status = ADD_TO_LAUNCHER_LIST_AICPU(
        Clip, OP_ATTR_NAMES({ "limit" }), OP_INPUT(packed), OP_OUTPUT(y), OP_ATTR(limit));
    CHECK_RET(status == ACLNN_SUCCESS, status);

    *workspace_size = executor->GetWorkspaceSize();
    owner.ReleaseTo(result);
    return ACLNN_SUCCESS;
}

// The second phase queues those tasks.
aclnnStatus aclnnClip(void *workspace, uint64_t workspace_size, aclOpExecutor *executor,
                      aclrtStream stream)
{
    L2_DFX_PHASE_2(aclnnClip);
    return CommonOpExecutorRun(workspace, workspace_size, executor, stream);
}
