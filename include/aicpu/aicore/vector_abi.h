/* vector_abi.h: what all calls of the vector unit share. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_VECTOR_ABI_H
#define AICPU_AICORE_VECTOR_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Most calls have three forms, which differ in how they choose their lanes. */
enum aicore_form {
    AICORE_FORM_COUNT,  /* the first `count` elements of each operand */
    AICORE_FORM_LENGTH, /* the first `count` lanes of each repeat */
    AICORE_FORM_BITS    /* the lanes of each repeat that `bits` has */
};

struct aicore_lanes {
    enum aicore_form form;
    bool sets_mask; /* if not, the mask register holds instead of `count` or `bits` */
    int32_t repeats;
    int64_t count;
    const uint64_t *bits;
};

struct aicore_vector_operand {
    const struct aicore_tensor_view *view; /* NULL if the call does not have this operand */
    enum aicore_dtype dtype;
    bool has_strides;      /* if not, its elements are side by side */
    int32_t block_stride;  /* in data blocks, from one block of a repeat to the next */
    int32_t repeat_stride; /* in data blocks, from one repeat to the next */
};

struct aicore_vector_call {
    const char *name;
    struct aicore_lanes lanes;
    struct aicore_vector_operand to, a, b; /* a call that has `b` also has `a` */
    const void *scalar;                    /* one element, or NULL */
};

/* The mask register. */

void aicpu_abi_core_set_mask_mode(bool is_counter);
void aicpu_abi_core_set_mask(uint64_t high, uint64_t low);

/* Enables the first lanes of a repeat whose elements have this many bits. In counter mode, it sets
 * the count. */
void aicpu_abi_core_set_mask_length(int64_t length, uint32_t bits);

/* The host's instructions that the inner loops use. The base is SSE2 or NEON. */
enum aicore_simd_variant {
    AICORE_SIMD_BASE,
    AICORE_SIMD_AVX2,
    AICORE_SIMD_AVX512,
    AICORE_SIMD_VARIANTS
};

/* Lets tests try each variant, while no other core is running. Returns false if the CPU lacks it.
 */
bool aicpu_abi_core_use_simd(enum aicore_simd_variant variant);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
