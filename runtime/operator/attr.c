/* attr.c: the values of attributes. */
#include <stdlib.h>
#include <string.h>

#include "operator/node.h"

struct aicpu_op_attr *aicpu_abi_op_attr_new(void)
{
    struct aicpu_op_attr *attr = op_allocate(sizeof *attr);
    attr->self = attr;
    atomic_init(&attr->references, 1);
    return attr;
}

/* The count pairs with itself, so the last holder sees what the others did. */
void aicpu_abi_op_attr_retain(struct aicpu_op_attr *attr)
{
    attr->references++;
}

void aicpu_abi_op_attr_release(struct aicpu_op_attr *attr)
{
    if (--attr->references)
        return;
    aicpu_abi_op_attr_clear(attr);
    free(attr);
}

void aicpu_abi_op_attr_clear(struct aicpu_op_attr *attr)
{
    op_begin_change();
    for (size_t i = 0; i < attr->count; i++) {
        if (op_kind_holds_tensors(attr->kind))
            aicpu_abi_op_tensor_release(attr->items[i].tensor);
        else if (attr->items[i].size > sizeof attr->items[i].word)
            free(attr->items[i].bytes);
    }
    free(attr->items);
    attr->items = NULL;
    attr->count = 0;
    attr->kind = AICPU_OP_NOTHING;
    op_end_change();
}

static void add_item(struct aicpu_op_attr *attr, unsigned kind, struct op_item item)
{
    op_begin_change();
    if (kind != attr->kind || !(kind & AICPU_OP_LIST))
        aicpu_abi_op_attr_clear(attr);
    attr->kind = kind;
    attr->items = op_grow(attr->items, attr->count, sizeof item);
    attr->items[attr->count++] = item;
    op_end_change();
}

void aicpu_abi_op_attr_add(struct aicpu_op_attr *attr, unsigned kind, const void *bytes,
                           size_t size)
{
    struct op_item item = { .size = size };
    if (size > sizeof item.word)
        item.bytes = op_duplicate(bytes, size);
    else if (size)
        memcpy(&item.word, bytes, size);
    add_item(attr, kind, item);
}

struct aicpu_op_tensor *aicpu_abi_op_attr_add_tensor(struct aicpu_op_attr *attr, unsigned kind,
                                                     const struct aicpu_op_tensor *model)
{
    struct aicpu_op_tensor *tensor = aicpu_abi_op_tensor_new();
    if (model)
        op_tensor_copy(tensor, model);
    add_item(attr, kind, (struct op_item){ .tensor = tensor });
    return tensor;
}

size_t aicpu_abi_op_attr_count(const struct aicpu_op_attr *attr, unsigned kind)
{
    return kind == attr->kind ? attr->count : 0;
}

const void *aicpu_abi_op_attr_item(const struct aicpu_op_attr *attr, unsigned kind, size_t index,
                                   size_t *size)
{
    *size = 0;
    if (index >= aicpu_abi_op_attr_count(attr, kind))
        return NULL;
    const struct op_item *item = &attr->items[index];
    *size = item->size;
    return item->size > sizeof item->word ? item->bytes : &item->word;
}

struct aicpu_op_tensor *aicpu_abi_op_attr_tensor(const struct aicpu_op_attr *attr, unsigned kind,
                                                 size_t index)
{
    return index < aicpu_abi_op_attr_count(attr, kind) ? attr->items[index].tensor : NULL;
}

struct aicpu_op_attr *op_attr_copy(const struct aicpu_op_attr *attr)
{
    struct aicpu_op_attr *copy = aicpu_abi_op_attr_new();
    for (size_t i = 0; i < attr->count; i++) {
        size_t size;
        const void *bytes = aicpu_abi_op_attr_item(attr, attr->kind, i, &size);
        if (op_kind_holds_tensors(attr->kind))
            aicpu_abi_op_attr_add_tensor(copy, attr->kind, attr->items[i].tensor);
        else
            aicpu_abi_op_attr_add(copy, attr->kind, bytes, size);
    }
    return copy;
}
