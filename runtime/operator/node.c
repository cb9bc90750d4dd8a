#include "operator/node.h"

#include <stdlib.h>
#include <string.h>

struct aicpu_op_node *aicpu_abi_op_node_new(void)
{
    struct aicpu_op_node *node = op_allocate(sizeof *node);
    node->self = node;
    return node;
}

static void clear(struct aicpu_op_node *node)
{
    for (const struct op_side *side = node->sides; side < node->sides + 2; side++) {
        for (uint32_t i = 0; i < side->count; i++)
            aicpu_abi_op_tensor_release(side->tensors[i]);
        free(side->tensors);
    }
    for (size_t i = 0; i < node->attr_count; i++) {
        free(node->attrs[i].name);
        aicpu_abi_op_attr_release(node->attrs[i].attr);
    }
    free(node->attrs);
    free(node->type);
    *node = (struct aicpu_op_node){ .self = node };
}

void aicpu_abi_op_node_free(struct aicpu_op_node *node)
{
    clear(node);
    free(node);
}

static void append(struct op_side *side, struct aicpu_op_tensor *tensor)
{
    op_begin_change();
    side->tensors = op_grow(side->tensors, side->count, sizeof(struct aicpu_op_tensor *));
    side->tensors[side->count++] = tensor;
    op_end_change();
}

void aicpu_abi_op_node_share(struct aicpu_op_node *to, const struct aicpu_op_node *from)
{
    op_begin_change();
    clear(to);
    aicpu_abi_op_node_set_type(to, aicpu_abi_op_node_type(from));
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < from->sides[side].count; i++) {
            aicpu_abi_op_tensor_retain(from->sides[side].tensors[i]);
            append(&to->sides[side], from->sides[side].tensors[i]);
        }
    }
    for (size_t i = 0; i < from->attr_count; i++) {
        aicpu_abi_op_attr_retain(from->attrs[i].attr);
        op_node_put_attr(to, from->attrs[i].name, from->attrs[i].attr);
    }
    op_end_change();
}

const char *aicpu_abi_op_node_type(const struct aicpu_op_node *node)
{
    return node->type ? node->type : "";
}

void aicpu_abi_op_node_set_type(struct aicpu_op_node *node, const char *type)
{
    op_set_text(&node->type, type);
}

struct aicpu_op_tensor *aicpu_abi_op_node_add(struct aicpu_op_node *node, enum aicpu_op_side side)
{
    struct aicpu_op_tensor *tensor = aicpu_abi_op_tensor_new();
    append(&node->sides[side], tensor);
    return tensor;
}

uint32_t aicpu_abi_op_node_count(const struct aicpu_op_node *node, enum aicpu_op_side side)
{
    return node->sides[side].count;
}

struct aicpu_op_tensor *aicpu_abi_op_node_tensor(const struct aicpu_op_node *node,
                                                 enum aicpu_op_side side, uint32_t index)
{
    return index < node->sides[side].count ? node->sides[side].tensors[index] : NULL;
}

static struct op_named_attr *find_attr(const struct aicpu_op_node *node, const char *name)
{
    for (size_t i = 0; i < node->attr_count; i++)
        if (strcmp(node->attrs[i].name, name) == 0)
            return &node->attrs[i];
    return NULL;
}

void op_node_put_attr(struct aicpu_op_node *node, const char *name, struct aicpu_op_attr *attr)
{
    op_begin_change();
    struct op_named_attr *known = find_attr(node, name);
    if (known) {
        aicpu_abi_op_attr_release(known->attr);
        known->attr = attr;
    } else {
        const struct op_named_attr added = { op_duplicate(name, strlen(name) + 1), attr };
        node->attrs = op_grow(node->attrs, node->attr_count, sizeof added);
        node->attrs[node->attr_count++] = added;
    }
    op_end_change();
}

void aicpu_abi_op_node_set_attr(struct aicpu_op_node *node, const char *name,
                                const struct aicpu_op_attr *attr)
{
    op_node_put_attr(node, name, op_attr_copy(attr));
}

struct aicpu_op_attr *aicpu_abi_op_node_attr(const struct aicpu_op_node *node, const char *name)
{
    const struct op_named_attr *found = find_attr(node, name);
    return found ? found->attr : NULL;
}

const char *aicpu_abi_op_node_attr_name(const struct aicpu_op_node *node, size_t index)
{
    return index < node->attr_count ? node->attrs[index].name : NULL;
}
