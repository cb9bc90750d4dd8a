/* shapes.h: the tilings and the options of the calls that sort, or that change a shape. */
#ifndef AICPU_KERNEL_TILING_SHAPES_H
#define AICPU_KERNEL_TILING_SHAPES_H

#include "../ascend_c/memory/data_format.h"

// clang-format off
#define __AICPU_TOP_K_FIELDS(X) \
    X(int32_t, tmpLocalSize) X(int32_t, allDataSize) X(int32_t, innerDataSize) \
    X(uint32_t, sortRepeat) X(int32_t, mrgSortRepeat) X(int32_t, kAlignFourBytes) \
    X(int32_t, kAlignTwoBytes) X(int32_t, maskOffset) X(int32_t, maskVreducev2FourBytes) \
    X(int32_t, maskVreducev2TwoBytes) X(int32_t, mrgSortSrc1offset) X(int32_t, mrgSortSrc2offset) \
    X(int32_t, mrgSortSrc3offset) X(int32_t, mrgSortTwoQueueSrc1Offset) \
    X(int32_t, mrgFourQueueTailPara1) X(int32_t, mrgFourQueueTailPara2) X(int32_t, srcIndexOffset) \
    X(uint32_t, copyUbToUbBlockCount) X(int32_t, topkMrgSrc1MaskSizeOffset) \
    X(int32_t, topkNSmallSrcIndexOffset) X(uint32_t, vreduceValMask0) X(uint32_t, vreduceValMask1) \
    X(uint32_t, vreduceIdxMask0) X(uint32_t, vreduceIdxMask1) X(uint16_t, vreducehalfValMask0) \
    X(uint16_t, vreducehalfValMask1) X(uint16_t, vreducehalfValMask2) \
    X(uint16_t, vreducehalfValMask3) X(uint16_t, vreducehalfValMask4) \
    X(uint16_t, vreducehalfValMask5) X(uint16_t, vreducehalfValMask6) \
    X(uint16_t, vreducehalfValMask7)
// clang-format on

#define __AICPU_TYPED_FIELD(type, name) type name = 0;

namespace AscendC
{

enum class TopKMode {
    TOPK_NORMAL,
    TOPK_NSMALL
};

enum class TopKAlgo {
    RADIX_SELECT,
    MERGE_SORT
};

enum class TopKOrder {
    UNSET,
    LARGEST,
    SMALLEST
};

struct TopKConfig {
    TopKAlgo algo = TopKAlgo::MERGE_SORT;
    TopKOrder order = TopKOrder::UNSET;
    bool sorted = true;
};

enum class SortType {
    RADIX_SORT,
    MERGE_SORT
};

struct SortConfig {
    SortType type = SortType::RADIX_SORT;
    bool isDescend = false;
    bool hasSrcIndex = false, hasDstIndex = false; /* only for the host */
};

struct TransDataConfig {
    DataFormat srcFormat, dstFormat;
};

namespace tiling
{

struct TopkTiling {
    __AICPU_TOP_K_FIELDS(__AICPU_TYPED_FIELD)
};

/* The vendor does not document the fields of these three. Ours hold only the source's shape. */

struct ConfusionTransposeTiling {
    uint32_t rank = 0, shape[4] = {};
    /* Published kernels fill these themselves for TRANSPOSE_ND2ND_ONLY. The source's height and
     * width are param1 and param2, and the others follow from them. */
    uint32_t param0 = 0, param1 = 0, param2 = 0, param3 = 0, param4 = 0, param5 = 0;
};

struct PadTiling {
    uint32_t srcHeight = 0, srcWidth = 0, srcOriWidth = 0;
};

struct UnPadTiling {
    uint32_t srcHeight = 0, srcWidth = 0;
};

} // namespace tiling
} // namespace AscendC

using AscendC::tiling::ConfusionTransposeTiling;
using AscendC::tiling::PadTiling;
using AscendC::tiling::TopkTiling;
using AscendC::tiling::UnPadTiling;

#endif
