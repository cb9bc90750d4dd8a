/* package.h: finds the kernel for an aclnn call. It is linked in, or it is in an operator package:
 * a folder that holds a JSON file of operators, and their libraries. */
#ifndef AICPU_OPERATOR_ACLNN_PACKAGE_H
#define AICPU_OPERATOR_ACLNN_PACKAGE_H

#include "operator/aclnn/call.h"
#include "operator/registry.h"

/* Loads the kernel's library if need be. That library then stays loaded. */
aclnnStatus nn_find_kernel(const char *type, struct op_kernel *kernel);

#endif
