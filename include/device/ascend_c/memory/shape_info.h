/* shape_info.h: ShapeInfo, the shape that a kernel may attach to a tensor. */
#ifndef AICPU_ASCEND_C_MEMORY_SHAPE_INFO_H
#define AICPU_ASCEND_C_MEMORY_SHAPE_INFO_H

#include "../base.h"
#include "data_format.h"

namespace AscendC
{

/* A program may define K_MAX_SHAPE_DIM to make tensors smaller. Ours are small anyway. */
struct ShapeInfo {
    uint8_t shapeDim = 0;
    uint8_t originalShapeDim = 0;
    uint32_t shape[AICORE_MAX_DIMS] = {};
    uint32_t originalShape[AICORE_MAX_DIMS] = {};
    DataFormat dataFormat = DataFormat::ND;

    ShapeInfo() = default;

    ShapeInfo(uint8_t dims, const uint32_t sizes[], uint8_t originalDims,
              const uint32_t originalSizes[], DataFormat format)
        : shapeDim(dims), originalShapeDim(originalDims), dataFormat(format)
    {
        for (int i = 0; i < AICORE_MAX_DIMS; i++) {
            shape[i] = i < dims ? sizes[i] : 0;
            originalShape[i] = i < originalDims ? originalSizes[i] : 0;
        }
    }

    ShapeInfo(uint8_t dims, const uint32_t sizes[], DataFormat format = DataFormat::ND)
        : ShapeInfo(dims, sizes, dims, sizes, format)
    {
    }
};

inline int GetShapeSize(const ShapeInfo &info)
{
    uint32_t size = 1;
    for (int i = 0; i < info.shapeDim && i < AICORE_MAX_DIMS; i++)
        size *= info.shape[i];
    return int(size);
}

} // namespace AscendC

namespace aicpu_ascendc
{

__AICORE_CALL const aicore_shape *keep_shape(const AscendC::ShapeInfo &info)
{
    aicore_shape shape = { info.shapeDim, info.originalShapeDim, uint32_t(info.dataFormat) };
    __builtin_memcpy(shape.shape, info.shape, sizeof shape.shape);
    __builtin_memcpy(shape.original_shape, info.originalShape, sizeof shape.original_shape);
    return aicpu_abi_core_keep_shape(&shape);
}

inline AscendC::ShapeInfo shape_info_of(const aicore_shape *shape)
{
    if (!shape)
        return {};
    return { uint8_t(shape->dims), shape->shape, uint8_t(shape->original_dims),
             shape->original_shape, AscendC::DataFormat(shape->format) };
}

} // namespace aicpu_ascendc

#endif
