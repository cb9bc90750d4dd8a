/* select_abi.h: the calls that compare lanes to get bits, and those that choose lanes by bits. The
 * rules in core_abi.h apply. */
#ifndef AICPU_AICORE_SELECT_ABI_H
#define AICPU_AICORE_SELECT_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The values are those of AscendC::CMPMODE. */
enum aicore_comparison {
    AICORE_COMPARE_LT,
    AICORE_COMPARE_GT,
    AICORE_COMPARE_EQ,
    AICORE_COMPARE_LE,
    AICORE_COMPARE_GE,
    AICORE_COMPARE_NE
};

/* Compares `a` with `b`, or with the scalar. Without a destination, the bits of one repeat go to
 * the compare register. */
void aicpu_abi_core_compare(const struct aicore_vector_call *call, enum aicore_comparison mode);

/* GetCmpMask and SetCmpMask. */
void aicpu_abi_core_get_compare_register(const struct aicore_tensor_view *to);
void aicpu_abi_core_set_compare_register(const struct aicore_tensor_view *from);

/* The values are those of AscendC::SELMODE. */
enum aicore_select_mode {
    AICORE_SELECT_SAME_BITS, /* between two tensors, by the same bits in each repeat */
    AICORE_SELECT_SCALAR,    /* between a tensor and a scalar */
    AICORE_SELECT_TENSORS
};

/* A lane whose bit in the selector is 1 comes from `a`, and any other from `b` or the scalar. If
 * the call has neither of those two, or the selector is NULL, the compare register gives what
 * lacks. */
void aicpu_abi_core_select(const struct aicore_vector_call *call,
                           const struct aicore_tensor_view *selector, enum aicore_select_mode mode);

struct aicore_gather_mask_call {
    struct aicore_vector_operand to, from;
    struct aicore_vector_operand pattern; /* its view is NULL for a built-in pattern */
    uint8_t built_in;
    bool is_counter;
    uint32_t count; /* for counter mode */
    uint32_t repeats;
};

/* Returns how many elements it has stored. */
uint64_t aicpu_abi_core_gather_mask(const struct aicore_gather_mask_call *call);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
