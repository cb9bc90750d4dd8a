/* encoding.c: a node as one run of bytes, which a launch copies into its stream's queue. The bytes
 * hold no address of their own parts, because a graph copies them again for each replay.
 *
 *     node   = blob(type) side side word(count) (blob(name) attr)*
 *     side   = word(count) tensor*
 *     tensor = blob(fields) blob(name) blob(dims) [blob(data), if it is constant]
 *     attr   = word(kind) word(count) (blob(item) | tensor)*
 *     blob   = word(size), padding up to ALIGNMENT, the bytes
 *
 * They never leave the process that wrote them, so the reader trusts them.
 */
#include <string.h>

#include "operator/node.h"

#define ALIGNMENT _Alignof(max_align_t)

struct cursor {
    char *bytes; /* NULL for a writer that only measures */
    size_t at;
};

struct tensor_fields {
    void *data;
    uint64_t size;
    int32_t type;
    int32_t format;
    int32_t has_unknown_rank;
    int32_t is_constant;
};

static size_t padding(const struct cursor *cursor)
{
    return -cursor->at % ALIGNMENT;
}

static void put(struct cursor *out, const void *bytes, size_t size)
{
    if (out->bytes && size)
        memcpy(out->bytes + out->at, bytes, size);
    out->at += size;
}

static void put_word(struct cursor *out, uint64_t word)
{
    put(out, &word, sizeof word);
}

static void put_blob(struct cursor *out, const void *bytes, size_t size)
{
    put_word(out, size);
    put(out, (char[ALIGNMENT]){ 0 }, padding(out));
    put(out, bytes, size);
}

static void put_text(struct cursor *out, const char *text)
{
    put_blob(out, text, strlen(text) + 1);
}

static void put_tensor(struct cursor *out, const struct aicpu_op_tensor *tensor)
{
    const struct aicpu_op_shape *shape = &tensor->shape;
    const struct tensor_fields fields = {
        tensor->data,       tensor->size, tensor->type, shape->format, shape->has_unknown_rank,
        tensor->is_constant
    };
    put_blob(out, &fields, sizeof fields);
    put_text(out, aicpu_abi_op_tensor_name(tensor));
    put_blob(out, shape->dims, (size_t)shape->rank * sizeof *shape->dims);
    if (tensor->is_constant)
        put_blob(out, tensor->data, tensor->size);
}

static void put_attr(struct cursor *out, const struct aicpu_op_attr *attr)
{
    put_word(out, attr->kind);
    put_word(out, attr->count);
    for (size_t i = 0; i < attr->count; i++) {
        size_t size;
        const void *bytes = aicpu_abi_op_attr_item(attr, attr->kind, i, &size);
        if (op_kind_holds_tensors(attr->kind))
            put_tensor(out, attr->items[i].tensor);
        else
            put_blob(out, bytes, size);
    }
}

size_t aicpu_abi_op_node_encode(const struct aicpu_op_node *node, void *bytes)
{
    struct cursor out = { bytes, 0 };
    put_text(&out, aicpu_abi_op_node_type(node));
    for (const struct op_side *side = node->sides; side < node->sides + 2; side++) {
        put_word(&out, side->count);
        for (uint32_t i = 0; i < side->count; i++)
            put_tensor(&out, side->tensors[i]);
    }
    put_word(&out, node->attr_count);
    for (size_t i = 0; i < node->attr_count; i++) {
        put_text(&out, node->attrs[i].name);
        put_attr(&out, node->attrs[i].attr);
    }
    return out.at;
}

static uint64_t take_word(struct cursor *in)
{
    uint64_t word;
    memcpy(&word, in->bytes + in->at, sizeof word);
    in->at += sizeof word;
    return word;
}

/* `size` may be NULL. */
static void *take_blob(struct cursor *in, size_t *size)
{
    const size_t length = take_word(in);
    char *start = in->bytes + in->at + padding(in);
    in->at += padding(in) + length;
    if (size)
        *size = length;
    return start;
}

static void take_tensor(struct cursor *in, struct aicpu_op_tensor *tensor)
{
    const struct tensor_fields *fields = take_blob(in, NULL);
    aicpu_abi_op_tensor_set_name(tensor, take_blob(in, NULL));
    size_t size;
    const int64_t *dims = take_blob(in, &size);
    aicpu_abi_op_shape_set_dims(&tensor->shape, dims, size / sizeof *dims);
    tensor->data = fields->is_constant ? take_blob(in, NULL) : fields->data;
    tensor->size = fields->size;
    tensor->type = fields->type;
    tensor->shape.format = fields->format;
    tensor->shape.has_unknown_rank = fields->has_unknown_rank;
}

static struct aicpu_op_attr *take_attr(struct cursor *in)
{
    struct aicpu_op_attr *attr = aicpu_abi_op_attr_new();
    const unsigned kind = (unsigned)take_word(in);
    for (uint64_t left = take_word(in); left; left--) {
        if (op_kind_holds_tensors(kind)) {
            take_tensor(in, aicpu_abi_op_attr_add_tensor(attr, kind, NULL));
        } else {
            size_t size;
            const void *bytes = take_blob(in, &size);
            aicpu_abi_op_attr_add(attr, kind, bytes, size);
        }
    }
    return attr;
}

struct aicpu_op_node *op_node_decode(void *bytes)
{
    struct cursor in = { bytes, 0 };
    struct aicpu_op_node *node = aicpu_abi_op_node_new();
    aicpu_abi_op_node_set_type(node, take_blob(&in, NULL));
    for (enum aicpu_op_side side = AICPU_OP_INPUT; side <= AICPU_OP_OUTPUT; side++)
        for (uint64_t left = take_word(&in); left; left--)
            take_tensor(&in, aicpu_abi_op_node_add(node, side));
    for (uint64_t left = take_word(&in); left; left--) {
        const char *name = take_blob(&in, NULL);
        op_node_put_attr(node, name, take_attr(&in));
    }
    return node;
}
