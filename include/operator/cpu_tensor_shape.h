/* cpu_tensor_shape.h: the dimensions and the format of a tensor. */
#ifndef AICPU_OPERATOR_CPU_TENSOR_SHAPE_H
#define AICPU_OPERATOR_CPU_TENSOR_SHAPE_H
#pragma GCC system_header

#include "cpu_types.h"

namespace aicpu
{

/* A copy of this class is another view of the same shape. */
class TensorShape
{
public:
    TensorShape() = delete;

    /* The rank. */
    int32_t GetDims() const { return aicpu_abi_op_shape_rank(shape_); }

    /* 0 for an index out of range. */
    int64_t GetDimSize(int32_t index) const
    {
        return index >= 0 && index < GetDims() ? aicpu_abi_op_shape_dims(shape_)[index] : 0;
    }

    std::vector<int64_t> GetDimSizes() const
    {
        const int64_t *dims = aicpu_abi_op_shape_dims(shape_);
        return std::vector<int64_t>(dims, dims + GetDims());
    }

    void SetDimSizes(const std::vector<int64_t> &dims)
    {
        aicpu_abi_op_shape_set_dims(shape_, dims.data(), dims.size());
    }

    /* 1 for rank 0; -1 if a dimension is negative, or the product overflows. */
    int64_t NumElements() const { return aicpu_abi_op_shape_elements(shape_); }

    Format GetFormat() const { return static_cast<Format>(aicpu_abi_op_shape_format(shape_)); }
    void SetFormat(Format format) { aicpu_abi_op_shape_set_format(shape_, format); }
    bool GetUnknownRank() const { return aicpu_abi_op_shape_has_unknown_rank(shape_); }
    void SetUnknownRank(bool is_unknown)
    {
        aicpu_abi_op_shape_set_unknown_rank(shape_, is_unknown);
    }

private:
    aicpu_op_shape *shape_;
};

} // namespace aicpu

#endif
