/* cpu_tensor.h: an input or an output of an operator. A tensor does not own its data. */
#ifndef AICPU_OPERATOR_CPU_TENSOR_H
#define AICPU_OPERATOR_CPU_TENSOR_H
#pragma GCC system_header

#include "cpu_tensor_shape.h"

namespace aicpu
{

/* A copy of this class is another view of the same tensor. */
class Tensor
{
public:
    Tensor() = delete;

    void *GetData() const { return aicpu_abi_op_tensor_data(tensor_); }
    void SetData(void *data) { aicpu_abi_op_tensor_set_data(tensor_, data); }

    /* In bytes. It is stored, and does not follow the shape. */
    uint64_t GetDataSize() const { return aicpu_abi_op_tensor_size(tensor_); }
    void SetDataSize(uint64_t size) { aicpu_abi_op_tensor_set_size(tensor_, size); }

    DataType GetDataType() const
    {
        return static_cast<DataType>(aicpu_abi_op_tensor_type(tensor_));
    }
    void SetDataType(DataType type) { aicpu_abi_op_tensor_set_type(tensor_, type); }

    /* A live view, which lasts as long as the tensor. It counts no references: a shared count
     * would order the ranges of a ParallelFor, and so hide their races from the checker. */
    std::shared_ptr<TensorShape> GetTensorShape() const
    {
        return std::shared_ptr<TensorShape>(
            std::shared_ptr<TensorShape>(),
            op_detail::View<TensorShape>(aicpu_abi_op_tensor_shape(tensor_)));
    }

    bool SetTensorShape(const TensorShape *shape)
    {
        if (shape)
            aicpu_abi_op_shape_copy(aicpu_abi_op_tensor_shape(tensor_),
                                    op_detail::Unwrap<aicpu_op_shape>(shape));
        return shape != nullptr;
    }

    int64_t NumElements() const
    {
        return aicpu_abi_op_shape_elements(aicpu_abi_op_tensor_shape(tensor_));
    }

    /* -1 if the shape or the type gives no size. */
    int64_t CalcDataSizeByShape() const { return aicpu_abi_op_tensor_size_by_shape(tensor_); }

private:
    aicpu_op_tensor *tensor_;
};

namespace op_detail
{

/* What these two return keeps the tensor alive. For null they return null. */
inline std::shared_ptr<Tensor> ShareTensor(aicpu_op_tensor *tensor)
{
    if (!tensor)
        return nullptr;
    aicpu_abi_op_tensor_retain(tensor);
    return Own<Tensor>(tensor, aicpu_abi_op_tensor_release);
}

inline std::shared_ptr<TensorShape> ShareShape(const std::shared_ptr<Tensor> &tensor)
{
    return std::shared_ptr<TensorShape>(tensor, tensor ? tensor->GetTensorShape().get() : nullptr);
}

} // namespace op_detail
} // namespace aicpu

#endif
