/* arg_list.h: an argument list gathers a kernel's arguments one by one, for a later launch.
 *
 * The values lie in a row, each at a multiple of 8 bytes. In a launch, the data of the placeholders
 * follows them. One thread at a time may change a list.
 */
#ifndef AICPU_BINARY_ARG_LIST_H
#define AICPU_BINARY_ARG_LIST_H

#include <acl/acl_rt_kernel.h>
#include <stdbool.h>

#define AICPU_MAX_LIST_PARAMS 128
#define AICPU_LIST_ALIGNMENT 8

struct aicpu_arg_list {
    const struct aicpu_arg_list *self; /* shows that memory of the program's holds a list */
    uint32_t serial;                   /* part of the handles of its parameters */
    bool owns_memory;
    bool is_closed; /* to appends */
    bool is_final;  /* and so ready for a launch */
    char *bytes;
    size_t capacity;
    uint32_t values_size;
    uint32_t size; /* with the data of the placeholders */
    uint32_t count;
    uint32_t placeholder_count; /* of those that have data */
    aclrtPlaceHolderInfo placeholders[AICPU_MAX_LIST_PARAMS];
    struct aicpu_list_param {
        uint32_t offset;
        uint32_t size; /* of the value, or of a placeholder's data */
        uint32_t data_offset;
        bool is_placeholder;
        /* A placeholder's data. `bytes` moves when it grows, so a list that owns its memory gives
         * each placeholder a block of its own. */
        char *data;
    } params[AICPU_MAX_LIST_PARAMS];
};

static inline size_t aicpu_list_align(size_t size)
{
    return (size + AICPU_LIST_ALIGNMENT - 1) / AICPU_LIST_ALIGNMENT * AICPU_LIST_ALIGNMENT;
}

/* With no `memory`, the list allocates its own, which aicpu_arg_list_free() gives back. */
void aicpu_arg_list_init(struct aicpu_arg_list *list, void *memory, size_t capacity);
void aicpu_arg_list_free(struct aicpu_arg_list *list);

/* With no `value`, it appends a placeholder. */
aclError aicpu_arg_list_append(struct aicpu_arg_list *list, const void *value, size_t size,
                               void **param);
aclError aicpu_arg_list_update(struct aicpu_arg_list *list, const void *param, const void *value,
                               size_t size);
aclError aicpu_arg_list_get_buffer(struct aicpu_arg_list *list, const void *param, size_t size,
                                   void **buffer);

/* Gives all `size` bytes of the list in one piece. If that is not `bytes`, the caller frees it. */
aclError aicpu_arg_list_flatten(const struct aicpu_arg_list *list, char **flat);

#endif
