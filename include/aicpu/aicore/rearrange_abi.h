/* rearrange_abi.h: the calls that broadcast, gather and transpose elements in UB. The rules in
 * core_abi.h apply. */
#ifndef AICPU_AICORE_REARRANGE_ABI_H
#define AICPU_AICORE_REARRANGE_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Brcb. `to` has strides. */
void aicpu_abi_core_broadcast_blocks(const struct aicore_vector_operand *to,
                                     const struct aicore_tensor_view *from, uint8_t repeats);

/* CreateVecIndex. The call's scalar is the first value. */
void aicpu_abi_core_create_index(const struct aicore_vector_call *call);

/* Gather. The call's `a` is the source, and its `b` has the offsets from `base`, in bytes. */
void aicpu_abi_core_gather(const struct aicore_vector_call *call, uint32_t base);

/* Gatherb. `to` has strides. */
void aicpu_abi_core_gather_blocks(const struct aicore_vector_operand *to,
                                  const struct aicore_tensor_view *from,
                                  const struct aicore_tensor_view *offsets, uint8_t repeats);

/* BilinearInterpolation. Each of the lanes' repeats makes one row of the result. */
struct aicore_bilinear_call {
    const struct aicore_tensor_view *to, *from, *offsets, *weights, *temporary;
    struct aicore_lanes lanes;
    uint8_t terms; /* how many products each sum has */
    bool has_weight_per_block;
    uint16_t block_stride; /* of the result, in data blocks */
    uint16_t row_stride;   /* of the result, in elements */
};

void aicpu_abi_core_bilinear(const struct aicore_bilinear_call *call);

/* The values are those of AscendC::TransposeType. The basic Transpose takes no others. */
enum aicore_transpose_type {
    AICORE_TRANSPOSE_NONE,
    AICORE_TRANSPOSE_SQUARE = 10, /* 16 by 16 elements of 16 bits */
    AICORE_TRANSPOSE_NCHW_TO_NHWC,
    AICORE_TRANSPOSE_NHWC_TO_NCHW
};

struct aicore_transpose_call {
    const struct aicore_tensor_view *to, *from;
    const struct aicore_tensor_view *temporary; /* NULL in the form that has no parameters */
    enum aicore_dtype dtype;
    uint8_t type; /* an enum aicore_transpose_type */
    uint16_t n, c, h, w;
};

void aicpu_abi_core_transpose(const struct aicore_transpose_call *call);

/* How many data blocks one repeat of TransDataTo5HD reads, and how many it writes. */
#define AICORE_BLOCK_LIST 16

/* One side of TransDataTo5HD. Exactly one of the first three fields is set. */
struct aicore_block_list {
    const uint64_t *addresses;
    const struct aicore_tensor_view *address_tensor;
    const struct aicore_tensor_view *tensors;
    bool is_high_half;      /* for elements of 8 bits */
    uint16_t repeat_stride; /* in data blocks */
};

void aicpu_abi_core_transpose_blocks(const struct aicore_block_list *to,
                                     const struct aicore_block_list *from, enum aicore_dtype dtype,
                                     uint8_t repeats);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
