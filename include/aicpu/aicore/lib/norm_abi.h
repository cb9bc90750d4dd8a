/* norm_abi.h: the norms, their gradients, and Welford's algorithm. The rules in core_abi.h apply.
 */
#ifndef AICPU_AICORE_LIB_NORM_ABI_H
#define AICPU_AICORE_LIB_NORM_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct aicore_norm_shape {
    uint64_t rows;
    uint32_t columns;
    uint32_t used; /* the columns before the padding; 0 means all of them */
};

enum aicore_norm_kind {
    AICORE_NORM_LAYER,    /* LayerNorm of [B, S, H] */
    AICORE_NORM_SEPARATE, /* LayerNorm of [A, R] */
    AICORE_NORM_GIVEN,    /* Normalize, which reads `mean` and `variance` */
    AICORE_NORM_RMS,
    AICORE_NORM_DEEP,
    AICORE_NORM_GROUP, /* a row is one channel of one sample */
    AICORE_NORM_BATCH  /* the statistics are those of each column, and the weights of each row */
};

/* An operand that the call does not touch has no view. */
struct aicore_norm_call {
    const char *name;
    enum aicore_norm_kind kind;
    struct aicore_norm_shape shape;
    struct aicore_scratch scratch;
    float epsilon;
    struct aicore_vector_operand to, from, gamma, beta, mean, variance;
    struct aicore_vector_operand rstd; /* 1 / sqrt(variance + epsilon) */
    bool is_basic_block;
    int32_t constant_rows; /* the aLength of a NormalizeConfig, if it is positive */

    /* DeepNorm works on alpha * from + addend. */
    struct aicore_vector_operand addend;
    float alpha;

    /* For GroupNorm. */
    uint32_t channels, groups;
};

void aicpu_abi_core_norm(const struct aicore_norm_call *call);

struct aicore_norm_grad_call {
    struct aicore_norm_shape shape;
    struct aicore_scratch scratch;
    float epsilon;
    struct aicore_vector_operand dx, normalized, dy, x, variance, mean, gamma;
};

void aicpu_abi_core_layer_norm_grad(const struct aicore_norm_grad_call *call);

struct aicore_norm_grad_beta_call {
    struct aicore_norm_shape shape;
    struct aicore_scratch scratch;
    struct aicore_vector_operand dgamma, dbeta, normalized, dy;
};

void aicpu_abi_core_layer_norm_grad_beta(const struct aicore_norm_grad_beta_call *call);

/* In both calls, `squares` is a sum of squared distances from the mean. */

struct aicore_welford_update_call {
    struct aicore_scratch scratch;
    struct aicore_vector_operand mean, squares, old_mean, old_squares, x;
    uint32_t rows, columns, used;
    float weight;    /* nRec */
    bool keeps_rest; /* isInplace: the columns after the used ones keep their old values */
};

void aicpu_abi_core_welford_update(const struct aicore_welford_update_call *call);

struct aicore_welford_finalize_call {
    struct aicore_scratch scratch;
    struct aicore_vector_operand mean, variance, means, squares;
    struct aicore_vector_operand counts; /* it may have no view */
    uint32_t updates, columns;
    uint32_t head_count, head_columns, tail_count, tail_columns;
    float per_column, per_element; /* abRec and rRec */
    float variance_factor;         /* rRec, or rRecWithCorrection */
};

void aicpu_abi_core_welford_finalize(const struct aicore_welford_finalize_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
