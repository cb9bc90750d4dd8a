/* tensor_queries.c: the public functions that read a tensor, or give it other data. */
#include <stdlib.h>
#include <string.h>

#include "operator/aclnn/tensor.h"

/* C++'s operator new[]. A program in C has none, and frees the array with free(). */
void *new_array(size_t size) __asm__("_Znam") __attribute__((weak, visibility("default")));

#define NEED_TENSOR(found, handle)                                                                 \
    struct nn_tensor *const found =                                                                \
        nn_object_need(handle, AICPU_NN_TENSOR); /* NOLINT(bugprone-macro-parentheses): a name */  \
    if (!(found))                                                                                  \
    return nn_refusal(handle)

aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *type)
{
    NN_ENTER();
    NN_NEED(type);
    NEED_TENSOR(found, tensor);
    *type = found->layout.type;
    return ACLNN_SUCCESS;
}

aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format)
{
    NN_ENTER();
    NN_NEED(format);
    NEED_TENSOR(found, tensor);
    *format = found->layout.view_format;
    return ACLNN_SUCCESS;
}

aclnnStatus aclGetViewOffset(const aclTensor *tensor, int64_t *offset)
{
    NN_ENTER();
    NN_NEED(offset);
    NEED_TENSOR(found, tensor);
    *offset = found->layout.offset;
    return ACLNN_SUCCESS;
}

static aclnnStatus copy_out(const int64_t *values, size_t count, int64_t **array, uint64_t *rank)
{
    NN_NEED(array);
    NN_NEED(rank);
    const size_t size = count * sizeof *values;
    *array = memcpy(new_array ? new_array(size) : op_allocate(size), values, size);
    *rank = count;
    return ACLNN_SUCCESS;
}

aclnnStatus aclGetViewShape(const aclTensor *tensor, int64_t **dims, uint64_t *rank)
{
    NN_ENTER();
    NEED_TENSOR(found, tensor);
    return copy_out(found->layout.view.dims, found->layout.view.rank, dims, rank);
}

aclnnStatus aclGetStorageShape(const aclTensor *tensor, int64_t **dims, uint64_t *rank)
{
    NN_ENTER();
    NEED_TENSOR(found, tensor);
    return copy_out(found->layout.storage.dims, found->layout.storage.rank, dims, rank);
}

aclnnStatus aclGetViewStrides(const aclTensor *tensor, int64_t **strides, uint64_t *rank)
{
    NN_ENTER();
    NEED_TENSOR(found, tensor);
    return copy_out(found->layout.strides, found->layout.view.rank, strides, rank);
}

aclnnStatus aclGetRawTensorAddr(const aclTensor *tensor, void **data)
{
    NN_ENTER();
    NN_NEED(data);
    NEED_TENSOR(found, tensor);
    *data = found->storage->address;
    return ACLNN_SUCCESS;
}

static aclnnStatus set_address(aclTensor *tensor, void *data)
{
    NEED_TENSOR(found, tensor);
    if (found->storage->place != NN_ON_DEVICE)
        return nn_fail(
            ACLNN_ERR_PARAM_INVALID,
            "an executor has made this tensor, and owns its data; pass one from aclCreateTensor");
    found->storage->address = data;
    return ACLNN_SUCCESS;
}

aclnnStatus aclSetRawTensorAddr(aclTensor *tensor, void *data)
{
    NN_ENTER();
    return set_address(tensor, data);
}

/* The executor's tasks share the tensor's storage, so they need no index to follow it. */
#define ADDRESS_SETTER(name)                                                                       \
    aclnnStatus name(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *data)         \
    {                                                                                              \
        (void)index;                                                                               \
        NN_ENTER();                                                                                \
        return nn_object_need(executor, AICPU_NN_EXECUTOR) ? set_address(tensor, data)             \
                                                           : nn_refusal(executor);                 \
    }

ADDRESS_SETTER(aclSetInputTensorAddr)
ADDRESS_SETTER(aclSetOutputTensorAddr)
ADDRESS_SETTER(aclSetTensorAddr)
