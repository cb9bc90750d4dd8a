/* eigen_tensor.h: views of a tensor's data as row-major Eigen tensors. */
#ifndef AICPU_OPERATOR_EIGEN_TENSOR_H
#define AICPU_OPERATOR_EIGEN_TENSOR_H
#pragma GCC system_header

#include "aicpu_operator_eigen.h"
#include "cpu_tensor.h"
#include "log.h"

#ifndef AICPU_HAS_EIGEN
#error                                                                                             \
    "eigen_tensor.h needs Eigen, which aicpu does not supply; add -I with its folder, such as /usr/include/eigen3"
#endif

namespace aicpu
{

template <class T, int Rank = 1, class Index = Eigen::DenseIndex>
struct TTypes {
    template <int N>
    using Ranked = Eigen::Tensor<T, N, Eigen::RowMajor, Index>;
    using Single = Eigen::TensorFixedSize<T, Eigen::Sizes<>, Eigen::RowMajor, Index>;

#define AICPU_TENSOR_MAPS(Name, Plain)                                                             \
    using Name = Eigen::TensorMap<Plain, Eigen::Aligned>;                                          \
    using Const##Name = Eigen::TensorMap<const Plain, Eigen::Aligned>;                             \
    using Unaligned##Name = Eigen::TensorMap<Plain>;                                               \
    using UnalignedConst##Name = Eigen::TensorMap<const Plain>;

    AICPU_TENSOR_MAPS(Tensor, Ranked<Rank>)
    AICPU_TENSOR_MAPS(Flat, Ranked<1>)
    AICPU_TENSOR_MAPS(Vec, Ranked<1>)
    AICPU_TENSOR_MAPS(Matrix, Ranked<2>)
    AICPU_TENSOR_MAPS(Scalar, Single)
#undef AICPU_TENSOR_MAPS
};

class EigenTensor
{
public:
    EigenTensor(Tensor *tensor, void *data) : tensor_(tensor), data_(data) {}

    const Tensor *GetTensor() const { return tensor_; }

    /* Dimensions that the tensor lacks are 1. */
    template <class T, size_t Rank>
    typename TTypes<T, Rank>::Tensor tensor() const
    {
        const auto shape = tensor_->GetTensorShape();
        Eigen::DSizes<Eigen::DenseIndex, Rank> dims;
        for (int32_t i = 0; i < int32_t(Rank); i++)
            dims[i] = i < shape->GetDims() ? shape->GetDimSize(i) : 1;
        return typename TTypes<T, Rank>::Tensor(static_cast<T *>(data_), dims);
    }

    template <class T>
    typename TTypes<T>::Flat flat() const
    {
        return typename TTypes<T>::Flat(static_cast<T *>(data_), tensor_->NumElements());
    }

    template <class T>
    typename TTypes<T>::Vec vec() const
    {
        return tensor<T, 1>();
    }

    template <class T>
    typename TTypes<T>::Matrix matrix() const
    {
        return tensor<T, 2>();
    }

    template <class T>
    typename TTypes<T>::Scalar scalar() const
    {
        return typename TTypes<T>::Scalar(static_cast<T *>(data_));
    }

private:
    Tensor *tensor_;
    void *data_;
};

} // namespace aicpu

#endif
