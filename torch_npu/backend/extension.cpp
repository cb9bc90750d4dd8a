// extension.cpp: the functions of libtorch_npu.so that extensions call.
#include <aicpu_torch_npu/formats.h>
#include <aicpu_torch_npu/op_command.h>
#include <aicpu_torch_npu/streams.h>

#include <ATen/ops/empty.h>

#include "device/blocks.h"

namespace c10_npu
{

NPUStream::NPUStream(c10::Stream stream) : wrapped(stream)
{
    TORCH_CHECK(stream.device_type() == stand_in::NPU, "expected a stream of an NPU, but got ",
                stream);
}

// An extension asks for the handle just before it launches, perhaps on a thread of its own.
aclrtStream NPUStream::stream(bool /*waits_for_queue*/) const
{
    stand_in::enter_context();
    return stand_in::handle_of(wrapped);
}

NPUStream getCurrentNPUStream(c10::DeviceIndex device)
{
    return NPUStream(stand_in::current_stream(device));
}

NPUStream getDefaultNPUStream(c10::DeviceIndex device)
{
    return NPUStream(stand_in::default_stream(device));
}

NPUStream getNPUStreamFromPool(c10::DeviceIndex device)
{
    return NPUStream(stand_in::pool_stream(device));
}

void setCurrentNPUStream(NPUStream stream)
{
    stand_in::set_stream(stream);
}

c10::DeviceIndex device_count()
{
    return stand_in::device_count();
}

c10::DeviceIndex current_device()
{
    stand_in::enter_context();
    return stand_in::current_device();
}

void set_device(c10::DeviceIndex device)
{
    stand_in::set_device(device);
    stand_in::enter_context();
}

void device_synchronize()
{
    stand_in::synchronize_device(-1);
}

} // namespace c10_npu

namespace at_npu::native
{

void OpCommand::RunOpApi(const std::string &name, const Handler &handler, bool waits)
{
    TORCH_CHECK(handler, "aicpu's torch_npu lacks the vendor's operator ", name,
                "; an OpCommand needs a function from SetCustomHandler");
    stand_in::enter_context();
    const int error = handler();
    const char *const reason = error ? aclGetRecentErrMsg() : nullptr;
    TORCH_CHECK(!error, name, " failed with the error ", error, reason ? ": " : "",
                reason ? reason : "");
    if (waits)
        stand_in::synchronize(stand_in::current_stream(-1));
}

int64_t get_npu_format(const at::Tensor &tensor)
{
    TORCH_CHECK(tensor.is_privateuseone(),
                "get_npu_format needs a tensor on an NPU, but got one on ", tensor.device());
    return ACL_FORMAT_ND;
}

at::Tensor empty_with_format(c10::IntArrayRef sizes, const c10::TensorOptions &options,
                             int64_t format, bool /*keeps_format*/)
{
    TORCH_CHECK_NOT_IMPLEMENTED(format == ACL_FORMAT_ND || format == ACL_FORMAT_NCHW,
                                "aicpu's torch_npu lacks the tensor format ", format,
                                "; it has only ND and NCHW");
    return at::empty(sizes, options);
}

} // namespace at_npu::native
