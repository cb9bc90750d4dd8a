/* extensions.h: the last two template arguments of Matmul: its callbacks, and its policy. */
#ifndef AICPU_LIB_MATMUL_EXTENSIONS_H
#define AICPU_LIB_MATMUL_EXTENSIONS_H

#include "../../ascend_c/matmul_types.h"

namespace aicpu_ascendc
{

using matmul_copy_out = void(const void *gm, const AscendC::LocalTensor<int8_t> &co1Local,
                             const void *dataCopyOutParams, uint64_t tilingPtr, uint64_t dataPtr);
using matmul_copy_in = void(const AscendC::LocalTensor<int8_t> &matrix, const void *gm, int row,
                            int col, int rows, int columns, uint64_t tilingPtr, uint64_t dataPtr);

template <matmul_copy_out *function>
void call_copy_out(const aicore_matmul_copy *copy)
{
    function(copy->global, AscendC::LocalTensor<int8_t>(copy->local), &copy->params, copy->tiling,
             copy->data);
}

template <matmul_copy_in *function>
void call_copy_in(const aicore_matmul_copy *copy)
{
    function(AscendC::LocalTensor<int8_t>(copy->local), copy->global, copy->block[0],
             copy->block[1], copy->block[2], copy->block[3], copy->tiling, copy->data);
}

/* These give the library's form of a callback. They specialise, because with a sanitizer g++ does
 * not take a comparison of a function's address for a constant. */
template <matmul_copy_out *function>
inline constexpr aicore_matmul_callback *copy_out_for = call_copy_out<function>;
template <>
inline constexpr aicore_matmul_callback *copy_out_for<nullptr> = nullptr;

template <matmul_copy_in *function>
inline constexpr aicore_matmul_callback *copy_in_for = call_copy_in<function>;
template <>
inline constexpr aicore_matmul_callback *copy_in_for<nullptr> = nullptr;

} // namespace aicpu_ascendc

/* A class that derives from a policy has another __self, and so Matmul can refuse it. */
#define __AICORE_POLICY(name, triangle)                                                            \
    template <const auto &, typename...>                                                           \
    struct name {                                                                                  \
        using __self = name;                                                                       \
        static constexpr aicore_triangle __triangle = triangle;                                    \
    }

#define MATMUL_POLICY_DEFAULT_OF(DEFAULT)                                                          \
    template <const auto & = MM_CFG, typename...>                                                  \
    class MATMUL_POLICY = ::AscendC::Impl::Detail::DEFAULT

namespace AscendC
{

using DataCopyOutParams = aicore_copy_out_params;

template <aicpu_ascendc::matmul_copy_out *DataCopyOut = nullptr,
          aicpu_ascendc::matmul_copy_in *CopyA1 = nullptr,
          aicpu_ascendc::matmul_copy_in *CopyB1 = nullptr>
struct MatmulCallBackFunc {
    static constexpr aicore_matmul_callback *__a = aicpu_ascendc::copy_in_for<CopyA1>;
    static constexpr aicore_matmul_callback *__b = aicpu_ascendc::copy_in_for<CopyB1>;
    static constexpr aicore_matmul_callback *__c = aicpu_ascendc::copy_out_for<DataCopyOut>;
};

namespace Impl::Detail
{

__AICORE_POLICY(MatmulPolicy, AICORE_ALL_TILES);
__AICORE_POLICY(TrianUpperMatmulPolicy, AICORE_UPPER_TILES);
__AICORE_POLICY(TrianLowerMatmulPolicy, AICORE_LOWER_TILES);

/* This one changes only how the device uses L1. */
__AICORE_POLICY(NBuffer33MatmulPolicy, AICORE_ALL_TILES);

} // namespace Impl::Detail
} // namespace AscendC

#endif
