/* cumsum.h: CumSum, the running sums along the rows or down the columns of a matrix. */
#ifndef AICPU_ASCEND_C_LIB_CUMSUM_H
#define AICPU_ASCEND_C_LIB_CUMSUM_H

#include <aicpu/aicore/lib/maths_abi.h>

#include "common.h"

namespace AscendC
{

enum class CumSumAlgorithm {
    CUMSUM_ALGORITHM_LINEBYLINE,
    CUMSUM_ALGORITHM_SKLANSKY
};

struct CumSumConfig {
    bool isLastAxis = true;
    bool isReuseSource = false;
    bool outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};

constexpr CumSumConfig defaultCumSumConfig = {};

struct CumSumInfo {
    uint32_t outter = 0;
    uint32_t inner = 0;
};

} // namespace AscendC

namespace aicpu_ascendc
{

template <const AscendC::CumSumConfig &config, typename T>
__AICORE_CALL void cumsum(const tensor<T> &to, const tensor<T> &last_row, const tensor<T> &from,
                          const AscendC::CumSumInfo &shape, const aicore_scratch &scratch)
{
    __AICORE_NEEDS(T,
                   __AICORE_BY_PRODUCT(true, true, false, true, false) &&
                       is_in<T>(AICORE_F16 | AICORE_F32) &&
                       (!int(config.algorithm) || __AICPU_ARCH__ == 3510),
                   "CumSum with this type, in this form,");
    const aicore_cumsum_call call = {
        dtype_of<T>(),     &to.__view,
        &from.__view,      config.outputLastRow ? &last_row.__view : nullptr,
        shape.outter,      shape.inner,
        config.isLastAxis, scratch
    };
    __AICORE_USES(AICORE_USES_VECTOR);
    aicpu_abi_core_cumsum(&call);
}

} // namespace aicpu_ascendc

namespace AscendC
{

template <typename T, const CumSumConfig &config = defaultCumSumConfig>
__AICORE_CALL void CumSum(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,
                          const LocalTensor<T> &src, const CumSumInfo &shape)
{
    aicpu_ascendc::cumsum<config>(dst, lastRow, src, shape, aicpu_ascendc::scratch_from_pipe());
}

template <typename T, const CumSumConfig &config = defaultCumSumConfig>
__AICORE_CALL void CumSum(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,
                          const LocalTensor<T> &src, const LocalTensor<uint8_t> &sharedTmpBuffer,
                          const CumSumInfo &shape)
{
    aicpu_ascendc::cumsum<config>(dst, lastRow, src, shape,
                                  aicpu_ascendc::scratch_of(sharedTmpBuffer));
}

} // namespace AscendC

#endif
