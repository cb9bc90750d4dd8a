// host_view.h: lets PyTorch's CPU operators work on device memory.
//
// Device memory is ordinary memory of the process. A host view is a CPU tensor with the same
// address and geometry as a tensor of the device. It owns nothing, and only tasks may use its data.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/core/InferenceMode.h>

namespace stand_in
{

// Within its scope, a call on CPU tensors goes straight to the CPU's kernel. Autograd, autocast and
// the modes of Python have seen the program's own call already.
class PlainCpu
{
    c10::InferenceMode inference;
    c10::impl::ForceDispatchKeyGuard keys{ c10::DispatchKeySet(c10::DispatchKey::BackendSelect),
                                           c10::default_excluded_set |
                                               c10::autograd_dispatch_keyset_with_ADInplaceOrView };
};

// An operator may resize the storage, which then moves to the heap.
c10::Storage cpu_storage(c10::DataPtr data, size_t size);
c10::Storage host_view(const c10::Storage &storage);

// A CPU tensor with the type and the geometry of `like`.
at::Tensor cpu_tensor(const at::Tensor &like, c10::Storage storage, int64_t offset);
at::Tensor host_view(const at::Tensor &tensor);

bool have_same_geometry(const at::Tensor &a, const at::Tensor &b);

} // namespace stand_in
