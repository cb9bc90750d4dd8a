/* aicpu_lacking.h: declares a built-in operator that aicpu lacks. A wrapper that uses it on some
 * paths then builds, and fails by name only on those. */
#ifndef AICPU_ACLNN_KERNELS_LACKING_H
#define AICPU_ACLNN_KERNELS_LACKING_H

#include "aclnn/opdev/op_executor.h"

#define AICPU_LACKING_OPERATOR(Name)                                                               \
    namespace l0op                                                                                 \
    {                                                                                              \
    template <class... Args>                                                                       \
    const aclTensor *Name(const Args &...)                                                         \
    {                                                                                              \
        aicpu_abi_nn_lacks("the built-in operator l0op::" #Name);                                  \
        return nullptr;                                                                            \
    }                                                                                              \
    }

#endif
