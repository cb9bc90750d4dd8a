/* executor.h: the tasks that the first phase of an aclnn call lists, and the second queues. */
#ifndef AICPU_OPERATOR_ACLNN_EXECUTOR_H
#define AICPU_OPERATOR_ACLNN_EXECUTOR_H

#include "operator/aclnn/tensor.h"
#include "operator/registry.h"

/* aicpu_abi_nn_add_task(), for a kernel that has been found. */
aclnnStatus nn_executor_add(aclOpExecutor *executor, struct op_kernel kernel,
                            const struct aicpu_op_node *model,
                            const struct aicpu_nn_operand *operands, size_t count);

#endif
