// The two phases of the call that runs Clip on a stream.
#pragma once

#include "aclnn/aclnn_base.h"

aclnnStatus aclnnClipGetWorkspaceSize(const aclTensor *x, double limit, aclTensor *y,
                                      uint64_t *workspace_size, aclOpExecutor **result);
aclnnStatus aclnnClip(void *workspace, uint64_t workspace_size, aclOpExecutor *executor,
                      aclrtStream stream);
