// tensors.cpp: the operators that make a tensor, or change only its storage or geometry. None of
// them can run on a host view.
#include <ATen/EmptyTensor.h>
#include <ATen/native/Resize.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/empty_like_native.h>
#include <ATen/ops/is_set_to_native.h>
#include <ATen/ops/set_native.h>
#include <ATen/ops/unfold_native.h>
#include <ATen/ops/view_as_complex_native.h>
#include <ATen/ops/view_as_real_native.h>
#include <ATen/ops/view_native.h>
#include <torch/library.h>

#include "device/allocator.h"
#include "device/blocks.h"

namespace stand_in
{
namespace
{

constexpr c10::DispatchKeySet NPU_KEYS(c10::DispatchKey::PrivateUse1);

c10::DeviceIndex device_to_fill(std::optional<at::Device> device, std::optional<bool> is_pinned)
{
    TORCH_CHECK(!is_pinned.value_or(false), "Only dense CPU tensors can be pinned");
    return device.value_or(at::Device(NPU)).index();
}

at::Tensor make_empty(at::IntArrayRef sizes, std::optional<at::ScalarType> type,
                      std::optional<at::Layout> /*layout*/, std::optional<at::Device> device,
                      std::optional<bool> is_pinned, std::optional<at::MemoryFormat> format)
{
    const OnDevice on_device(device_to_fill(device, is_pinned));
    return at::detail::empty_generic(sizes, &device_allocator(), NPU_KEYS,
                                     c10::dtype_or_default(type), format);
}

at::Tensor make_empty_strided(at::IntArrayRef sizes, at::IntArrayRef strides,
                              std::optional<at::ScalarType> type,
                              std::optional<at::Layout> /*layout*/,
                              std::optional<at::Device> device, std::optional<bool> is_pinned)
{
    const OnDevice on_device(device_to_fill(device, is_pinned));
    return at::detail::empty_strided_generic(sizes, strides, &device_allocator(), NPU_KEYS,
                                             c10::dtype_or_default(type));
}

// PyTorch keeps the strides by default. Real extensions rely on a contiguous result on the NPU.
at::Tensor make_empty_like(const at::Tensor &model, std::optional<at::ScalarType> type,
                           std::optional<at::Layout> layout, std::optional<at::Device> device,
                           std::optional<bool> is_pinned, std::optional<at::MemoryFormat> format)
{
    if (!format && device.value_or(model.device()).is_privateuseone())
        format = at::MemoryFormat::Contiguous;
    return at::native::empty_like(model, type, layout, device, is_pinned, format);
}

// With no strides, the tensor becomes contiguous. The storage grows first, because that may fail.
void reshape_in_place(const at::Tensor &tensor, at::IntArrayRef sizes, at::IntArrayRef strides)
{
    at::detail::check_size_nonnegative(sizes);
    const size_t offset = tensor.storage_offset();
    const size_t needed =
        strides.empty()
            ? at::detail::computeStorageNbytesContiguous(sizes, tensor.itemsize(), offset)
            : at::detail::computeStorageNbytes(sizes, strides, tensor.itemsize(), offset);
    if (c10::multiply_integers(sizes) != 0 && needed > tensor.storage().nbytes())
        resize_storage(tensor.storage(), needed);
    if (strides.empty())
        tensor.unsafeGetTensorImpl()->set_sizes_contiguous(sizes);
    else
        tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides);
}

const at::Tensor &resize(const at::Tensor &tensor, at::IntArrayRef sizes,
                         std::optional<at::MemoryFormat> format)
{
    if (tensor.sizes() != sizes)
        reshape_in_place(tensor, sizes, {});
    if (format)
        tensor.unsafeGetTensorImpl()->empty_tensor_restride(*format);
    return tensor;
}

at::Tensor &set_storage(at::Tensor &tensor, at::Storage storage, int64_t offset,
                        at::IntArrayRef sizes, at::IntArrayRef strides)
{
    at::native::checkSetStorage(tensor, std::move(storage), offset, sizes, strides, false);
    tensor.unsafeGetTensorImpl()->set_storage_offset(offset);
    reshape_in_place(tensor, sizes, strides);
    return tensor;
}

at::Tensor &set_nothing(at::Tensor &tensor)
{
    return tensor.set_(tensor.new_empty({ 0 }));
}

void record_tensor_stream(at::Tensor &tensor, at::Stream stream)
{
    TORCH_CHECK(stream.device_type() == NPU, "record_stream needs a stream of an NPU, but got ",
                stream);
    record_stream(tensor.storage().data(), stream);
}

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library)
{
    library.impl("empty.memory_format", make_empty);
    library.impl("empty_strided", make_empty_strided);
    library.impl("empty_like", make_empty_like);
    library.impl("resize_", resize);
    library.impl("set_", set_nothing);
    library.impl("set_.source_Storage_storage_offset", set_storage);
    library.impl("record_stream", record_tensor_stream);

    // These kernels of PyTorch's work for any device.
    library.impl("set_.source_Storage", at::native::set_);
    library.impl("set_.source_Tensor", at::native::set_tensor_);
    library.impl("is_set_to", at::native::is_set_to);
    library.impl("_reshape_alias", at::native::_reshape_alias);
    library.impl("as_strided", at::native::as_strided_tensorimpl);
    library.impl("unfold", at::native::unfold);
    library.impl("view", at::native::view);
    library.impl("view_as_complex", at::native::view_as_complex);
    library.impl("view_as_real", at::native::view_as_real);
}

} // namespace
} // namespace stand_in
