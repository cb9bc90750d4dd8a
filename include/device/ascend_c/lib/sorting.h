/* sorting.h: Sort with the calls around it, and TopK. */
#ifndef AICPU_ASCEND_C_LIB_SORTING_H
#define AICPU_ASCEND_C_LIB_SORTING_H

#include <aicpu/aicore/lib/sorting_abi.h>

#include "../../kernel_tiling/shapes.h"
#include "../vector/sort.h"
#include "common.h"

#define __AICORE_NEEDS_RECORDS(name)                                                               \
    static_assert(sizeof(T *) && __AICPU_ARCH__ != 2002,                                           \
                  "aicpu lacks " name " for the region proposals of dav-2002");                    \
    __AICORE_NEEDS(T,                                                                              \
                   __AICPU_ARCH__ != 3002 && __AICPU_ARCH__ != 1001 &&                             \
                       aicpu_ascendc::is_in<T>(AICORE_F16 | AICORE_F32),                           \
                   name " with this type")

namespace aicpu_ascendc
{

/* The call has the arguments as the kernel gave them. */
template <typename T, bool has_finish, bool is_small, const AscendC::TopKConfig &config>
__AICORE_CALL void top_k(aicore_top_k_call call)
{
    constexpr bool is_radix = config.algo == AscendC::TopKAlgo::RADIX_SELECT;
    constexpr bool has_order = config.order != AscendC::TopKOrder::UNSET;
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 3510 || (!is_radix && !has_order && config.sorted),
                   "TopK with a TopKConfig");
    __AICORE_NEEDS(T,
                   __AICORE_BY_PRODUCT(true, true, false, true, false) &&
                       is_in<T>(is_radix ? number_types : AICORE_F16 | AICORE_F32),
                   "TopK with this type");
    static_assert(!has_finish || !is_small, "TopK takes no finishLocal with TOPK_NSMALL");
    if (!has_finish || is_radix)
        call.finished = nullptr;
    if (has_order)
        call.takes_largest = config.order == AscendC::TopKOrder::LARGEST;
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_top_k(&call);
}

template <const AscendC::SortConfig &config, typename Index = uint32_t, typename T>
__AICORE_CALL void sort_values(const tensor<T> &dst, const tensor<T> &src, aicore_scratch scratch,
                               uint32_t count, const aicore_tensor_view *to_indices = nullptr,
                               const aicore_tensor_view *from_indices = nullptr)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ == 3510, "Sort with a SortConfig");
    static_assert(config.type == AscendC::SortType::RADIX_SORT
                      ? is_in<T>(number_types) && is_in<Index>(wide_integer_types)
                      : is_in<T>(AICORE_F16 | AICORE_F32) && is_in<Index>(AICORE_U32),
                  "Sort with this SortType does not take these types");
    const aicore_value_sort_call call = { &dst.__view,  &src.__view,   to_indices,
                                          from_indices, dtype_of<T>(), dtype_of<Index>(),
                                          scratch,      count,         config.isDescend };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_sort_values(&call);
}

} // namespace aicpu_ascendc

namespace AscendC
{

/* These two count elements of T. A record has 8 bytes. */

template <typename T>
constexpr uint32_t GetSortLen(uint32_t elemCount)
{
    __AICORE_NEEDS_RECORDS("GetSortLen");
    return elemCount * uint32_t(8 / sizeof(T));
}

template <typename T>
constexpr uint32_t GetSortOffset(uint32_t elemOffset)
{
    return AscendC::GetSortLen<T>(elemOffset);
}

/* Sort takes plain scores, so there is nothing to prepare. Kernels rely on `concat` becoming the
 * source: they pass a tensor with no memory, and a repeatTime that covers only half the scores. */
template <typename T>
void Concat(LocalTensor<T> &concat, const LocalTensor<T> &src, const LocalTensor<T> &, int32_t)
{
    __AICORE_NEEDS_RECORDS("Concat");
    concat = src;
}

template <typename T, bool isFullSort>
__AICORE_CALL void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &concat,
                        const LocalTensor<uint32_t> &index, const LocalTensor<T> &tmp,
                        int32_t repeatTime)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS_RECORDS("Sort");
    const aicore_sort_call call = { &dst.__view,     &concat.__view, &index.__view, dtype_of<T>(),
                                    scratch_of(tmp), repeatTime,     isFullSort };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_sort(&call);
}

template <typename T>
__AICORE_CALL void Extract(const LocalTensor<T> &dstValue, const LocalTensor<uint32_t> &dstIndex,
                           const LocalTensor<T> &sorted, int32_t repeatTime)
{
    __AICORE_NEEDS_RECORDS("Extract");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_extract(&dstValue.__view, &dstIndex.__view, &sorted.__view,
                           aicpu_ascendc::dtype_of<T>(), repeatTime);
}

template <typename T, bool isExhaustedSuspension = false>
__AICORE_CALL void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &sortList,
                           const uint16_t elementCountList[4], uint32_t sortedNum[4],
                           uint16_t validBit, int32_t repeatTime)
{
    __AICORE_NEEDS_RECORDS("MrgSort");
    AscendC::MrgSort(
        dst, sortList,
        MrgSort4Info(elementCountList, isExhaustedSuspension, validBit, uint16_t(repeatTime)));
    if constexpr (isExhaustedSuspension) {
        uint16_t taken[AICORE_MERGE_LISTS];
        aicpu_abi_core_merge_result(taken);
        for (int i = 0; i < AICORE_MERGE_LISTS; i++)
            sortedNum[i] = taken[i];
    }
}

inline constexpr SortConfig DEFAULT_SORT_CONFIG = {};
inline constexpr TopKConfig defaultTopKConfig = {};

/* The last arguments are the parameters from the scratch, if there is one, to the count. */
#define __AICORE_SORT_VALUES(scratch, ...)                                                         \
    template <typename T, bool isReuseSource = false,                                              \
              const SortConfig &config = DEFAULT_SORT_CONFIG>                                      \
    __AICORE_CALL void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &src, __VA_ARGS__)     \
    {                                                                                              \
        aicpu_ascendc::sort_values<config>(dst, src, aicpu_ascendc::scratch, calCount);            \
    }                                                                                              \
    template <typename T, bool isReuseSource = false,                                              \
              const SortConfig &config = DEFAULT_SORT_CONFIG>                                      \
    __AICORE_CALL void Sort(const LocalTensor<T> &dst, const LocalTensor<uint32_t> &dstIndex,      \
                            const LocalTensor<T> &src, __VA_ARGS__)                                \
    {                                                                                              \
        aicpu_ascendc::sort_values<config>(dst, src, aicpu_ascendc::scratch, calCount,             \
                                           &dstIndex.__view);                                      \
    }                                                                                              \
    template <typename T, typename U, bool isReuseSource = false,                                  \
              const SortConfig &config = DEFAULT_SORT_CONFIG>                                      \
    __AICORE_CALL void Sort(const LocalTensor<T> &dst, const LocalTensor<U> &dstIndex,             \
                            const LocalTensor<T> &src, const LocalTensor<U> &srcIndex,             \
                            __VA_ARGS__)                                                           \
    {                                                                                              \
        aicpu_ascendc::sort_values<config, U>(dst, src, aicpu_ascendc::scratch, calCount,          \
                                              &dstIndex.__view, &srcIndex.__view);                 \
    }

__AICORE_SORT_VALUES(scratch_from_pipe(isReuseSource), uint32_t calCount)
__AICORE_SORT_VALUES(scratch_of(tmp, isReuseSource), const LocalTensor<uint8_t> &tmp,
                     uint32_t calCount)

struct TopKInfo {
    int32_t outter = 1, inner, n;
};

/* The last arguments are the parameter for the scratch, if there is one. */
#define __AICORE_TOP_K(scratch, ...)                                                               \
    template <typename T, bool isInitIndex = false, bool isHasfinish = false,                      \
              bool isReuseSrc = false, TopKMode topkMode = TopKMode::TOPK_NORMAL,                  \
              const TopKConfig &config = defaultTopKConfig>                                        \
    __AICORE_CALL void TopK(const LocalTensor<T> &dstValue, const LocalTensor<int32_t> &dstIndex,  \
                            const LocalTensor<T> &src, const LocalTensor<int32_t> &srcIndex,       \
                            const LocalTensor<bool> &finish, __VA_ARGS__, const TopkTiling &,      \
                            const TopKInfo &info, bool isLargest = true)                           \
    {                                                                                              \
        aicpu_ascendc::top_k<T, isHasfinish, topkMode == TopKMode::TOPK_NSMALL, config>(           \
            { &dstValue.__view, &dstIndex.__view, &src.__view,                                     \
              isInitIndex ? &srcIndex.__view : nullptr, &finish.__view,                            \
              aicpu_ascendc::dtype_of<T>(), aicpu_ascendc::scratch, k, info.outter, info.inner,    \
              info.n, topkMode == TopKMode::TOPK_NSMALL, isLargest });                             \
    }

__AICORE_TOP_K(scratch_from_pipe(), int32_t k)
__AICORE_TOP_K(scratch_of(tmp), const LocalTensor<uint8_t> &tmp, int32_t k)

} // namespace AscendC

#endif
