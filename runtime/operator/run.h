/* run.h: runs an operator, on the calling thread or as a task of a stream. */
#ifndef AICPU_OPERATOR_LIBRARY_RUN_H
#define AICPU_OPERATOR_LIBRARY_RUN_H

#include "operator/registry.h"

/* Queues one run, with a copy of the node. The kernel must be pinned. */
aclError op_launch(struct op_kernel kernel, const struct aicpu_op_node *node, aclrtStream stream);

#endif
