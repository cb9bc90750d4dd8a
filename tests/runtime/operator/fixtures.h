/* fixtures.h: operators in plain C, for the suites of the operator library. */
#ifndef TESTS_OPERATOR_FIXTURES_H
#define TESTS_OPERATOR_FIXTURES_H

#include <aclnn/aicpu_nn_abi.h>

#include "runtime/fixtures.h"

/* The KERNEL_STATUS values. */
enum {
    STATUS_OK,
    STATUS_PARAM_INVALID,
    STATUS_INNER_ERROR
};

/* Registers a kernel whose `creator` is this argument. */
void define_operator(const char *type, aicpu_op_compute *compute, void *argument);

/* Runs the operator on this thread, with no tensors. */
uint32_t run_operator(const char *type);

/* Both phases of an aclnn call, for an operator with these inputs. */
aclOpExecutor *plan_operator(const char *type, const aclTensor *const *inputs, size_t count);
aclnnStatus launch_operator(const char *type, aclrtStream stream);

#endif
