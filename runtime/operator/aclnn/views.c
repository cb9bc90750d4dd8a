/* views.c: the built-in operators that wrappers put around a kernel: l0op::Contiguous, ViewCopy,
 * Reshape and Cast.
 *
 * Some projects declare these C++ functions in headers of their own, so the library has to define
 * them under their mangled names. A reference to an op::Shape arrives as a pointer.
 */
#include <inttypes.h>
#include <string.h>

#include "operator/aclnn/executor.h"
#include "operator/node.h"
#include "operator/types.h"

#define MANGLED(name)                                                                              \
    __asm__("_ZN4l0op" name "P13aclOpExecutor") __attribute__((visibility("default")))

const aclTensor *l0op_contiguous(const aclTensor *tensor, aclOpExecutor *executor)
    MANGLED("10ContiguousEPK9aclTensor");
const aclTensor *l0op_view_copy(const aclTensor *from, const aclTensor *to, aclOpExecutor *executor)
    MANGLED("8ViewCopyEPK9aclTensorS2_");
const aclTensor *l0op_reshape(const aclTensor *tensor, const struct aicpu_op_dims *shape,
                              aclOpExecutor *executor)
    MANGLED("7ReshapeEPK9aclTensorRKN4gert5ShapeE");
const aclTensor *l0op_reshape_to_array(const aclTensor *tensor, const aclIntArray *shape,
                                       aclOpExecutor *executor)
    MANGLED("7ReshapeEPK9aclTensorPK11aclIntArray");
const aclTensor *l0op_cast(const aclTensor *tensor, int type, aclOpExecutor *executor)
    MANGLED("4CastEPK9aclTensorN2ge8DataTypeE");

static const char *const stride_names[] = {
    [AICPU_OP_INPUT] = "from_strides", [AICPU_OP_OUTPUT] = "to_strides"
};

/* One side of a copy, which walks its view in row-major order. */
struct walk {
    const struct aicpu_op_tensor *tensor;
    const int64_t *strides;
    int64_t row; /* how many elements at a time lie next to each other */
};

static struct walk begin_walk(const struct aicpu_op_node *node, enum aicpu_op_side side)
{
    const struct aicpu_op_attr *attr = aicpu_abi_op_node_attr(node, stride_names[side]);
    struct walk walk = { node->sides[side].tensors[0],
                         aicpu_abi_op_attr_item(attr, AICPU_OP_INTS, 0, &(size_t){ 0 }), 1 };
    const struct aicpu_op_shape *shape = &walk.tensor->shape;
    for (int32_t i = shape->rank; i-- && (shape->dims[i] == 1 || walk.strides[i] == walk.row);)
        walk.row *= shape->dims[i];
    return walk;
}

static char *address_of(const struct walk *walk, int64_t index, int64_t element_size)
{
    const struct aicpu_op_shape *shape = &walk->tensor->shape;
    int64_t offset = 0;
    for (int32_t i = shape->rank; i--; index /= shape->dims[i])
        offset += index % shape->dims[i] * walk->strides[i];
    return (char *)walk->tensor->data + offset * element_size;
}

static uint32_t copy_view(void *unused, struct aicpu_op_node *node)
{
    (void)unused;
    const struct walk from = begin_walk(node, AICPU_OP_INPUT);
    const struct walk to = begin_walk(node, AICPU_OP_OUTPUT);
    const int64_t element_size = aicpu_abi_op_type_size(from.tensor->type);
    const int64_t total = aicpu_abi_op_shape_elements(&from.tensor->shape);
    for (int64_t done = 0; done < total;) {
        const int64_t readable = from.row - done % from.row;
        const int64_t writable = to.row - done % to.row;
        const int64_t count = readable < writable ? readable : writable;
        char *target = address_of(&to, done, element_size);
        const char *source = address_of(&from, done, element_size);
        const size_t size = (size_t)(count * element_size);
        OP_OBSERVE(kernel_copies, target, source, size, 0);
        memmove(target, source, size);
        done += count;
    }
    return OP_OK;
}

static int64_t count_elements(const struct aicpu_nn_layout *layout)
{
    return op_count_elements(layout->view.dims, layout->view.rank);
}

static const aclTensor *add_copy(const char *name, const aclTensor *from, const aclTensor *to,
                                 aclOpExecutor *executor)
{
    const struct aicpu_nn_operand operands[] = { { from, AICPU_OP_INPUT, "from", 0 },
                                                 { to, AICPU_OP_OUTPUT, "to", 0 } };
    if (aicpu_abi_op_type_size(aicpu_abi_nn_layout(from)->type) < 0) {
        aicpu_abi_nn_lacks("copies between views of elements that are smaller than a byte");
        return NULL;
    }
    struct aicpu_op_node *node = aicpu_abi_op_node_new();
    aicpu_abi_op_node_set_type(node, name);
    for (size_t side = 0; side < 2; side++) {
        const struct aicpu_nn_layout *layout = aicpu_abi_nn_layout(operands[side].tensor);
        struct aicpu_op_attr *strides = aicpu_abi_op_attr_new();
        aicpu_abi_op_attr_add(strides, AICPU_OP_INTS, layout->strides,
                              layout->view.rank * sizeof *layout->strides);
        op_node_put_attr(node, stride_names[side], strides);
    }
    const aclnnStatus status =
        nn_executor_add(executor, (struct op_kernel){ copy_view, NULL }, node, operands, 2);
    aicpu_abi_op_node_free(node);
    return status ? NULL : to;
}

const aclTensor *l0op_contiguous(const aclTensor *tensor, aclOpExecutor *executor)
{
    NN_ENTER_AS("l0op::Contiguous");
    /* Wrappers pass an optional tensor that is absent, and then look at the result. */
    const struct nn_tensor *found = tensor ? nn_object_demand(tensor, AICPU_NN_TENSOR) : NULL;
    if (!found)
        return NULL;
    if (aicpu_abi_nn_is_contiguous(&found->layout))
        return tensor;
    struct aicpu_nn_layout layout = found->layout;
    layout.storage = layout.original = layout.view;
    layout.offset = 0;
    aicpu_abi_nn_make_contiguous(&layout);
    const aclTensor *copy = aicpu_abi_nn_tensor(executor, NULL, &layout);
    return copy ? add_copy("Contiguous", tensor, copy, executor) : NULL;
}

static bool is_same_view(const struct nn_tensor *one, const struct nn_tensor *other)
{
    return one == other ||
           (one->storage == other->storage && one->layout.offset == other->layout.offset &&
            aicpu_abi_nn_is_contiguous(&one->layout) && aicpu_abi_nn_is_contiguous(&other->layout));
}

const aclTensor *l0op_view_copy(const aclTensor *from, const aclTensor *to, aclOpExecutor *executor)
{
    NN_ENTER_AS("l0op::ViewCopy");
    const struct nn_tensor *source = nn_object_demand(from, AICPU_NN_TENSOR);
    const struct nn_tensor *target = source ? nn_object_demand(to, AICPU_NN_TENSOR) : NULL;
    if (!target)
        return NULL;
    if (source->layout.type != target->layout.type ||
        count_elements(&source->layout) != count_elements(&target->layout)) {
        nn_print_error(ACLNN_ERR_PARAM_INVALID,
                       "l0op::ViewCopy cannot copy %" PRId64 " elements of type %d to %" PRId64
                       " of type %d",
                       count_elements(&source->layout), source->layout.type,
                       count_elements(&target->layout), target->layout.type);
        return NULL;
    }
    return is_same_view(source, target) ? to : add_copy("ViewCopy", from, to, executor);
}

/* Returns false unless the shape has so many elements, once a dimension of -1 is filled in. */
static bool fit_shape(struct aicpu_op_dims *shape, int64_t elements)
{
    for (size_t i = 0; i < shape->rank; i++) {
        if (shape->dims[i] == -1) {
            shape->dims[i] = 1;
            const int64_t others = op_count_elements(shape->dims, shape->rank);
            shape->dims[i] = others > 0 ? elements / others : -1;
            break;
        }
    }
    return op_count_elements(shape->dims, shape->rank) == elements;
}

const aclTensor *l0op_reshape(const aclTensor *tensor, const struct aicpu_op_dims *shape,
                              aclOpExecutor *executor)
{
    NN_ENTER_AS("l0op::Reshape");
    const struct nn_tensor *found = nn_object_demand(tensor, AICPU_NN_TENSOR);
    if (!found)
        return NULL;
    struct aicpu_nn_layout layout = found->layout;
    layout.view = *shape;
    if (!aicpu_abi_nn_is_contiguous(&found->layout) ||
        !fit_shape(&layout.view, count_elements(&found->layout))) {
        nn_print_error(ACLNN_ERR_PARAM_INVALID,
                       "l0op::Reshape needs a contiguous tensor, and a shape of its %" PRId64
                       " elements",
                       count_elements(&found->layout));
        return NULL;
    }
    layout.storage = layout.original = layout.view;
    aicpu_abi_nn_make_contiguous(&layout);
    return aicpu_abi_nn_tensor(executor, tensor, &layout);
}

const aclTensor *l0op_reshape_to_array(const aclTensor *tensor, const aclIntArray *shape,
                                       aclOpExecutor *executor)
{
    const struct aicpu_nn_array array = aicpu_abi_nn_array(shape, AICPU_NN_INT_ARRAY);
    if (array.type != OP_DT_INT64)
        return NULL;
    if (array.count > AICPU_OP_MAX_RANK) {
        nn_print_error(ACLNN_ERR_PARAM_INVALID, "a shape has at most %d dimensions",
                       AICPU_OP_MAX_RANK);
        return NULL;
    }
    struct aicpu_op_dims dims = { .rank = array.count };
    memcpy(dims.dims, array.values, array.count * sizeof *dims.dims);
    return l0op_reshape(tensor, &dims, executor);
}

const aclTensor *l0op_cast(const aclTensor *tensor, int type, aclOpExecutor *executor)
{
    (void)executor;
    NN_ENTER_AS("l0op::Cast");
    const struct nn_tensor *found = nn_object_demand(tensor, AICPU_NN_TENSOR);
    if (!found)
        return NULL;
    if (found->layout.type == type)
        return tensor;
    aicpu_abi_nn_lacks(
        "the built-in operator l0op::Cast; pass a tensor of the type that the kernel takes");
    return NULL;
}
