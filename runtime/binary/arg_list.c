#include "binary/arg_list.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/fault/guarded_run.h"
#include "core/state/error.h"
#include "core/tasks/thunk.h"

#define FIRST_CAPACITY 128

/* A parameter's handle is a tag that no address has, the list's serial number, and an index. */
#define PARAM_TAG (UINT64_C(0xB4) << 56)
#define PARAM_INDEX_BITS 8

void aicpu_arg_list_init(struct aicpu_arg_list *list, void *memory, size_t capacity)
{
    static _Atomic uint32_t next_serial; /* pairs with itself */
    memset(list, 0, offsetof(struct aicpu_arg_list, placeholders));
    list->self = list;
    list->serial = next_serial++;
    list->owns_memory = !memory;
    list->bytes = memory;
    list->capacity = capacity;
}

void aicpu_arg_list_free(struct aicpu_arg_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        free(list->params[i].data);
    free(list->bytes);
}

static uintptr_t first_param_of(const struct aicpu_arg_list *list)
{
    return PARAM_TAG | (uintptr_t)list->serial << PARAM_INDEX_BITS;
}

static aclError need_param(struct aicpu_arg_list *list, const void *handle, bool is_placeholder,
                           struct aicpu_list_param **param)
{
    const uintptr_t index = (uintptr_t)handle - first_param_of(list);
    if (index >= list->count)
        return aicpu_fail(ACL_ERROR_RT_INVALID_HANDLE,
                          "%p is no parameter of this list; pass a value that an append to the "
                          "same list gave",
                          handle);
    *param = &list->params[index];
    if ((*param)->is_placeholder == is_placeholder)
        return ACL_SUCCESS;
    return aicpu_fail(ACL_ERROR_INVALID_PARAM, "parameter %zu is %s", (size_t)index,
                      is_placeholder
                          ? "no placeholder; append it with aclrtKernelArgsAppendPlaceHolder"
                          : "a placeholder; write its data to its buffer instead");
}

/* Checks that `size` more bytes fit in the list, and gives their offset. */
static aclError find_room(const struct aicpu_arg_list *list, size_t size, uint32_t *offset)
{
    *offset = (uint32_t)aicpu_list_align(list->size);
    if (size > AICPU_MAX_ARGS_SIZE - *offset)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the arguments would take more than %zu MiB; put the data in device "
                          "memory, and pass its address",
                          AICPU_MAX_ARGS_SIZE >> 20);
    if (!list->owns_memory && *offset + size > list->capacity)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the list needs %zu bytes, but its memory has %zu; tell "
                          "aclrtKernelArgsGetMemSize the sum of all sizes, each rounded up to 8, "
                          "with the data of placeholders",
                          *offset + size, list->capacity);
    return ACL_SUCCESS;
}

static aclError grow(struct aicpu_arg_list *list, size_t needed)
{
    if (needed <= list->capacity)
        return ACL_SUCCESS;
    const size_t capacity = needed < FIRST_CAPACITY ? FIRST_CAPACITY : needed + list->capacity;
    char *bytes = realloc(list->bytes, capacity);
    if (!bytes)
        return aicpu_fail_no_memory("an argument list");
    list->bytes = bytes;
    list->capacity = capacity;
    return ACL_SUCCESS;
}

static aclError copy_value(char *to, const void *value, size_t size)
{
    return aicpu_copy_guarded(to, value, size)
               ? ACL_SUCCESS
               : aicpu_fail(ACL_ERROR_INVALID_PARAM,
                            "the %zu bytes at %p cannot all be read; pass the address of the "
                            "value, and its size",
                            size, value);
}

aclError aicpu_arg_list_append(struct aicpu_arg_list *list, const void *value, size_t size,
                               void **param)
{
    if (list->is_closed)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the list is closed; append every parameter before "
                          "aclrtKernelArgsGetPlaceHolderBuffer and aclrtKernelArgsFinalize");
    if (list->count == AICPU_MAX_LIST_PARAMS)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "a list takes at most %d parameters; gather them in a struct",
                          AICPU_MAX_LIST_PARAMS);
    uint32_t offset;
    AICPU_TRY(find_room(list, size, &offset));
    /* The padding is part of the list, because a kernel that copies its struct reads that too. */
    size_t end = aicpu_list_align(offset + size);
    if (!list->owns_memory && end > list->capacity)
        end = list->capacity;
    AICPU_TRY(grow(list, end));
    memset(list->bytes + offset + size, 0, end - offset - size);
    AICPU_TRY(copy_value(list->bytes + offset, value ? value : &(void *){ NULL }, size));
    list->params[list->count] = (struct aicpu_list_param){ .offset = offset,
                                                           .size = (uint32_t)size,
                                                           .is_placeholder = !value };
    list->size = list->values_size = (uint32_t)end;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): never followed
    *param = (void *)(first_param_of(list) + list->count++);
    return ACL_SUCCESS;
}

aclError aicpu_arg_list_update(struct aicpu_arg_list *list, const void *param, const void *value,
                               size_t size)
{
    struct aicpu_list_param *found;
    AICPU_TRY(need_param(list, param, false, &found));
    if (size != found->size)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "the new value has %zu bytes, but the parameter has %u; an update cannot "
                          "change the size",
                          size, found->size);
    list->is_final = false;
    return copy_value(list->bytes + found->offset, value, size);
}

aclError aicpu_arg_list_get_buffer(struct aicpu_arg_list *list, const void *param, size_t size,
                                   void **buffer)
{
    struct aicpu_list_param *found;
    AICPU_TRY(need_param(list, param, true, &found));
    if (found->data && size > found->size)
        return aicpu_fail(
            ACL_ERROR_INVALID_PARAM,
            "the placeholder has a buffer of %u bytes already, which cannot grow; ask "
            "for the largest size first",
            found->size);
    if (!found->data) {
        uint32_t offset;
        AICPU_TRY(find_room(list, size, &offset));
        found->data = list->owns_memory ? calloc(1, size) : list->bytes + offset;
        if (!found->data)
            return aicpu_fail_no_memory("the data of a placeholder");
        found->size = (uint32_t)size;
        found->data_offset = offset;
        list->placeholders[list->placeholder_count++] =
            (aclrtPlaceHolderInfo){ found->offset, offset };
        list->size = offset + (uint32_t)size;
        list->is_closed = true;
    }
    *buffer = found->data;
    return ACL_SUCCESS;
}

aclError aicpu_arg_list_flatten(const struct aicpu_arg_list *list, char **flat)
{
    *flat = list->bytes;
    if (!list->owns_memory || !list->placeholder_count)
        return ACL_SUCCESS;
    *flat = calloc(1, list->size);
    if (!*flat)
        return aicpu_fail_no_memory("the arguments");
    memcpy(*flat, list->bytes, list->values_size);
    for (const struct aicpu_list_param *param = list->params; param < list->params + list->count;
         param++)
        if (param->data)
            memcpy(*flat + param->data_offset, param->data, param->size);
    return ACL_SUCCESS;
}
