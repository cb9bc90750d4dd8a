#include "operator/aclnn/tensor.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "operator/types.h"

/* A launch copies at most 64 MiB, and an element has at most 16 bytes. */
#define MAX_CONSTANT_COUNT ((size_t)1 << 22)

/* More than any address space, and small enough that sums of sizes do not overflow. */
#define MAX_EXTENT (INT64_C(1) << 48)

/* The count pairs with itself, so the last holder sees what the others did. */
struct nn_storage *nn_storage_retain(struct nn_storage *storage)
{
    storage->references++;
    return storage;
}

void nn_storage_release(struct nn_storage *storage)
{
    if (--storage->references)
        return;
    if (storage->place == NN_CONSTANT)
        free(storage->address);
    free(storage);
}

static struct nn_storage *new_storage(struct nn_storage model)
{
    return nn_storage_retain(op_duplicate(&model, sizeof model));
}

static void destroy_tensor(void *body)
{
    nn_storage_release(((struct nn_tensor *)body)->storage);
    free(body);
}

/* Takes over a reference to the storage. */
static aclTensor *new_tensor(const aclOpExecutor *owner, const struct aicpu_nn_layout *layout,
                             struct nn_storage *storage)
{
    const struct nn_tensor model = { *layout, storage };
    return nn_object_new(AICPU_NN_TENSOR, op_duplicate(&model, sizeof model), destroy_tensor,
                         owner);
}

void aicpu_abi_nn_make_contiguous(struct aicpu_nn_layout *layout)
{
    /* Unsigned, because a shape that overflows is refused only when it is used. */
    uint64_t stride = 1;
    for (size_t i = layout->view.rank; i--; stride *= (uint64_t)layout->view.dims[i])
        layout->strides[i] = (int64_t)stride;
}

bool aicpu_abi_nn_is_contiguous(const struct aicpu_nn_layout *layout)
{
    struct aicpu_nn_layout packed = *layout;
    aicpu_abi_nn_make_contiguous(&packed);
    for (size_t i = 0; i < layout->view.rank; i++)
        if (layout->view.dims[i] > 1 && layout->strides[i] != packed.strides[i])
            return op_count_elements(layout->view.dims, layout->view.rank) == 0;
    return true;
}

const char *nn_layout_extent(const struct aicpu_nn_layout *layout, struct nn_extent *extent)
{
    const int64_t elements = op_count_elements(layout->view.dims, layout->view.rank);
    if (!op_type_bits(layout->type))
        return "its type is unknown, or has no fixed size";
    if (elements < 0)
        return "a dimension is negative, or their product is too large";
    if (layout->offset < 0)
        return "its offset is negative";
    int64_t span = elements > 0;
    for (size_t i = 0; i < layout->view.rank && elements; i++) {
        int64_t reach;
        if (layout->strides[i] < 0 && layout->view.dims[i] > 1)
            return "a stride is negative";
        if (__builtin_mul_overflow(layout->view.dims[i] - 1, layout->strides[i], &reach) ||
            __builtin_add_overflow(span, reach, &span))
            return "its strides reach beyond any memory";
    }
    const int64_t offset = op_count_bytes(layout->type, layout->offset);
    const int64_t size = op_count_bytes(layout->type, span);
    if (offset < 0 || size < 0 || offset > MAX_EXTENT || size > MAX_EXTENT)
        return "it reaches beyond any memory";
    if (layout->offset * op_type_bits(layout->type) % CHAR_BIT)
        return "its offset is no whole number of bytes";
    *extent = (struct nn_extent){ (size_t)offset, (size_t)size };
    return NULL;
}

static aclnnStatus read_dims(struct aicpu_op_dims *shape, const int64_t *dims, uint64_t rank)
{
    if (rank > AICPU_OP_MAX_RANK)
        return nn_fail(ACLNN_ERR_PARAM_INVALID,
                       "a shape has %" PRIu64 " dimensions, and may have at most %d", rank,
                       AICPU_OP_MAX_RANK);
    if (rank && !dims)
        return nn_fail(ACLNN_ERR_PARAM_NULLPTR,
                       "the dimensions are NULL; pass their address, or a count of 0");
    shape->rank = rank;
    for (size_t i = 0; i < rank; i++)
        shape->dims[i] = dims[i];
    return ACLNN_SUCCESS;
}

aclTensor *aclCreateTensor(const int64_t *view_dims, uint64_t view_rank, aclDataType type,
                           const int64_t *strides, int64_t offset, aclFormat format,
                           const int64_t *storage_dims, uint64_t storage_rank, void *data)
{
    NN_ENTER();
    struct aicpu_nn_layout layout = { .offset = offset,
                                      .type = type,
                                      .view_format = format,
                                      .storage_format = format,
                                      .original_format = format };
    if (read_dims(&layout.view, view_dims, view_rank) ||
        read_dims(&layout.storage, storage_dims, storage_dims ? storage_rank : 0))
        return NULL;
    layout.original = layout.view;
    if (!storage_dims)
        layout.storage = layout.view;
    if (strides)
        memcpy(layout.strides, strides, view_rank * sizeof *strides);
    else
        aicpu_abi_nn_make_contiguous(&layout);
    const char *mistake = nn_layout_extent(&layout, &(struct nn_extent){ 0 });
    if (mistake) {
        (void)nn_fail(ACLNN_ERR_PARAM_INVALID, "there is no such tensor: %s", mistake);
        return NULL;
    }
    return new_tensor(NULL, &layout,
                      new_storage((struct nn_storage){ .place = NN_ON_DEVICE, .address = data }));
}

aclnnStatus aclDestroyTensor(const aclTensor *tensor)
{
    NN_ENTER();
    return nn_object_destroy(tensor, AICPU_NN_TENSOR);
}

struct aicpu_nn_layout *aicpu_abi_nn_layout(const aclTensor *tensor)
{
    struct nn_tensor *found = nn_object_find(tensor, AICPU_NN_TENSOR);
    if (found)
        return &found->layout;
    NN_ENTER_AS("an aclnn wrapper");
    nn_object_demand(tensor, AICPU_NN_TENSOR);
    static _Thread_local struct aicpu_nn_layout empty;
    empty = (struct aicpu_nn_layout){ .view.rank = 1, .type = OP_DT_UNDEFINED };
    return &empty;
}

aclTensor *aicpu_abi_nn_tensor(aclOpExecutor *executor, const aclTensor *base,
                               const struct aicpu_nn_layout *layout)
{
    NN_ENTER_AS("an aclOpExecutor");
    const struct nn_tensor *found = base ? nn_object_demand(base, AICPU_NN_TENSOR) : NULL;
    if ((base && !found) || !nn_object_demand(executor, AICPU_NN_EXECUTOR))
        return NULL;
    return new_tensor(executor, layout,
                      found ? nn_storage_retain(found->storage)
                            : new_storage((struct nn_storage){ .place = NN_IN_WORKSPACE }));
}

aclTensor *aicpu_abi_nn_constant(aclOpExecutor *executor, const void *values, size_t count,
                                 int from_type, int to_type)
{
    NN_ENTER_AS("ConvertToTensor");
    const int from_size = aicpu_abi_op_type_size(from_type);
    const int to_size = aicpu_abi_op_type_size(to_type);
    if (from_size < 0 || to_size < 0 || count > MAX_CONSTANT_COUNT || (count && !values)) {
        nn_print_error(ACLNN_ERR_PARAM_INVALID,
                       "ConvertToTensor takes at most %zu values, of types that are whole bytes",
                       MAX_CONSTANT_COUNT);
        return NULL;
    }
    const size_t size = count * (size_t)to_size;
    char *bytes = op_allocate(size);
    for (size_t i = 0; i < count; i++) {
        if (!aicpu_abi_nn_convert(bytes + i * (size_t)to_size, to_type,
                                  (const char *)values + i * (size_t)from_size, from_type)) {
            free(bytes);
            return NULL;
        }
    }
    const struct aicpu_op_dims shape = { 1, { (int64_t)count } };
    const struct aicpu_nn_layout layout = { shape,   shape,         shape,         { 1 },        0,
                                            to_type, ACL_FORMAT_ND, ACL_FORMAT_ND, ACL_FORMAT_ND };
    return new_tensor(
        executor, &layout,
        new_storage((struct nn_storage){ .place = NN_CONSTANT, .address = bytes, .size = size }));
}
