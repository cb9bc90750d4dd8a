/* shape_utils.h: converts shapes, and broadcasts them as NumPy does. */
#ifndef AICPU_OPDEV_SHAPE_UTILS_H
#define AICPU_OPDEV_SHAPE_UTILS_H
#pragma GCC system_header

#include "common_types.h"

namespace op
{

inline void ToShape(const int64_t *dims, uint64_t rank, Shape &shape)
{
    shape.SetScalar();
    for (uint64_t i = 0; i < rank; i++)
        shape.AppendDim(dims[i]);
}

inline void ToShape(const ShapeVector &dims, Shape &shape)
{
    ToShape(dims.data(), dims.size(), shape);
}

inline ShapeVector ToShapeVector(const Shape &shape)
{
    return ShapeVector(shape.dims, shape.dims + shape.rank);
}

/* Returns false, and leaves the result alone, if the two do not agree. */
inline bool BroadcastInferShape(const Shape &left, const Shape &right, Shape &result)
{
    const Shape &shorter = left.rank < right.rank ? left : right;
    Shape joined = left.rank < right.rank ? right : left;
    for (size_t i = 0; i < shorter.rank; i++) {
        int64_t &dim = joined[joined.rank - shorter.rank + i];
        if (dim == 1)
            dim = shorter[i];
        else if (shorter[i] != 1 && shorter[i] != dim)
            return false;
    }
    result = joined;
    return true;
}

inline bool CheckBroadcastShape(const Shape &left, const Shape &right)
{
    Shape unused;
    return BroadcastInferShape(left, right, unused);
}

} // namespace op

#endif
