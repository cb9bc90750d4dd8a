/* shapes_abi.h: the high-level calls that move, repeat, filter or number elements.
 * The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_SHAPES_ABI_H
#define AICPU_AICORE_LIB_SHAPES_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct aicore_move_call {
    const struct aicore_tensor_view *to, *from;
    enum aicore_dtype dtype;
    struct aicore_scratch scratch;
};

/* Each shape has `rank` sizes, which is 1 or 2. */
void aicpu_abi_core_broadcast_axis(const struct aicore_move_call *call, const uint32_t *to_shape,
                                   const uint32_t *from_shape, int32_t rank, int32_t axis);

#define AICORE_MAX_BROADCAST_RANK 9

/* Broadcast with a BroadcastTiling, which repeats each axis of size 1. */
void aicpu_abi_core_broadcast_axes(const struct aicore_move_call *call, const uint32_t *to_shape,
                                   const uint32_t *from_shape, uint32_t rank);

/* Arange. `first` and `step` each point to one element. */
void aicpu_abi_core_arange(const struct aicore_tensor_view *to, enum aicore_dtype dtype,
                           const void *first, const void *step, int32_t count);

/* The high-level Transpose. `type` is a TransposeType. The shape has `rank` sizes, at most 4. */
void aicpu_abi_core_permute(const struct aicore_move_call *call, uint32_t type,
                            const uint32_t *shape, uint32_t rank);

struct aicore_format_change {
    bool is_fractal;  /* the blocked format is FRACTAL_Z_3D, and not NDC1HWC0 */
    bool is_to_plain; /* the destination is NCDHW, and not the source */
    uint32_t plain_shape[5], blocked_shape[7];
};

/* TransData. */
void aicpu_abi_core_change_format(const struct aicore_move_call *call,
                                  const struct aicore_format_change *change);

struct aicore_row_padding {
    uint32_t rows, width; /* of the source */
    uint32_t valid_width; /* for Pad: without the columns that hold no data */
    uint32_t left, right;
};

/* Pad and UnPad. `value` points to one element. */
void aicpu_abi_core_pad_rows(const struct aicore_move_call *call,
                             const struct aicore_row_padding *padding, const void *value);
void aicpu_abi_core_unpad_rows(const struct aicore_move_call *call,
                               const struct aicore_row_padding *padding);

struct aicore_filter_call {
    struct aicore_move_call move; /* `reuses_source` in its scratch is about the mask */
    const struct aicore_tensor_view *mask;
    uint32_t rows, columns, mask_pitch; /* the pitch is in elements of the mask's tensor */
};

/* The high-level Select. `scalar` points to one element. */
void aicpu_abi_core_select_by_elements(const struct aicore_filter_call *call, uint32_t mask_bits,
                                       const void *scalar, bool is_scalar_first);

/* The values of DropOut's dropOutMode. */
enum aicore_drop_mode {
    AICORE_DROP_INFERRED,
    AICORE_DROP_PADDED_BYTES,
    AICORE_DROP_BYTES,
    AICORE_DROP_BITS,
    AICORE_DROP_PADDED_BITS
};

void aicpu_abi_core_drop_out(const struct aicore_filter_call *call, enum aicore_drop_mode mode,
                             float keep_probability);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
