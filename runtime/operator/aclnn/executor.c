#include "operator/aclnn/executor.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "operator/aclnn/package.h"
#include "operator/node.h"
#include "operator/run.h"

/* Tensors in the workspace are aligned as allocations are. The gap after each lets the checker tell
 * an overrun from an access to the next one. */
#define WORKSPACE_ALIGNMENT 64
#define WORKSPACE_GAP 64

#define NAME_SIZE 128

/* A tensor of a task's node. It gets its address only when the executor runs. */
struct binding {
    struct aicpu_op_tensor *tensor;
    struct nn_storage *storage;
    size_t offset;
};

struct task {
    struct op_kernel kernel;
    struct aicpu_op_node *node;
    struct binding *bindings;
    size_t binding_count;
};

struct executor {
    struct task *tasks;
    size_t task_count;
    bool is_repeatable;
};

static void clear_task(const struct task *task)
{
    for (size_t i = 0; i < task->binding_count; i++)
        nn_storage_release(task->bindings[i].storage);
    free(task->bindings);
    aicpu_abi_op_node_free(task->node);
}

static void destroy_executor(void *body)
{
    struct executor *executor = body;
    for (size_t i = 0; i < executor->task_count; i++)
        clear_task(&executor->tasks[i]);
    free(executor->tasks);
    free(executor);
}

aclOpExecutor *aicpu_abi_nn_executor(void)
{
    NN_ENTER_AS("CREATE_EXECUTOR");
    return nn_object_new(AICPU_NN_EXECUTOR, op_allocate(sizeof(struct executor)), destroy_executor,
                         NULL);
}

/* A tensor's name is the wrapper's expression for it, which is one of a list's. */
static void find_name(char name[NAME_SIZE], const struct aicpu_nn_operand *operand)
{
    size_t length = 0;
    unsigned position = 0;
    int depth = 0;
    for (const char *at = operand->names; *at; at++) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (*at == ',' && depth == 0)
            position++;
        else if (position == operand->position && length + 1 < NAME_SIZE && (length || *at != ' '))
            name[length++] = *at;
    }
    name[length] = '\0';
}

static aclnnStatus bind(struct task *task, const struct aicpu_nn_operand *operand)
{
    char name[NAME_SIZE];
    find_name(name, operand);
    struct aicpu_op_tensor *tensor = aicpu_abi_op_node_add(task->node, operand->side);
    aicpu_abi_op_tensor_set_name(tensor, name);
    if (!operand->tensor) {
        aicpu_abi_op_shape_set_dims(&tensor->shape, &(int64_t){ 0 }, 1);
        return ACLNN_SUCCESS;
    }

    const struct nn_tensor *given = nn_object_demand(operand->tensor, AICPU_NN_TENSOR);
    if (!given)
        return ACLNN_ERR_PARAM_INVALID;
    struct nn_storage *storage = given->storage;
    struct nn_extent extent = { 0 };
    const char *mistake = nn_layout_extent(&given->layout, &extent);
    const size_t end = extent.offset + extent.size;
    if (!mistake && storage->place == NN_CONSTANT && end > storage->size)
        mistake = "it reaches beyond the values that it was made from";
    if (mistake)
        return nn_complain(ACLNN_ERR_PARAM_INVALID, "%s cannot take the tensor `%s`: %s",
                           aicpu_abi_op_node_type(task->node), name, mistake);

    if (storage->place == NN_IN_WORKSPACE && end > storage->size)
        storage->size = end;
    aicpu_abi_op_shape_set_dims(&tensor->shape, given->layout.view.dims, given->layout.view.rank);
    tensor->shape.format = given->layout.view_format;
    tensor->type = given->layout.type;
    tensor->size = extent.size;
    tensor->is_constant = storage->place == NN_CONSTANT;
    task->bindings[task->binding_count++] =
        (struct binding){ tensor, nn_storage_retain(storage), extent.offset };
    return ACLNN_SUCCESS;
}

aclnnStatus nn_executor_add(aclOpExecutor *executor, struct op_kernel kernel,
                            const struct aicpu_op_node *model,
                            const struct aicpu_nn_operand *operands, size_t count)
{
    struct executor *found = nn_object_demand(executor, AICPU_NN_EXECUTOR);
    if (!found)
        return nn_refusal(executor);
    struct task task = { kernel, aicpu_abi_op_node_new(),
                         op_allocate(count * sizeof *task.bindings), 0 };
    aicpu_abi_op_node_share(task.node, model);
    for (size_t i = 0; i < count; i++) {
        const aclnnStatus status = bind(&task, &operands[i]);
        if (status) {
            clear_task(&task);
            return status;
        }
    }
    found->tasks = op_grow(found->tasks, found->task_count, sizeof task);
    found->tasks[found->task_count++] = task;
    return ACLNN_SUCCESS;
}

/* The kernel cannot know of the strides, unless the wrapper passes them in an attribute. */
static void warn_of_strides(const char *type, const struct aicpu_nn_operand *operand)
{
    const struct nn_tensor *tensor = nn_object_find(operand->tensor, AICPU_NN_TENSOR);
    if (!tensor || aicpu_abi_nn_is_contiguous(&tensor->layout))
        return;
    const struct aicpu_site *site = op_core()->site_of_call();
    if (!op_core()->site_claim_report(site))
        return;
    char name[NAME_SIZE];
    find_name(name, operand);
    op_core()->log_warning("aclnn",
                           "%s gets the tensor `%s`, which is not contiguous, and a kernel sees no "
                           "strides; pass a contiguous tensor, or use l0op::Contiguous and "
                           "l0op::ViewCopy in the wrapper\n  called at %s",
                           type, name, op_core()->site_place(site));
}

aclnnStatus aicpu_abi_nn_add_task(aclOpExecutor *executor, const struct aicpu_op_node *node,
                                  const struct aicpu_nn_operand *operands, size_t count)
{
    NN_ENTER_AS("ADD_TO_LAUNCHER_LIST_AICPU");
    const char *type = aicpu_abi_op_node_type(node);
    struct op_kernel kernel;
    const aclnnStatus status = nn_find_kernel(type, &kernel);
    if (status)
        return status;
    for (size_t i = 0; i < count; i++)
        warn_of_strides(type, &operands[i]);
    return nn_executor_add(executor, kernel, node, operands, count);
}

static void for_each_storage(const struct executor *executor,
                             void (*visit)(struct nn_storage *storage, size_t *total),
                             size_t *total)
{
    for (size_t i = 0; i < executor->task_count; i++)
        for (size_t j = 0; j < executor->tasks[i].binding_count; j++)
            if (executor->tasks[i].bindings[j].storage->place == NN_IN_WORKSPACE)
                visit(executor->tasks[i].bindings[j].storage, total);
}

static void unplace(struct nn_storage *storage, size_t *total)
{
    storage->offset = SIZE_MAX;
    *total = 0;
}

static void place(struct nn_storage *storage, size_t *total)
{
    if (storage->offset != SIZE_MAX)
        return;
    storage->offset = *total;
    if (storage->size)
        *total += (storage->size + WORKSPACE_GAP + WORKSPACE_ALIGNMENT - 1) &
                  -(size_t)WORKSPACE_ALIGNMENT;
}

/* Gives each tensor in the workspace its offset, and returns the size of them all. */
static size_t lay_out_workspace(const struct executor *executor)
{
    size_t total = 0;
    for_each_storage(executor, unplace, &total);
    for_each_storage(executor, place, &total);
    return total;
}

uint64_t aicpu_abi_nn_workspace_size(const aclOpExecutor *executor)
{
    NN_ENTER_AS("GetWorkspaceSize");
    const struct executor *found = nn_object_demand(executor, AICPU_NN_EXECUTOR);
    return found ? lay_out_workspace(found) : 0;
}

static aclError queue_task(const struct task *task, char *workspace, aclrtStream stream)
{
    for (size_t i = 0; i < task->binding_count; i++) {
        const struct binding *binding = &task->bindings[i];
        const struct nn_storage *storage = binding->storage;
        const bool is_in_workspace = storage->place == NN_IN_WORKSPACE;
        char *base = is_in_workspace ? workspace : storage->address;
        binding->tensor->data =
            base ? base + (is_in_workspace ? storage->offset : 0) + binding->offset : NULL;
    }
    return op_launch(task->kernel, task->node, stream);
}

aclnnStatus aicpu_abi_nn_run(void *workspace, uint64_t size, aclOpExecutor *executor,
                             aclrtStream stream)
{
    NN_ENTER_AS("CommonOpExecutorRun");
    const struct executor *found = nn_object_need(executor, AICPU_NN_EXECUTOR);
    if (!found)
        return nn_refusal(executor);
    const size_t needed = lay_out_workspace(found);
    if (needed > (workspace ? size : 0))
        return nn_complain(ACLNN_ERR_PARAM_INVALID,
                           "the call needs a workspace of %zu bytes, and has %" PRIu64
                           "; allocate what the first phase asks for, which should be the "
                           "executor's GetWorkspaceSize()",
                           needed, workspace ? size : 0);

    /* After a refusal the executor stays, so that the program can try again. */
    for (size_t i = 0; i < found->task_count; i++)
        if (queue_task(&found->tasks[i], workspace, stream) != ACL_SUCCESS)
            return ACLNN_ERR_RUNTIME_ERROR;
    if (!found->is_repeatable)
        nn_object_end(executor, AICPU_NN_EXECUTOR);
    return ACLNN_SUCCESS;
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor)
{
    NN_ENTER();
    struct executor *found = nn_object_need(executor, AICPU_NN_EXECUTOR);
    if (!found)
        return nn_refusal(executor);
    found->is_repeatable = true;
    return ACLNN_SUCCESS;
}

/* The vendor's manual destroys an executor after its second phase, and many programs do not. */
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor)
{
    NN_ENTER();
    if (!nn_is_handle(executor))
        return nn_object_destroy(executor, AICPU_NN_EXECUTOR);
    nn_object_end(executor, AICPU_NN_EXECUTOR);
    return ACLNN_SUCCESS;
}
