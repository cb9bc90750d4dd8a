/* tensor.c: tensors, and the shape that each has. */
#include <stdlib.h>

#include "operator/node.h"
#include "operator/types.h"

int32_t aicpu_abi_op_shape_rank(const struct aicpu_op_shape *shape)
{
    return shape->rank;
}

const int64_t *aicpu_abi_op_shape_dims(const struct aicpu_op_shape *shape)
{
    return shape->dims;
}

void aicpu_abi_op_shape_set_dims(struct aicpu_op_shape *shape, const int64_t *dims, size_t rank)
{
    op_begin_change();
    int64_t *copy = op_duplicate(dims, rank * sizeof *dims);
    free(shape->dims);
    shape->dims = copy;
    shape->rank = (int32_t)rank;
    op_end_change();
}

int64_t aicpu_abi_op_shape_elements(const struct aicpu_op_shape *shape)
{
    return op_count_elements(shape->dims, (size_t)shape->rank);
}

int aicpu_abi_op_shape_format(const struct aicpu_op_shape *shape)
{
    return shape->format;
}

void aicpu_abi_op_shape_set_format(struct aicpu_op_shape *shape, int format)
{
    shape->format = format;
}

bool aicpu_abi_op_shape_has_unknown_rank(const struct aicpu_op_shape *shape)
{
    return shape->has_unknown_rank;
}

void aicpu_abi_op_shape_set_unknown_rank(struct aicpu_op_shape *shape, bool is_unknown)
{
    shape->has_unknown_rank = is_unknown;
}

void aicpu_abi_op_shape_copy(struct aicpu_op_shape *to, const struct aicpu_op_shape *from)
{
    if (to == from)
        return;
    aicpu_abi_op_shape_set_dims(to, from->dims, (size_t)from->rank);
    to->format = from->format;
    to->has_unknown_rank = from->has_unknown_rank;
}

struct aicpu_op_tensor *aicpu_abi_op_tensor_new(void)
{
    struct aicpu_op_tensor *tensor = op_allocate(sizeof *tensor);
    tensor->self = tensor;
    tensor->shape.self = &tensor->shape;
    atomic_init(&tensor->references, 1);
    return tensor;
}

/* The count pairs with itself, so the last holder sees what the others did. */
void aicpu_abi_op_tensor_retain(struct aicpu_op_tensor *tensor)
{
    tensor->references++;
}

void aicpu_abi_op_tensor_release(struct aicpu_op_tensor *tensor)
{
    if (--tensor->references)
        return;
    free(tensor->shape.dims);
    free(tensor->name);
    free(tensor);
}

void op_tensor_copy(struct aicpu_op_tensor *to, const struct aicpu_op_tensor *from)
{
    to->type = from->type;
    to->data = from->data;
    to->size = from->size;
    aicpu_abi_op_tensor_set_name(to, aicpu_abi_op_tensor_name(from));
    aicpu_abi_op_shape_copy(&to->shape, &from->shape);
}

struct aicpu_op_shape *aicpu_abi_op_tensor_shape(struct aicpu_op_tensor *tensor)
{
    return &tensor->shape;
}

void *aicpu_abi_op_tensor_data(const struct aicpu_op_tensor *tensor)
{
    return tensor->data;
}

void aicpu_abi_op_tensor_set_data(struct aicpu_op_tensor *tensor, void *data)
{
    tensor->data = data;
}

uint64_t aicpu_abi_op_tensor_size(const struct aicpu_op_tensor *tensor)
{
    return tensor->size;
}

void aicpu_abi_op_tensor_set_size(struct aicpu_op_tensor *tensor, uint64_t size)
{
    tensor->size = size;
}

int64_t aicpu_abi_op_tensor_size_by_shape(const struct aicpu_op_tensor *tensor)
{
    return aicpu_abi_op_type_size(tensor->type) < 0
               ? -1
               : op_count_bytes(tensor->type, aicpu_abi_op_shape_elements(&tensor->shape));
}

int aicpu_abi_op_tensor_type(const struct aicpu_op_tensor *tensor)
{
    return tensor->type;
}

void aicpu_abi_op_tensor_set_type(struct aicpu_op_tensor *tensor, int type)
{
    tensor->type = type;
}

const char *aicpu_abi_op_tensor_name(const struct aicpu_op_tensor *tensor)
{
    return tensor->name ? tensor->name : "";
}

void aicpu_abi_op_tensor_set_name(struct aicpu_op_tensor *tensor, const char *name)
{
    op_set_text(&tensor->name, name);
}

bool aicpu_abi_op_tensor_is_empty(const struct aicpu_op_tensor *tensor)
{
    for (int32_t i = 0; i < tensor->shape.rank; i++)
        if (tensor->shape.dims[i] == 0)
            return true;
    return false;
}
