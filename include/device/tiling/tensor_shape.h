/* tensor_shape.h: the shape and the type of a tensor, as the host's tiling functions take them. */
#ifndef AICPU_TILING_TENSOR_SHAPE_H
#define AICPU_TILING_TENSOR_SHAPE_H

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "../../operator/graph/data_type.h"

namespace ge
{

/* A negative dimension is one whose size is not known. */
class Shape
{
    std::vector<int64_t> __dims;

public:
    Shape() = default;
    explicit Shape(const std::vector<int64_t> &dims) : __dims(dims) {}
    Shape(std::initializer_list<int64_t> dims) : __dims(dims) {}

    size_t GetDimNum() const { return __dims.size(); }
    std::vector<int64_t> GetDims() const { return __dims; }
    int64_t GetDim(size_t index) const { return index < __dims.size() ? __dims[index] : 0; }

    /* Returns 0, or all ones if there is no such dimension. */
    uint32_t SetDim(size_t index, int64_t size)
    {
        if (index >= __dims.size())
            return UINT32_MAX;
        __dims[index] = size;
        return 0;
    }

    /* The number of elements. It is 0 with no dimensions, and -1 if unknown or too large. */
    int64_t GetShapeSize() const
    {
        int64_t product = !__dims.empty();
        for (const int64_t size : __dims)
            if (size < 0 || __builtin_mul_overflow(product, size, &product))
                return -1;
        return product;
    }
};

} // namespace ge

namespace AscendC
{
using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;
} // namespace AscendC

#endif
