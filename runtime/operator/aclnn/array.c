/* array.c: scalars, arrays and lists. Each is a copy of some elements of one type. */
#include <stdlib.h>
#include <string.h>

#include "operator/aclnn/object.h"
#include "operator/types.h"

/* Far more than an attribute or a list needs, and it refuses a count that is really negative. */
#define MAX_COUNT ((size_t)1 << 24)

struct array {
    size_t count;
    int type;
    _Alignas(max_align_t) char values[];
};

static void *new_array(const aclOpExecutor *owner, enum aicpu_nn_kind kind,
                       struct aicpu_nn_array model)
{
    const int element_size = aicpu_abi_op_type_size(model.type);
    if (element_size < 0) {
        (void)nn_fail(ACLNN_ERR_PARAM_INVALID, "the type %d is no whole number of bytes",
                      model.type);
        return NULL;
    }
    if (model.count > MAX_COUNT) {
        (void)nn_fail(ACLNN_ERR_PARAM_INVALID, "the count is %zu, and may be at most %zu",
                      model.count, MAX_COUNT);
        return NULL;
    }
    if (model.count && !model.values) {
        (void)nn_fail(ACLNN_ERR_PARAM_NULLPTR, "the values are NULL; pass their address");
        return NULL;
    }
    const size_t size = model.count * (size_t)element_size;
    struct array *array = op_allocate(sizeof *array + size);
    array->count = model.count;
    array->type = model.type;
    if (size)
        memcpy(array->values, model.values, size);
    return nn_object_new(kind, array, free, owner);
}

void *aicpu_abi_nn_new_array(aclOpExecutor *executor, enum aicpu_nn_kind kind,
                             struct aicpu_nn_array model)
{
    NN_ENTER_AS("an aclOpExecutor");
    return new_array(executor, kind, model);
}

struct aicpu_nn_array aicpu_abi_nn_array(const void *handle, enum aicpu_nn_kind kind)
{
    static const max_align_t zeros[2];
    NN_ENTER_AS("an aclnn wrapper");
    const struct array *array = nn_object_demand(handle, kind);
    return array ? (struct aicpu_nn_array){ array->values, array->count, array->type }
                 : (struct aicpu_nn_array){ zeros, 0, OP_DT_UNDEFINED };
}

static aclnnStatus get_size(const void *handle, enum aicpu_nn_kind kind, uint64_t *count)
{
    NN_NEED(count);
    const struct array *array = nn_object_need(handle, kind);
    if (!array)
        return nn_refusal(handle);
    *count = array->count;
    return ACLNN_SUCCESS;
}

/* A member that the program has destroyed itself is passed over. */
static aclnnStatus destroy(const void *handle, enum aicpu_nn_kind kind)
{
    const bool is_list = kind == AICPU_NN_TENSOR_LIST || kind == AICPU_NN_SCALAR_LIST;
    const struct array *list = is_list ? nn_object_find(handle, kind) : NULL;
    for (size_t i = 0; list && i < list->count; i++)
        nn_object_end(((const void *const *)list->values)[i],
                      kind == AICPU_NN_TENSOR_LIST ? AICPU_NN_TENSOR : AICPU_NN_SCALAR);
    return nn_object_destroy(handle, kind);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the parameters are types
#define ARRAY_FUNCTIONS(Name, Element, kind, type)                                                 \
    acl##Name *aclCreate##Name(Element const *values, uint64_t count)                              \
    {                                                                                              \
        NN_ENTER();                                                                                \
        return new_array(NULL, kind, (struct aicpu_nn_array){ values, count, type });              \
    }                                                                                              \
    aclnnStatus aclDestroy##Name(const acl##Name *array)                                           \
    {                                                                                              \
        NN_ENTER();                                                                                \
        return destroy(array, kind);                                                               \
    }                                                                                              \
    aclnnStatus aclGet##Name##Size(const acl##Name *array, uint64_t *count)                        \
    {                                                                                              \
        NN_ENTER();                                                                                \
        return get_size(array, kind, count);                                                       \
    }

ARRAY_FUNCTIONS(IntArray, int64_t, AICPU_NN_INT_ARRAY, OP_DT_INT64)
ARRAY_FUNCTIONS(FloatArray, float, AICPU_NN_FLOAT_ARRAY, OP_DT_FLOAT)
ARRAY_FUNCTIONS(BoolArray, bool, AICPU_NN_BOOL_ARRAY, OP_DT_BOOL)
ARRAY_FUNCTIONS(TensorList, const aclTensor *, AICPU_NN_TENSOR_LIST, OP_DT_UINT64)
ARRAY_FUNCTIONS(ScalarList, const aclScalar *, AICPU_NN_SCALAR_LIST, OP_DT_UINT64)
// NOLINTEND(bugprone-macro-parentheses)

aclScalar *aclCreateScalar(void *value, aclDataType type)
{
    NN_ENTER();
    return new_array(NULL, AICPU_NN_SCALAR, (struct aicpu_nn_array){ value, 1, type });
}

aclnnStatus aclDestroyScalar(const aclScalar *scalar)
{
    NN_ENTER();
    return destroy(scalar, AICPU_NN_SCALAR);
}
