#include "operators/host_view.h"

#include <c10/core/CPUAllocator.h>

namespace stand_in
{

c10::Storage cpu_storage(c10::DataPtr data, size_t size)
{
    return { c10::Storage::use_byte_size_t(), size, std::move(data), c10::GetCPUAllocator(), true };
}

c10::Storage host_view(const c10::Storage &storage)
{
    return cpu_storage({ storage.mutable_data(), c10::Device(c10::kCPU) }, storage.nbytes());
}

at::Tensor cpu_tensor(const at::Tensor &like, c10::Storage storage, int64_t offset)
{
    at::Tensor tensor = at::detail::make_tensor<c10::TensorImpl>(
        std::move(storage), c10::DispatchKeySet(c10::DispatchKey::CPU), like.dtype());
    tensor.unsafeGetTensorImpl()->set_sizes_and_strides(like.sizes(), like.strides(), offset);
    tensor._set_conj(like.is_conj());
    tensor._set_neg(like.is_neg());
    return tensor;
}

at::Tensor host_view(const at::Tensor &tensor)
{
    return cpu_tensor(tensor, host_view(tensor.storage()), tensor.storage_offset());
}

bool have_same_geometry(const at::Tensor &a, const at::Tensor &b)
{
    return a.sizes() == b.sizes() && a.strides() == b.strides();
}

} // namespace stand_in
