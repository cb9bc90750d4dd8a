/* dma_abi.h: the C functions behind DataCopy and DataCopyPad. The rules in core_abi.h apply.
 *
 * The vendor's parameter classes derive from the structs here, so their fields have its names.
 */
#ifndef AICPU_AICORE_DMA_ABI_H
#define AICPU_AICORE_DMA_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* DataCopyParams. In spite of their first names, the strides are gaps between the bursts. */
struct aicore_copy_params {
    uint16_t blockCount, blockLen;
    __extension__ union {
        uint16_t srcStride, srcGap;
    };
    __extension__ union {
        uint16_t dstStride, dstGap;
    };
};

/* DataCopyExtParams. The length and the gap in global memory are in bytes. */
struct aicore_copy_ext_params {
    uint16_t blockCount;
    uint32_t blockLen, srcStride, dstStride, rsv;
};

/* DataCopyPadExtParams, without its type. */
struct aicore_padding {
    bool is_given;        /* if not, the padding has arbitrary values */
    uint32_t left, right; /* in elements */
    const void *value;    /* one element */
};

/* Nd2NzParams. */
struct aicore_nd2nz_params {
    uint16_t ndNum, nValue, dValue, srcNdMatrixStride, srcDValue, dstNzC0Stride, dstNzNStride,
        dstNzMatrixStride;
};

struct aicore_copy_operands {
    const struct aicore_tensor_view *to;
    const struct aicore_tensor_view *from;
    uint32_t element_size; /* the sizeof of the source's type, which is 1 for int4b_t too */
    bool widens;           /* the source is half, and the destination is float */
};

/* How a store to global memory combines with the value that is there. */
enum aicore_atomic {
    AICORE_ATOMIC_NONE,
    AICORE_ATOMIC_ADD,
    AICORE_ATOMIC_MAX,
    AICORE_ATOMIC_MIN
};

/* Copies `size` bytes, rounded down to whole data blocks of 32. */
void aicpu_abi_core_copy(const struct aicore_copy_operands *operands, uint64_t size);
void aicpu_abi_core_copy_blocks(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_params *params);

/* `padding` is NULL for a copy to global memory. */
void aicpu_abi_core_copy_padded(const struct aicore_copy_operands *operands,
                                const struct aicore_copy_ext_params *params,
                                const struct aicore_padding *padding);
void aicpu_abi_core_copy_to_nz(const struct aicore_copy_operands *operands,
                               const struct aicore_nd2nz_params *params);

/* The mode holds for all later stores of this core. */
void aicpu_abi_core_set_atomic(enum aicore_atomic mode, enum aicore_dtype dtype);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
