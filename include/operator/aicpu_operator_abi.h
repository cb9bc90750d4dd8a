/* aicpu_operator_abi.h: what the C++ headers of operator classes call in libaicpu-operator.
 * Programs do not use it themselves. Compiled operators depend on it: add to it, never change it.
 *
 * Each object begins with a pointer to itself, and the C++ class for it holds one such pointer and
 * nothing else. So the object's address also serves as the address of the C++ object.
 *
 * Running out of memory fails the running kernel; outside a kernel it ends the process.
 */
#ifndef AICPU_OPERATOR_ABI_H
#define AICPU_OPERATOR_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct aicpu_op_shape;
struct aicpu_op_tensor;
struct aicpu_op_attr;
struct aicpu_op_node; /* a NodeDef, or a CpuKernelContext */

/* The fields of a gert::Shape. */
#define AICPU_OP_MAX_RANK 25

struct aicpu_op_dims {
    size_t rank;
    int64_t dims[AICPU_OP_MAX_RANK];
};

/* Types and formats. An unknown value has the size -1, and no name. */

int aicpu_abi_op_type_size(int type);
const char *aicpu_abi_op_type_name(int type);
const char *aicpu_abi_op_format_name(int format);

/* Shapes. Each is a part of a tensor. */

int32_t aicpu_abi_op_shape_rank(const struct aicpu_op_shape *shape);
const int64_t *aicpu_abi_op_shape_dims(const struct aicpu_op_shape *shape);
void aicpu_abi_op_shape_set_dims(struct aicpu_op_shape *shape, const int64_t *dims, size_t rank);
int64_t aicpu_abi_op_shape_elements(const struct aicpu_op_shape *shape);
int aicpu_abi_op_shape_format(const struct aicpu_op_shape *shape);
void aicpu_abi_op_shape_set_format(struct aicpu_op_shape *shape, int format);
bool aicpu_abi_op_shape_has_unknown_rank(const struct aicpu_op_shape *shape);
void aicpu_abi_op_shape_set_unknown_rank(struct aicpu_op_shape *shape, bool is_unknown);
void aicpu_abi_op_shape_copy(struct aicpu_op_shape *to, const struct aicpu_op_shape *from);

/* Tensors and attributes count their references. What a getter returns has no new one. */

struct aicpu_op_tensor *aicpu_abi_op_tensor_new(void);
void aicpu_abi_op_tensor_retain(struct aicpu_op_tensor *tensor);
void aicpu_abi_op_tensor_release(struct aicpu_op_tensor *tensor);
struct aicpu_op_shape *aicpu_abi_op_tensor_shape(struct aicpu_op_tensor *tensor);
void *aicpu_abi_op_tensor_data(const struct aicpu_op_tensor *tensor);
void aicpu_abi_op_tensor_set_data(struct aicpu_op_tensor *tensor, void *data);
uint64_t aicpu_abi_op_tensor_size(const struct aicpu_op_tensor *tensor);
void aicpu_abi_op_tensor_set_size(struct aicpu_op_tensor *tensor, uint64_t size);
int64_t aicpu_abi_op_tensor_size_by_shape(const struct aicpu_op_tensor *tensor);
int aicpu_abi_op_tensor_type(const struct aicpu_op_tensor *tensor);
void aicpu_abi_op_tensor_set_type(struct aicpu_op_tensor *tensor, int type);
const char *aicpu_abi_op_tensor_name(const struct aicpu_op_tensor *tensor);
void aicpu_abi_op_tensor_set_name(struct aicpu_op_tensor *tensor, const char *name);

/* An attribute holds one item, or a list of items, of one kind. */
enum aicpu_op_kind {
    AICPU_OP_NOTHING = 0,
    AICPU_OP_INT = 1,    /* int64_t */
    AICPU_OP_FLOAT = 2,  /* float */
    AICPU_OP_BOOL = 3,   /* bool */
    AICPU_OP_STRING = 4, /* its characters */
    AICPU_OP_TYPE = 5,   /* int */
    AICPU_OP_INTS = 6,   /* any number of int64_t */
    AICPU_OP_TENSOR = 7,
    AICPU_OP_SHAPE = 8, /* kept in a tensor */
    AICPU_OP_LIST = 16  /* added to one of the others */
};

struct aicpu_op_attr *aicpu_abi_op_attr_new(void);
void aicpu_abi_op_attr_retain(struct aicpu_op_attr *attr);
void aicpu_abi_op_attr_release(struct aicpu_op_attr *attr);
void aicpu_abi_op_attr_clear(struct aicpu_op_attr *attr);

/* An item replaces what the attribute holds, unless both are of the same kind of list. */
void aicpu_abi_op_attr_add(struct aicpu_op_attr *attr, unsigned kind, const void *bytes,
                           size_t size);
struct aicpu_op_tensor *aicpu_abi_op_attr_add_tensor(struct aicpu_op_attr *attr, unsigned kind,
                                                     const struct aicpu_op_tensor *model);

/* For another kind than the attribute holds, there are no items: the result is 0 or NULL. */
size_t aicpu_abi_op_attr_count(const struct aicpu_op_attr *attr, unsigned kind);
const void *aicpu_abi_op_attr_item(const struct aicpu_op_attr *attr, unsigned kind, size_t index,
                                   size_t *size);
struct aicpu_op_tensor *aicpu_abi_op_attr_tensor(const struct aicpu_op_attr *attr, unsigned kind,
                                                 size_t index);

/* Nodes. A tensor or an attribute that is not there is NULL. */

enum aicpu_op_side {
    AICPU_OP_INPUT = 0,
    AICPU_OP_OUTPUT = 1
};

struct aicpu_op_node *aicpu_abi_op_node_new(void);
void aicpu_abi_op_node_free(struct aicpu_op_node *node);
/* Replaces all that `to` holds. The two then share their tensors and attributes. */
void aicpu_abi_op_node_share(struct aicpu_op_node *to, const struct aicpu_op_node *from);
const char *aicpu_abi_op_node_type(const struct aicpu_op_node *node);
void aicpu_abi_op_node_set_type(struct aicpu_op_node *node, const char *type);
struct aicpu_op_tensor *aicpu_abi_op_node_add(struct aicpu_op_node *node, enum aicpu_op_side side);
uint32_t aicpu_abi_op_node_count(const struct aicpu_op_node *node, enum aicpu_op_side side);
struct aicpu_op_tensor *aicpu_abi_op_node_tensor(const struct aicpu_op_node *node,
                                                 enum aicpu_op_side side, uint32_t index);
/* Stores a copy, in place of any attribute of that name. */
void aicpu_abi_op_node_set_attr(struct aicpu_op_node *node, const char *name,
                                const struct aicpu_op_attr *attr);
struct aicpu_op_attr *aicpu_abi_op_node_attr(const struct aicpu_op_node *node, const char *name);
const char *aicpu_abi_op_node_attr_name(const struct aicpu_op_node *node, size_t index);
/* Returns the size of the node as bytes, and writes them unless `bytes` is NULL. */
size_t aicpu_abi_op_node_encode(const struct aicpu_op_node *node, void *bytes);

/* The registry. `module` is any address that stands for the program or library that registers, and
 * `creator` belongs to that module's two functions. */

typedef uint32_t aicpu_op_compute(void *creator, struct aicpu_op_node *context);

void aicpu_abi_op_register(const void *module, const char *type, void *creator,
                           aicpu_op_compute *compute, void (*destroy)(void *creator));
void aicpu_abi_op_unregister(const void *module);
void *aicpu_abi_op_creator(const char *type);
/* Returns the size of all names, each with its final zero, and writes them if they fit. */
size_t aicpu_abi_op_types(char *names, size_t capacity);

/* Running. The results are KERNEL_STATUS values. */

uint32_t aicpu_abi_op_run(struct aicpu_op_node *context);
uint32_t aicpu_abi_op_cpu_count(void);
uint32_t aicpu_abi_op_parallel_for(int64_t total, int64_t unit,
                                   void (*body)(void *work, int64_t begin, int64_t end),
                                   void *work);
/* Fails the running kernel. `what` is NULL for an exception that is no std::exception. */
void aicpu_abi_op_uncaught_exception(const char *what);

/* NormalCheck, without its attributes; and NormalMathCheck. Both log what they refuse. */
uint32_t aicpu_abi_op_check_tensors(const struct aicpu_op_node *context, uint32_t inputs,
                                    uint32_t outputs);
uint32_t aicpu_abi_op_check_math(const struct aicpu_op_node *context);
bool aicpu_abi_op_tensor_is_empty(const struct aicpu_op_tensor *tensor);

/* The log. The levels are those of ASCEND_GLOBAL_LOG_LEVEL. */

enum aicpu_op_level {
    AICPU_OP_DEBUG = 0,
    AICPU_OP_INFO = 1,
    AICPU_OP_WARNING = 2,
    AICPU_OP_ERROR = 3
};

enum aicpu_op_value_kind {
    AICPU_OP_SIGNED = 0,
    AICPU_OP_UNSIGNED = 1,
    AICPU_OP_REAL = 2,
    AICPU_OP_TEXT = 3,
    AICPU_OP_POINTER = 4
};

/* An argument carries its type, so that a format which does not match it can do no harm. */
struct aicpu_op_value {
    enum aicpu_op_value_kind kind;
    unsigned size;
    unsigned long long bits;
    double real;
};

struct aicpu_op_message {
    const char *file;
    unsigned line;
    const char *format;
    const struct aicpu_op_value *values;
    unsigned count;
};

bool aicpu_abi_op_logs(enum aicpu_op_level level);
void aicpu_abi_op_log(enum aicpu_op_level level, const struct aicpu_op_message *message);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
