/* dma_abi.h: the C functions for copies, fills and atomics. The rules in core_abi.h apply.
 *
 * The vendor's parameter classes derive from the structs here, so their fields have its names.
 */
#ifndef AICPU_AICORE_DMA_ABI_H
#define AICPU_AICORE_DMA_ABI_H

#include <aicpu/aicore/vector_abi.h>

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
    uint32_t blockLen;
    int64_t srcStride, dstStride;
    bool is_compact; /* in UB, the bursts follow each other with no padding between them */
};

/* DataCopyPadExtParams, without its type. */
struct aicore_padding {
    bool is_given;        /* if not, the padding has the value of SetPadValue, or none */
    uint32_t left, right; /* in elements */
    const void *value;    /* one element */
};

/* Nd2NzParams. */
struct aicore_nd2nz_params {
    uint16_t ndNum, nValue, dValue, srcNdMatrixStride, srcDValue, dstNzC0Stride, dstNzNStride,
        dstNzMatrixStride;
};

/* Nz2NdParamsFull. */
struct aicore_nz2nd_params {
    uint16_t ndNum, nValue, dValue, srcNdMatrixStride, srcNStride, dstDStride, dstNdMatrixStride;
};

/* SliceInfo, which chooses a part of one dimension. The stride is a gap here too. */
struct aicore_slice {
    uint32_t startIndex, endIndex, stride, burstLen, shapeValue;
};

/* InitConstValueParams, without its value. */
struct aicore_fill_params {
    uint16_t repeatTimes, blockNum, dstGap;
};

struct aicore_copy_operands {
    const struct aicore_tensor_view *to;
    const struct aicore_tensor_view *from;
    uint32_t element_size;     /* the sizeof of the source's type, which is 1 for int4b_t too */
    enum aicore_dtype widened; /* the source's type if the copy turns it into float, or else 0 */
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
void aicpu_abi_core_copy_from_nz(const struct aicore_copy_operands *operands,
                                 const struct aicore_nz2nd_params *params);

/* DataCopyPad from UB to L1. `layout` describes the bursts as they would lie in global memory. */
void aicpu_abi_core_copy_padded_to_nz(const struct aicore_copy_operands *operands,
                                      const struct aicore_copy_ext_params *params,
                                      const struct aicore_nd2nz_params *layout);

/* Each array has an entry for each dimension, with the innermost one first. */
void aicpu_abi_core_copy_slices(const struct aicore_copy_operands *operands,
                                const struct aicore_slice *to, const struct aicore_slice *from,
                                uint32_t dimensions);

/* Copy, which the vector unit does under its mask. */
void aicpu_abi_core_copy_lanes(const struct aicore_vector_call *call);

/* In these three, `value` is one element of 1, 2, 4 or 8 bytes. */
void aicpu_abi_core_set_pad_value(const void *value, uint32_t size);
void aicpu_abi_core_fill_local(const struct aicore_tensor_view *to,
                               const struct aicore_fill_params *params, const void *value,
                               uint32_t size);
void aicpu_abi_core_fill_global(const char *call, const struct aicore_tensor_view *to,
                                uint64_t count, const void *value, uint32_t size);

/* The mode holds for all later stores of this core. */
void aicpu_abi_core_set_atomic(enum aicore_atomic mode, enum aicore_dtype dtype);

/* SetAtomicType, which turns on the mode that was last set. */
void aicpu_abi_core_set_atomic_type(enum aicore_dtype dtype);

/* SetStoreAtomicConfig and GetStoreAtomicConfig, with the values of AtomicDtype and AtomicOp. */
void aicpu_abi_core_set_atomic_config(uint16_t type, uint16_t operation);
void aicpu_abi_core_get_atomic_config(uint16_t *type, uint16_t *operation);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
