#include "operator/aclnn/object.h"

#include <stdio.h>
#include <stdlib.h>

#define TAG 0xB0
#define TAG_SHIFT 56
#define REASON_SIZE 256

struct owned {
    const void *handle;
    enum aicpu_nn_kind kind;
};

struct object {
    struct aicpu_object entry;
    enum aicpu_nn_kind kind;
    void *body;
    void (*destroy)(void *body);
    struct owned *owned;
    size_t owned_count;
};

static const struct {
    const char *noun;
    const char *maker;
} kinds[] = {
    [AICPU_NN_EXECUTOR] = { "aclOpExecutor", "the operator's GetWorkspaceSize function" },
    [AICPU_NN_TENSOR] = { "aclTensor", "aclCreateTensor" },
    [AICPU_NN_SCALAR] = { "aclScalar", "aclCreateScalar" },
    [AICPU_NN_INT_ARRAY] = { "aclIntArray", "aclCreateIntArray" },
    [AICPU_NN_FLOAT_ARRAY] = { "aclFloatArray", "aclCreateFloatArray" },
    [AICPU_NN_BOOL_ARRAY] = { "aclBoolArray", "aclCreateBoolArray" },
    [AICPU_NN_TENSOR_LIST] = { "aclTensorList", "aclCreateTensorList" },
    [AICPU_NN_SCALAR_LIST] = { "aclScalarList", "aclCreateScalarList" },
};

static const struct aicpu_table_kind table_kind = { .noun = "aclnn object",
                                                    .tag = TAG,
                                                    .size = sizeof(struct object) };

static struct aicpu_table table = AICPU_TABLE_INITIALIZER(&table_kind);

bool nn_is_handle(const void *handle)
{
    return (uintptr_t)handle >> TAG_SHIFT == TAG;
}

static struct object *find(const void *handle, enum aicpu_nn_kind kind)
{
    struct object *object = (struct object *)aicpu_table_find(&table, handle);
    return object && object->kind == kind ? object : NULL;
}

void *nn_object_find(const void *handle, enum aicpu_nn_kind kind)
{
    const struct object *object = find(handle, kind);
    return object ? object->body : NULL;
}

static const char *explain(char reason[REASON_SIZE], const void *handle, enum aicpu_nn_kind kind)
{
    const char *state = "has been destroyed";
    if (!handle)
        state = "is NULL";
    else if (!nn_is_handle(handle) || aicpu_table_find(&table, handle))
        state = "is something else";
    else if (kind == AICPU_NN_EXECUTOR)
        state = "has been used up or destroyed, as it runs only once without "
                "aclSetAclOpExecutorRepeatable";
    (void)snprintf(reason, REASON_SIZE, "the %s %s; get one from %s", kinds[kind].noun, state,
                   kinds[kind].maker);
    return reason;
}

void *nn_object_need(const void *handle, enum aicpu_nn_kind kind)
{
    void *body = nn_object_find(handle, kind);
    if (!body)
        (void)nn_fail(nn_refusal(handle), "%s", explain((char[REASON_SIZE]){ 0 }, handle, kind));
    return body;
}

void *nn_object_demand(const void *handle, enum aicpu_nn_kind kind)
{
    void *body = nn_object_find(handle, kind);
    if (!body)
        nn_print_error(nn_refusal(handle), "%s", explain((char[REASON_SIZE]){ 0 }, handle, kind));
    return body;
}

void *nn_object_new(enum aicpu_nn_kind kind, void *body, void (*destroy)(void *body),
                    const aclOpExecutor *owner)
{
    if (owner && !nn_object_demand(owner, AICPU_NN_EXECUTOR)) {
        destroy(body);
        return NULL;
    }
    struct object *object = (struct object *)op_services()->table_take(&table);
    if (!object) {
        (void)nn_fail(ACLNN_ERR_INNER,
                      "there is no room for another %s; destroy those that are no longer used",
                      kinds[kind].noun);
        destroy(body);
        return NULL;
    }
    object->kind = kind;
    object->body = body;
    object->destroy = destroy;
    void *handle = op_services()->table_publish(&table, &object->entry);
    struct object *executor = find(owner, AICPU_NN_EXECUTOR);
    if (executor) {
        executor->owned = op_grow(executor->owned, executor->owned_count, sizeof *executor->owned);
        executor->owned[executor->owned_count++] = (struct owned){ handle, kind };
    }
    return handle;
}

void nn_object_end(const void *handle, enum aicpu_nn_kind kind)
{
    struct object *object = find(handle, kind);
    if (!object || !op_services()->table_revoke(&object->entry, (void *)handle))
        return;
    object->destroy(object->body);
    for (size_t i = 0; i < object->owned_count; i++)
        nn_object_end(object->owned[i].handle, object->owned[i].kind);
    free(object->owned);
    object->owned = NULL;
    object->owned_count = 0;
    object->body = NULL;
    op_services()->table_give_back(&table, &object->entry);
}

aclnnStatus nn_object_destroy(const void *handle, enum aicpu_nn_kind kind)
{
    if (handle && !nn_object_need(handle, kind))
        return nn_refusal(handle);
    nn_object_end(handle, kind);
    return ACLNN_SUCCESS;
}
