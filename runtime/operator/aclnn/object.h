/* object.h: the handles of tensors, arrays and executors.
 *
 * They are handles and not addresses because programs destroy executors that have ended already,
 * and an address might by then belong to another. Only one thread at a time may change an object.
 */
#ifndef AICPU_OPERATOR_ACLNN_OBJECT_H
#define AICPU_OPERATOR_ACLNN_OBJECT_H

#include "operator/aclnn/call.h"

/* Takes over the body, which `destroy` frees. With an owner, the object ends when that executor
 * does. Returns NULL, with the error recorded, on failure. */
void *nn_object_new(enum aicpu_nn_kind kind, void *body, void (*destroy)(void *body),
                    const aclOpExecutor *owner);

/* The body of a live object of this kind, or NULL. */
void *nn_object_find(const void *handle, enum aicpu_nn_kind kind);

/* The same, with the reason recorded if it is NULL. */
void *nn_object_need(const void *handle, enum aicpu_nn_kind kind);

/* The same, with the reason printed as well. */
void *nn_object_demand(const void *handle, enum aicpu_nn_kind kind);

/* The code for a handle that has no body. */
static inline aclnnStatus nn_refusal(const void *handle)
{
    return handle ? ACLNN_ERR_PARAM_INVALID : ACLNN_ERR_PARAM_NULLPTR;
}

/* Does nothing if the handle is no live object of this kind. */
void nn_object_end(const void *handle, enum aicpu_nn_kind kind);

/* For the public functions: it records an error for such a handle, unless that is NULL. */
aclnnStatus nn_object_destroy(const void *handle, enum aicpu_nn_kind kind);

/* Whether the handle is one that this library has given, live or not. */
bool nn_is_handle(const void *handle);

#endif
