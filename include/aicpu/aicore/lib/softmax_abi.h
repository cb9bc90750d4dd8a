/* softmax_abi.h: the softmax family. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_SOFTMAX_ABI_H
#define AICPU_AICORE_LIB_SOFTMAX_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct aicore_softmax_size {
    uint32_t rows, columns;
};

/* The ways in which a kernel can give the shape. The first that has columns holds, except that a
 * constant shape replaces `used_columns`. */
struct aicore_softmax_layout {
    struct aicore_softmax_size given;    /* in SoftMaxShapeInfo, with the padding */
    uint32_t used_columns;               /* its oriSrcK */
    struct aicore_softmax_size constant; /* in SoftmaxConfig, without the padding */
    const struct aicore_shape *attached; /* the source's ShapeInfo, or NULL */
    struct aicore_softmax_size tiled;

    bool is_nz, is_basic_block;
    bool trusts_tiling; /* isCheckTiling is false */
};

enum aicore_softmax_kind {
    AICORE_SOFTMAX_PLAIN,     /* SoftMax and SoftmaxFlash */
    AICORE_SOFTMAX_SIMPLE,    /* takes `old_max` and `old_sum` as they are */
    AICORE_SOFTMAX_LOG,       /* LogSoftMax */
    AICORE_SOFTMAX_UNDIVIDED, /* SoftmaxFlashV2 */
    AICORE_SOFTMAX_CENTERED   /* SoftmaxFlashV3 */
};

/* An operand that the call does not touch has no view. A flash form updates if it has `old_max`. */
struct aicore_softmax_call {
    const char *name;
    enum aicore_softmax_kind kind;
    struct aicore_softmax_layout layout;
    struct aicore_scratch scratch;
    struct aicore_vector_operand to, from, sum, max, old_sum, old_max;
    struct aicore_vector_operand decay; /* expMaxTensor */

    /* For SoftmaxFlashV2. */
    bool is_packed;                       /* a row's statistic is one element, not a data block */
    bool has_own_max;                     /* the overload has outReduceMax */
    struct aicore_vector_operand own_max; /* which only an update writes */

    /* For SoftmaxFlashV3. */
    struct aicore_vector_operand mean, old_mean;
    uint32_t loop_count, parts;
    float alpha;
};

void aicpu_abi_core_softmax(const struct aicore_softmax_call *call);

struct aicore_softmax_grad_call {
    const char *name;
    struct aicore_softmax_layout layout;
    struct aicore_scratch scratch;
    struct aicore_vector_operand to, grad, from;
    bool is_front;
};

void aicpu_abi_core_softmax_grad(const struct aicore_softmax_grad_call *call);

struct aicore_softmax_adjust_call {
    struct aicore_softmax_layout layout;
    struct aicore_vector_operand to, max;
    bool is_packed;
    uint32_t bits;     /* of the maximum to look for */
    const void *value; /* one element of `to` */
};

/* Returns whether any row has that maximum. */
bool aicpu_abi_core_softmax_adjust(const struct aicore_softmax_adjust_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
