// The aclnn functions of the operators in right.cpp and wrong.cpp.
#pragma once

#include "aclnn/aclnn_base.h"

#define DECLARE(Name, ...)                                                                         \
    extern "C" aclnnStatus aclnn##Name##GetWorkspaceSize(__VA_ARGS__, uint64_t *size,              \
                                                         aclOpExecutor **made);                    \
    extern "C" aclnnStatus aclnn##Name(void *workspace, uint64_t size, aclOpExecutor *executor,    \
                                       aclrtStream stream)

// sum = x + y + bias. Any of the three tensors may be strided.
DECLARE(Add, const aclTensor *x, const aclTensor *y, const aclScalar *bias, const aclTensor *sum);
DECLARE(Sum, const aclTensor *x, const aclTensor *sums);
DECLARE(Describe, const aclIntArray *ints, const aclTensor *text);
DECLARE(Wrong, const aclTensor *source, const char *mistake, const aclTensor *target);
// Uses the part of the vendor's interface that `what` names, and that aicpu lacks.
DECLARE(Lacking, const aclTensor *x, const char *what);
