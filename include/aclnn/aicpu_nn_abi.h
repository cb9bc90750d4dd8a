/* aicpu_nn_abi.h: what the opdev headers call in libaicpu-operator. Programs do not use it
 * themselves. Compiled wrappers depend on it: add to it, never change it.
 *
 * A pointer to an aclTensor, an aclOpExecutor or an array is a handle, and no address. Their C++
 * classes therefore have no data, and pass `this` on. What an executor makes ends with it.
 */
#ifndef AICPU_NN_ABI_H
#define AICPU_NN_ABI_H

#include "aclnn/aclnn_base.h"
#include "operator/aicpu_operator_abi.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Between these two, messages name this aclnn function, and its caller's line. They may nest. */
void aicpu_abi_nn_enter(const char *name, const void *caller);
void aicpu_abi_nn_leave(void);

/* OP_LOGE: prints the message, and keeps it for aclGetRecentErrMsg. */
void aicpu_abi_nn_error(int code, const struct aicpu_op_message *message);

/* The same, for something that aicpu lacks. Returns an error. */
aclnnStatus aicpu_abi_nn_lacks(const char *what);

struct aicpu_nn_chip {
    const char *name;
    int cube_cores;
    int vector_cores;
};

struct aicpu_nn_chip aicpu_abi_nn_chip(void);

/* Tensors. A wrapper may change a tensor's layout in place. */

struct aicpu_nn_layout {
    struct aicpu_op_dims view, storage, original;
    int64_t strides[AICPU_OP_MAX_RANK];
    int64_t offset;
    int type;
    int view_format, storage_format, original_format;
};

/* For a handle that is no live tensor, this reports an error, and gives an empty layout. */
struct aicpu_nn_layout *aicpu_abi_nn_layout(const aclTensor *tensor);
void aicpu_abi_nn_make_contiguous(struct aicpu_nn_layout *layout);
bool aicpu_abi_nn_is_contiguous(const struct aicpu_nn_layout *layout);

/* A new view of the base's data; with no base, of room in the workspace. */
aclTensor *aicpu_abi_nn_tensor(aclOpExecutor *executor, const aclTensor *base,
                               const struct aicpu_nn_layout *layout);

/* A vector that holds these values of the host's, converted. */
aclTensor *aicpu_abi_nn_constant(aclOpExecutor *executor, const void *values, size_t count,
                                 int from_type, int to_type);

/* Scalars, arrays and lists. A scalar is an array of one element, and a list one of handles. */

enum aicpu_nn_kind {
    AICPU_NN_EXECUTOR = 0,
    AICPU_NN_TENSOR = 1,
    AICPU_NN_SCALAR = 2,
    AICPU_NN_INT_ARRAY = 3,
    AICPU_NN_FLOAT_ARRAY = 4,
    AICPU_NN_BOOL_ARRAY = 5,
    AICPU_NN_TENSOR_LIST = 6,
    AICPU_NN_SCALAR_LIST = 7
};

struct aicpu_nn_array {
    const void *values;
    size_t count;
    int type; /* of a list, that of uint64_t */
};

/* For a handle that is no live array of that kind, this reports an error, and gives an empty one.
 */
struct aicpu_nn_array aicpu_abi_nn_array(const void *handle, enum aicpu_nn_kind kind);
void *aicpu_abi_nn_new_array(aclOpExecutor *executor, enum aicpu_nn_kind kind,
                             struct aicpu_nn_array model);

/* Returns false, and reports an error, for a type that it cannot convert. */
bool aicpu_abi_nn_convert(void *to, int to_type, const void *from, int from_type);

/* Executors. */

struct aicpu_nn_operand {
    const aclTensor *tensor; /* NULL for an optional one that is absent */
    enum aicpu_op_side side;
    const char *names; /* the text of the arguments of OP_INPUT or OP_OUTPUT */
    unsigned position; /* among those arguments */
};

aclOpExecutor *aicpu_abi_nn_executor(void);

/* Adds a run of the operator that `node` names, with the node's attributes and these tensors. */
aclnnStatus aicpu_abi_nn_add_task(aclOpExecutor *executor, const struct aicpu_op_node *node,
                                  const struct aicpu_nn_operand *operands, size_t count);
uint64_t aicpu_abi_nn_workspace_size(const aclOpExecutor *executor);
aclnnStatus aicpu_abi_nn_run(void *workspace, uint64_t size, aclOpExecutor *executor,
                             aclrtStream stream);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
