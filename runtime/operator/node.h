/* node.h: the objects behind the classes Tensor, TensorShape, AttrValue, NodeDef and
 * CpuKernelContext. Any number of threads may read one, but only one may change it. */
#ifndef AICPU_OPERATOR_LIBRARY_NODE_H
#define AICPU_OPERATOR_LIBRARY_NODE_H

#include <stdatomic.h>

#include "operator/base.h"

struct aicpu_op_shape {
    struct aicpu_op_shape *self;
    int64_t *dims;
    int32_t rank;
    int format;
    bool has_unknown_rank;
};

struct aicpu_op_tensor {
    struct aicpu_op_tensor *self;
    _Atomic unsigned references;
    int type;
    void *data;
    uint64_t size;
    char *name;       /* or NULL */
    bool is_constant; /* its data is on the host, and travels inside the encoded node */
    struct aicpu_op_shape shape;
};

struct op_item {
    size_t size;
    union {
        uint64_t word;                  /* for a size up to its own */
        void *bytes;                    /* for a larger one */
        struct aicpu_op_tensor *tensor; /* for the kinds that hold tensors */
    };
};

struct aicpu_op_attr {
    struct aicpu_op_attr *self;
    _Atomic unsigned references;
    unsigned kind;
    size_t count;
    struct op_item *items;
};

struct op_named_attr {
    char *name;
    struct aicpu_op_attr *attr;
};

struct aicpu_op_node {
    struct aicpu_op_node *self;
    char *type; /* or NULL */
    struct op_side {
        struct aicpu_op_tensor **tensors;
        uint32_t count;
    } sides[2];
    struct op_named_attr *attrs;
    size_t attr_count;
};

static inline bool op_kind_holds_tensors(unsigned kind)
{
    kind &= ~(unsigned)AICPU_OP_LIST;
    return kind == AICPU_OP_TENSOR || kind == AICPU_OP_SHAPE;
}

void op_tensor_copy(struct aicpu_op_tensor *to, const struct aicpu_op_tensor *from);

/* A new attribute with the same value. */
struct aicpu_op_attr *op_attr_copy(const struct aicpu_op_attr *attr);

/* Takes over the reference, in place of any attribute of that name. */
void op_node_put_attr(struct aicpu_op_node *node, const char *name, struct aicpu_op_attr *attr);

/* The reverse of aicpu_abi_op_node_encode(). The data of constant tensors stays in `bytes`, which
 * must be aligned as malloc aligns. */
struct aicpu_op_node *op_node_decode(void *bytes);

#endif
