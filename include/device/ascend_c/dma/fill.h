/* fill.h: Fill, which sets L1, L0A, L0B or global memory to one value, and its older names. */
#ifndef AICPU_ASCEND_C_DMA_FILL_H
#define AICPU_ASCEND_C_DMA_FILL_H

#include <aicpu/aicore/dma_abi.h>

#include "../tensor.h"

namespace aicpu_ascendc
{

template <typename T>
__AICORE_CALL void fill_global(const char *call, const tensor<T> &to, uint64_t count, T value)
{
    static_assert(dtype_of<T>() > AICORE_DTYPE_INT4, "a fill does not take this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_fill_global(call, &to.__view, count, &value, sizeof value);
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T>
struct InitConstValueParams : aicore_fill_params {
    T initValue;

    constexpr InitConstValueParams() : InitConstValueParams(0, 0, 0, T(0)) {}
    constexpr InitConstValueParams(uint16_t repeats, T value)
        : InitConstValueParams(repeats, 0, 0, value)
    {
    }

    constexpr InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
        : aicore_fill_params{ repeats, blocks, gap }, initValue(value)
    {
    }
};

template <typename T, typename U = T>
__AICORE_CALL void Fill(const LocalTensor<T> &dst, const InitConstValueParams<U> &params)
{
    constexpr uint32_t narrow = AICORE_I16 | AICORE_U16 | AICORE_F16;
    constexpr uint32_t all = narrow | AICORE_BF16 | AICORE_I32 | AICORE_U32 | AICORE_F32;
    static_assert(aicpu_ascendc::is_among<T, U>, "Fill takes a value of the tensor's type");
    __AICORE_NEEDS(
        T,
        aicpu_ascendc::is_in<T>(__AICORE_BY_PRODUCT(all, all, all, narrow, uint32_t(AICORE_F16))),
        "Fill with this type");
    __AICORE_USES(AICORE_USES_CUBE);
    aicpu_abi_core_fill_local(&dst.__view, &params, &params.initValue, sizeof(T));
}

template <typename T, typename U = T>
__AICORE_CALL void InitConstValue(const LocalTensor<T> &dst, const InitConstValueParams<U> &params)
{
    AscendC::Fill(dst, params);
}

template <typename T>
__AICORE_CALL void Fill(const GlobalTensor<T> &dst, uint64_t count, aicpu_ascendc::exactly<T> value)
{
    constexpr uint32_t usual =
        AICORE_I16 | AICORE_U16 | AICORE_F16 | AICORE_I32 | AICORE_U32 | AICORE_F32;
    __AICORE_NEEDS(T, aicpu_ascendc::is_in<T>(__AICORE_BY_PRODUCT(usual, ~0U, 0, usual, 0)),
                   "Fill of global memory with this type");
    aicpu_ascendc::fill_global("Fill", dst, count, value);
}

/* The vendor does not document these two. Real kernels give them more types than Fill takes. */

template <typename T>
__AICORE_CALL void InitGlobalMemory(const GlobalTensor<T> &dst, uint64_t count,
                                    aicpu_ascendc::exactly<T> value)
{
    aicpu_ascendc::fill_global("InitGlobalMemory", dst, count, value);
}

template <typename T>
__AICORE_CALL void InitOutput(const GlobalTensor<T> &dst, uint64_t count,
                              aicpu_ascendc::exactly<T> value = 0)
{
    aicpu_ascendc::fill_global("InitOutput", dst, count, value);
}

} // namespace AscendC

#endif
