/* filters.h: the high-level Select, and DropOut. */
#ifndef AICPU_ASCEND_C_LIB_FILTERS_H
#define AICPU_ASCEND_C_LIB_FILTERS_H

#include "shapes.h"

namespace AscendC
{

struct SelectWithBytesMaskShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

struct DropOutShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

/* The vendor does not document this name, but real kernels use it. */
#ifndef DROPOUT_MODE_BIT_MISALIGN
constexpr uint32_t DROPOUT_MODE_BIT_MISALIGN = AICORE_DROP_PADDED_BITS;
#endif

} // namespace AscendC

namespace aicpu_ascendc
{

template <typename T, typename U>
__AICORE_CALL void select_by_elements(const tensor<T> &dst, const tensor<T> &src, T scalar,
                                      bool is_scalar_first, const tensor<U> &mask,
                                      aicore_scratch scratch,
                                      const AscendC::SelectWithBytesMaskShapeInfo &info)
{
    constexpr uint32_t types = AICORE_F16 | AICORE_F32;
    static_assert(std::is_integral_v<U> && sizeof(U) <= 4,
                  "the mask of Select must have bools, or integers of at most 32 bits");
    const aicore_filter_call call = { move_of<types, types>(dst, src, scratch), &mask.__view,
                                      info.firstAxis, info.srcLastAxis, info.maskLastAxis };
    aicpu_abi_core_select_by_elements(&call, 8 * sizeof(U), &scalar, is_scalar_first);
}

template <uint32_t mode, typename T>
__AICORE_CALL void drop_out(const tensor<T> &dst, const tensor<T> &src, const tensor<uint8_t> &mask,
                            aicore_scratch scratch, float keep_probability,
                            const AscendC::DropOutShapeInfo &info)
{
    constexpr uint32_t types = AICORE_F16 | AICORE_F32;
    static_assert(mode <= AICORE_DROP_PADDED_BITS, "the dropOutMode must be from 0 to 4");
    const aicore_filter_call call = { move_of<types, types | AICORE_BF16>(dst, src, scratch),
                                      &mask.__view, info.firstAxis, info.srcLastAxis,
                                      info.maskLastAxis };
    aicpu_abi_core_drop_out(&call, aicore_drop_mode(mode), keep_probability);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* The last arguments are the two sources. */
#define __AICORE_SELECT_BY_ELEMENTS(name, is_scalar_first, ...)                                    \
    template <typename T, typename U, bool isReuseMask = true>                                     \
    __AICORE_CALL void name(const LocalTensor<T> &dst, __VA_ARGS__, const LocalTensor<U> &mask,    \
                            const LocalTensor<uint8_t> &tmp,                                       \
                            const SelectWithBytesMaskShapeInfo &info)                              \
    {                                                                                              \
        aicpu_ascendc::select_by_elements(dst, src, scalar, is_scalar_first, mask,                 \
                                          aicpu_ascendc::scratch_of(tmp, isReuseMask), info);      \
    }

#define __AICORE_SELECT_EITHER_WAY(name)                                                           \
    __AICORE_SELECT_BY_ELEMENTS(name, false, const LocalTensor<T> &src,                            \
                                aicpu_ascendc::exactly<T> scalar)                                  \
    __AICORE_SELECT_BY_ELEMENTS(name, true, aicpu_ascendc::exactly<T> scalar,                      \
                                const LocalTensor<T> &src)

__AICORE_SELECT_EITHER_WAY(Select)
__AICORE_SELECT_EITHER_WAY(SelectWithBytesMask)

/* The last arguments are the mask, and the scratch if there is one. */
#define __AICORE_DROP_OUT(scratch, ...)                                                            \
    template <typename T, bool isInitBitMode = false, uint32_t dropOutMode = 0>                    \
    __AICORE_CALL void DropOut(const LocalTensor<T> &dst, const LocalTensor<T> &src, __VA_ARGS__,  \
                               float keepProb, const DropOutShapeInfo &info)                       \
    {                                                                                              \
        aicpu_ascendc::drop_out<dropOutMode>(dst, src, mask, aicpu_ascendc::scratch, keepProb,     \
                                             info);                                                \
    }

__AICORE_DROP_OUT(scratch_from_pipe(), const LocalTensor<uint8_t> &mask)
__AICORE_DROP_OUT(scratch_of(tmp), const LocalTensor<uint8_t> &mask,
                  const LocalTensor<uint8_t> &tmp)

} // namespace AscendC

#endif
