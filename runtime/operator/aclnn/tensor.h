/* tensor.h: an aclTensor is a layout, and the storage that it views. */
#ifndef AICPU_OPERATOR_ACLNN_TENSOR_H
#define AICPU_OPERATOR_ACLNN_TENSOR_H

#include <stdatomic.h>

#include "operator/aclnn/object.h"

/* Views and tasks share it, so a task outlives its tensors, and follows a change of address. */
struct nn_storage {
    _Atomic unsigned references;
    enum {
        NN_ON_DEVICE,
        NN_IN_WORKSPACE,
        NN_CONSTANT
    } place;
    char *address; /* on the device, or of a constant's own bytes */
    size_t size;   /* of a constant; in the workspace, the most that any task uses */
    size_t offset; /* in the workspace */
};

struct nn_tensor {
    struct aicpu_nn_layout layout;
    struct nn_storage *storage;
};

struct nn_storage *nn_storage_retain(struct nn_storage *storage);
void nn_storage_release(struct nn_storage *storage);

/* The bytes of its storage that a view reaches. */
struct nn_extent {
    size_t offset;
    size_t size;
};

/* Returns what is wrong with the layout, or NULL. */
const char *nn_layout_extent(const struct aicpu_nn_layout *layout, struct nn_extent *extent);

#endif
