/* cast_abi.h: the calls that convert between types. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_CAST_ABI_H
#define AICPU_AICORE_CAST_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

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

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_rounding rounding);

/* For a Cast that the product does not have. `modes` has a bit for each mode that it does have
 * between these types. */
void aicpu_abi_core_warn_of_cast(enum aicore_dtype to, enum aicore_dtype from,
                                 enum aicore_rounding rounding, uint32_t modes);

void aicpu_abi_core_cast_scalar(void *to, enum aicore_dtype dtype, float value,
                                enum aicore_rounding rounding);

/* The calls that combine two sources, and convert the result. */
enum aicore_combination {
    AICORE_ADD_RELU_CAST,
    AICORE_SUB_RELU_CAST,
    AICORE_MUL_CAST,
    AICORE_ADD_DEQ_RELU
};

void aicpu_abi_core_combine_and_cast(const struct aicore_vector_call *call,
                                     enum aicore_combination combination);

/* The three forms of SetDeqScale. The first takes the bits of a half. Each array of the last has
 * one element for each lane of a data block. */

#define AICORE_DEQ_TABLE_LENGTH 16

void aicpu_abi_core_set_deq_half(uint16_t scale);
void aicpu_abi_core_set_deq_entry(float scale, int16_t offset, bool is_signed);
void aicpu_abi_core_set_deq_table(const struct aicore_tensor_view *table, const float *scales,
                                  const int16_t *offsets, const bool *are_signed);

/* CastDequant from int16. Each data block of the source fills one half of a data block of the
 * destination. From int32, that call is the same as Cast. */
void aicpu_abi_core_cast_dequant(const struct aicore_vector_call *call, bool uses_table,
                                 bool fills_second_half);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
