// formats.h: tensors of the NPU, for extensions. Every tensor has the plain format, ND.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <third_party/acl/inc/acl/acl.h>

#pragma GCC visibility push(default)

namespace at_npu::key
{

constexpr c10::DeviceType NativeDeviceType = c10::DeviceType::PrivateUse1;

} // namespace at_npu::key

namespace at_npu::native
{

int64_t get_npu_format(const at::Tensor &tensor);

at::Tensor empty_with_format(c10::IntArrayRef sizes, const c10::TensorOptions &options,
                             int64_t format, bool keeps_format = false);

// A storage in the plain format has no shape of its own, so this is its count of elements.
inline std::vector<int64_t> get_npu_storage_sizes(const at::Tensor &tensor)
{
    return { static_cast<int64_t>(tensor.storage().nbytes() / tensor.itemsize()) };
}

using at::from_blob;

struct OpPreparation {
    static at::Tensor apply_tensor_without_format(c10::IntArrayRef sizes,
                                                  const c10::TensorOptions &options)
    {
        return at::empty(sizes, options);
    }

    static at::Tensor apply_tensor_without_format(const at::Tensor &like, c10::IntArrayRef sizes)
    {
        return at::empty(sizes, like.options());
    }

    static at::Tensor apply_tensor_without_format(const at::Tensor &like)
    {
        return at::empty(like.sizes(), like.options());
    }
};

} // namespace at_npu::native

namespace torch_npu::utils
{

inline c10::DeviceType get_npu_device_type()
{
    return c10::DeviceType::PrivateUse1;
}

inline bool is_npu(const at::Tensor &tensor)
{
    return tensor.defined() && tensor.is_privateuseone();
}

} // namespace torch_npu::utils

#pragma GCC visibility pop
