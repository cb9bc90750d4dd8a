/* quant_abi.h: AscendQuant, AscendDequant and AscendAntiQuant. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_LIB_QUANT_ABI_H
#define AICPU_AICORE_LIB_QUANT_ABI_H

#include <aicpu/aicore/lib/scratch_abi.h>
#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A scale or an offset: a matrix of numbers, or a single one. */
struct aicore_quant_factor {
    struct aicore_vector_operand tensor; /* it has no view if the factor is `scalar` */
    float scalar;
    uint32_t height, width;
};

struct aicore_quant_call {
    struct aicore_vector_operand to, from;
    struct aicore_quant_factor scale, offset;
    struct aicore_scratch scratch;
};

/* from * scale + offset. A factor that is a tensor has one row, which repeats along the source. */
void aicpu_abi_core_quant(const struct aicore_quant_call *call, uint32_t count);

/* from * scale, for the first `count` elements of each row. With `may_fold`, one long row may be
 * taken as several of that length. A scale of uint64 has a float in the low half of each element.
 */
void aicpu_abi_core_dequant(const struct aicore_quant_call *call, uint32_t rows, uint32_t columns,
                            uint32_t count, bool may_fold);

/* (from + offset) * scale. The source has `k` rows, or if it is transposed `k` columns. Groups
 * along that side share their factors. */
void aicpu_abi_core_antiquant(const struct aicore_quant_call *call, uint32_t count, uint32_t k,
                              bool is_transposed);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
