/* shape.h: a list of up to 25 dimensions, which needs no heap. */
#ifndef AICPU_EXE_GRAPH_SHAPE_H
#define AICPU_EXE_GRAPH_SHAPE_H
#pragma GCC system_header

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "operator/aicpu_operator_abi.h"

namespace gert
{

struct Shape : aicpu_op_dims {
    enum : size_t {
        kMaxDimNum = AICPU_OP_MAX_RANK
    };
    enum : int64_t {
        kInvalidDimValue = INT64_MIN
    };

    Shape() : aicpu_op_dims() {}

    Shape(std::initializer_list<int64_t> sizes) : Shape()
    {
        for (const int64_t size : sizes)
            AppendDim(size);
    }

    size_t GetDimNum() const { return rank; }
    void SetDimNum(size_t count) { rank = std::min<size_t>(count, kMaxDimNum); }
    bool IsScalar() const { return rank == 0; }
    void SetScalar() { rank = 0; }

    int64_t GetDim(size_t index) const
    {
        return index < kMaxDimNum ? dims[index] : int64_t(kInvalidDimValue);
    }

    void SetDim(size_t index, int64_t size)
    {
        if (index >= kMaxDimNum)
            return;
        dims[index] = size;
        rank = std::max(rank, index + 1);
    }

    Shape &AppendDim(int64_t size)
    {
        SetDim(rank, size);
        return *this;
    }

    int64_t &operator[](size_t index) { return dims[index]; }
    const int64_t &operator[](size_t index) const { return dims[index]; }

    /* The product; kInvalidDimValue if it overflows. */
    int64_t GetShapeSize() const
    {
        int64_t product = 1;
        for (size_t i = 0; i < rank; i++)
            if (__builtin_mul_overflow(product, dims[i], &product))
                return kInvalidDimValue;
        return product;
    }

    bool operator==(const Shape &other) const
    {
        return rank == other.rank && std::equal(dims, dims + rank, other.dims);
    }
    bool operator!=(const Shape &other) const { return !(*this == other); }
};

} // namespace gert

#endif
