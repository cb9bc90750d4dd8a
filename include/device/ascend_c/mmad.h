/* mmad.h: Mmad, which multiplies on the cube unit, and its settings. */
#ifndef AICPU_ASCEND_C_MMAD_H
#define AICPU_ASCEND_C_MMAD_H

#include <aicpu/aicore/cube_abi.h>

#include "tensor.h"

/* The products whose cube unit has a Fixpipe also have a bias table, HF32 and 32-bit inputs. */
#define __AICORE_HAS_FIXPIPE __AICORE_BY_PRODUCT(true, true, true, false, false)

namespace aicpu_ascendc
{

template <typename T>
using sum_of = std::conditional_t<is_among<T, int8_t, int4b_t>, int32_t, float>;

template <typename Sum, typename A, typename B>
__AICORE_CALL void mmad(const tensor<Sum> &c, const tensor<A> &a, const tensor<B> &b,
                        const aicore_tensor_view *bias, const aicore_mmad_params &params,
                        bool is_sparse = false)
{
    static_assert(
        is_among<A, half, bfloat16_t, float, int8_t, int4b_t> && is_among<A, B> &&
            is_among<Sum, sum_of<A>>,
        "Mmad takes half, bfloat16_t or float into float, or int8_t or int4b_t into int32_t");
    constexpr uint32_t everywhere = AICORE_I8 | AICORE_F16, wide = AICORE_BF16 | AICORE_F32;
    __AICORE_TOLERATES(
        is_in<A>(everywhere | __AICORE_BY_PRODUCT(wide | AICORE_I4, wide, wide | AICORE_I4,
                                                  uint32_t(AICORE_I4), 0U)),
        "Mmad", "this type");
    __AICORE_USES(AICORE_USES_CUBE);
    const aicore_mmad_call call = {
        &c.__view, &a.__view, &b.__view, bias, dtype_of<A>(), is_sparse
    };
    aicpu_abi_core_mmad(&call, &params);
}

} // namespace aicpu_ascendc

namespace AscendC
{

struct MmadParams : aicore_mmad_params {
    MmadParams() : MmadParams(0, 0, 0, 0, false, true) {}

    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromBiasTable,
               bool startsAtZero)
        : aicore_mmad_params{ rows,  columns, depth,         false,        0,     false, false,
                              false, flag,    fromBiasTable, startsAtZero, false, false }
    {
    }

    MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool keepsC, int32_t offset,
               bool sparse, bool winogradA, bool winogradB)
        : aicore_mmad_params{ rows,      columns, depth, keepsC, offset, sparse, winogradA,
                              winogradB, 0,       false, true,   false,  false }
    {
    }
};

template <typename T, typename A, typename B>
__AICORE_CALL void Mmad(const LocalTensor<T> &c, const LocalTensor<A> &a, const LocalTensor<B> &b,
                        const MmadParams &params)
{
    aicpu_ascendc::mmad(c, a, b, nullptr, params);
}

template <typename T, typename A, typename B, typename Bias>
__AICORE_CALL void Mmad(const LocalTensor<T> &c, const LocalTensor<A> &a, const LocalTensor<B> &b,
                        const LocalTensor<Bias> &bias, const MmadParams &params)
{
    static_assert(std::is_same_v<T, Bias>, "Mmad's bias has the type of its result");
    __AICORE_TOLERATES(__AICORE_HAS_FIXPIPE, "Mmad", "a bias");
    __AICORE_TOLERATES(!aicpu_ascendc::is_in<A>(AICORE_I4), "Mmad", "a bias tensor with int4b_t");
    aicpu_ascendc::mmad(c, a, b, &bias.__view, params);
}

template <typename T = int32_t, typename U = int8_t>
__AICORE_CALL void MmadWithSparse(const LocalTensor<T> &c, const LocalTensor<U> &a,
                                  const LocalTensor<U> &b, const MmadParams &params)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 2201, "MmadWithSparse");
    static_assert(aicpu_ascendc::is_among<U, int8_t>, "MmadWithSparse takes int8_t");
    aicpu_ascendc::mmad(c, a, b, nullptr, params, true);
}

enum class HF32Mode : uint8_t {
    DISABLE,
    ENABLE
};

enum class HF32TransMode : uint8_t {
    NEAREST_EVEN,
    NEAREST_ZERO
};

/* Older programs pass a bool to these two. */
template <typename Mode>
__AICORE_CALL void SetHF32Mode(Mode mode)
{
    __AICORE_NEEDS(Mode, __AICORE_HAS_FIXPIPE, "SetHF32Mode");
    aicpu_abi_core_set_hf32(bool(mode));
}

template <typename Mode>
__AICORE_CALL void SetHF32TransMode(Mode mode)
{
    __AICORE_NEEDS(Mode, __AICORE_HAS_FIXPIPE, "SetHF32TransMode");
    aicpu_abi_core_set_hf32_rounding(bool(mode));
}

/* These three choose the order in which the hardware computes C's fractals. No result shows it. */
template <typename T = void>
void SetMMLayoutTransform(bool)
{
    __AICORE_NEEDS(T, __AICORE_HAS_FIXPIPE, "Choosing the order of Mmad's work");
}

template <typename T = void>
void SetMMRowMajor()
{
    SetMMLayoutTransform<T>(true);
}

template <typename T = void>
void SetMMColumnMajor()
{
    SetMMLayoutTransform<T>(false);
}

} // namespace AscendC

#endif
