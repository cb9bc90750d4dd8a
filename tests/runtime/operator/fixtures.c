#include "runtime/operator/fixtures.h"

#define MAX_INPUTS 4

static void keep(void *creator)
{
    (void)creator;
}

void define_operator(const char *type, aicpu_op_compute *compute, void *argument)
{
    aicpu_abi_op_register(NULL, type, argument, compute, keep);
}

uint32_t run_operator(const char *type)
{
    struct aicpu_op_node *node = aicpu_abi_op_node_new();
    aicpu_abi_op_node_set_type(node, type);
    const uint32_t status = aicpu_abi_op_run(node);
    aicpu_abi_op_node_free(node);
    return status;
}

aclOpExecutor *plan_operator(const char *type, const aclTensor *const *inputs, size_t count)
{
    struct aicpu_nn_operand operands[MAX_INPUTS];
    for (unsigned i = 0; i < count; i++)
        operands[i] =
            (struct aicpu_nn_operand){ inputs[i], AICPU_OP_INPUT, "first, f(a, b), third", i };
    struct aicpu_op_node *node = aicpu_abi_op_node_new();
    aicpu_abi_op_node_set_type(node, type);
    aclOpExecutor *executor = aicpu_abi_nn_executor();
    assert_ok(aicpu_abi_nn_add_task(executor, node, operands, count));
    aicpu_abi_op_node_free(node);
    return executor;
}

aclnnStatus launch_operator(const char *type, aclrtStream stream)
{
    return aicpu_abi_nn_run(NULL, 0, plan_operator(type, NULL, 0), stream);
}
