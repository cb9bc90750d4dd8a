/* vector_abi.h: the C functions behind the vector unit's calls. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_VECTOR_ABI_H
#define AICPU_AICORE_VECTOR_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum aicore_operation {
    AICORE_OP_ADD,
    AICORE_OP_SUB,
    AICORE_OP_MUL,
    AICORE_OP_DIV,
    AICORE_OP_MAX,
    AICORE_OP_MIN,
    AICORE_OP_LEAKY_RELU,
    AICORE_OP_ABS,
    AICORE_OP_RELU,
    AICORE_OP_EXP,
    AICORE_OP_SQRT,
    AICORE_OP_LN,
    AICORE_OP_RECIPROCAL,
    AICORE_OP_DUPLICATE
};

/* An operand that the call does not have is NULL. No call has both `b` and `scalar`. */
struct aicore_vector_call {
    const char *name;
    enum aicore_operation operation;
    enum aicore_dtype dtype; /* of the destination */
    const struct aicore_tensor_view *to, *a, *b;
    const void *scalar; /* one element */
    int64_t count;      /* of elements */
};

struct aicore_reduction {
    int32_t mask;         /* how many elements of each repeat take part */
    int32_t repeats;      /* each gives one result */
    int32_t to_stride;    /* in elements, from one result to the next */
    int32_t block_stride; /* in data blocks, from one block of a repeat to the next */
    int32_t from_stride;  /* in data blocks, from one repeat to the next */
};

/* The values are those of AscendC::RoundMode. */
enum aicore_rounding {
    AICORE_ROUND_NONE, /* as the next, but a cast to the same type changes nothing */
    AICORE_ROUND_EVEN, /* to the nearest, and a tie to the even neighbour */
    AICORE_ROUND_DOWN,
    AICORE_ROUND_UP,
    AICORE_ROUND_AWAY, /* to the nearest, and a tie away from zero */
    AICORE_ROUND_TO_ZERO,
    AICORE_ROUND_ODD /* an inexact value goes to the odd neighbour */
};

/* Every call that works element by element. */
void aicpu_abi_core_vector(const struct aicore_vector_call *call);

/* The operation is ADD, MAX or MIN. The call's count is not used. */
void aicpu_abi_core_reduce(const struct aicore_vector_call *call,
                           const struct aicore_reduction *how);

/* The call's operation is not used. */
void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_dtype from,
                         enum aicore_rounding rounding);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
