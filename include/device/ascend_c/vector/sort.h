/* sort.h: the calls that sort and merge records of a score and an index. */
#ifndef AICPU_ASCEND_C_VECTOR_SORT_H
#define AICPU_ASCEND_C_VECTOR_SORT_H

#include <aicpu/aicore/sort_abi.h>

#include "../tensor.h"

namespace aicpu_ascendc
{

constexpr uint32_t score_types =
    __AICORE_BY_PRODUCT(true, true, true, false, false) ? AICORE_F16 | AICORE_F32 : 0;

} // namespace aicpu_ascendc

namespace AscendC
{

#ifndef MRG_SORT_ELEMENT_LEN
constexpr int32_t MRG_SORT_ELEMENT_LEN = AICORE_MERGE_LISTS;
#endif

template <typename T>
struct MrgSortSrcList {
    LocalTensor<T> src1, src2, src3, src4;

    MrgSortSrcList() {}

    MrgSortSrcList(const LocalTensor<T> &first, const LocalTensor<T> &second,
                   const LocalTensor<T> &third, const LocalTensor<T> &fourth)
        : src1(first), src2(second), src3(third), src4(fourth)
    {
    }
};

struct MrgSort4Info {
    uint16_t elementLengths[AICORE_MERGE_LISTS] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint16_t repeatTimes = 1;

    constexpr MrgSort4Info() {}

    constexpr MrgSort4Info(const uint16_t lengths[AICORE_MERGE_LISTS], bool stopsWhenExhausted,
                           uint16_t validBits, uint16_t repeats)
        : elementLengths{ lengths[0], lengths[1], lengths[2], lengths[3] },
          ifExhaustedSuspension(stopsWhenExhausted), validBit(validBits), repeatTimes(repeats)
    {
    }
};

template <typename T>
__AICORE_CALL void Sort32(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
                          const LocalTensor<uint32_t> &indices, int32_t repeatTime)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T, is_in<T>(score_types), "Sort32 with this type");
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_sort32(&dst.__view, &scores.__view, &indices.__view, dtype_of<T>(), repeatTime);
}

template <typename T>
__AICORE_CALL void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &src,
                           const MrgSort4Info &params)
{
    using namespace aicpu_ascendc;
    __AICORE_NEEDS(T, is_in<T>(score_types), "MrgSort with this type");
    const aicore_merge_call call = { &dst.__view,
                                     { &src.src1.__view, &src.src2.__view, &src.src3.__view,
                                       &src.src4.__view },
                                     params.elementLengths,
                                     dtype_of<T>(),
                                     params.ifExhaustedSuspension,
                                     params.validBit,
                                     params.repeatTimes };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_merge(&call);
}

template <typename T = void>
__AICORE_CALL void GetMrgSortResult(uint16_t &first, uint16_t &second, uint16_t &third,
                                    uint16_t &fourth)
{
    __AICORE_NEEDS(T, __AICPU_ARCH__ != 1001, "GetMrgSortResult");
    uint16_t taken[AICORE_MERGE_LISTS];
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_merge_result(taken);
    first = taken[0];
    second = taken[1];
    third = taken[2];
    fourth = taken[3];
}

} // namespace AscendC

#endif
