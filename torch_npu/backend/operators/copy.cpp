#include "operators/copy.h"

#include <ATen/MemoryOverlap.h>
#include <torch/library.h>

#include "device/blocks.h"
#include "device/task.h"
#include "operators/footprint.h"
#include "operators/host_view.h"

namespace stand_in
{
namespace
{

constexpr const char *COPY = "aten::copy_";

// A transposing copy has a run for each element, so it is followed only if something is undefined.
void copy_views(const at::Tensor &to, const at::Tensor &from)
{
    const PlainCpu plain;
    const bool may_be_undefined = declare_read(from);
    const bool converts = to.dtype() != from.dtype();
    const at::Tensor causes = may_be_undefined && converts ? get_causes(from) : at::Tensor();
    if (may_be_undefined && !converts)
        declare_copy(to, from);
    else
        declare_write(to);
    to.copy_(from);
    if (causes.defined())
        set_causes(to, causes);
}

// `from` is a CPU tensor, which is broadcast.
Work copying(const at::Tensor &to, const at::Tensor &from)
{
    const PlainCpu plain;
    return [to = host_view(to), from = from.expand(to.sizes())] { copy_views(to, from); };
}

Work copying_view(const at::Tensor &to, const at::Tensor &from)
{
    const PlainCpu plain;
    return copying(to, host_view(from));
}

at::Tensor snapshot_of(const at::Tensor &tensor)
{
    const PlainCpu plain;
    return host_view(tensor).clone();
}

// As on the device, a blocking copy waits for the whole stream.
void copy_with_host(const at::Tensor &to, const at::Tensor &from, bool non_blocking)
{
    const at::Tensor &on_host = to.is_cpu() ? to : from;
    const c10::Stream stream = current_stream((to.is_cpu() ? from : to).device().index());
    if (non_blocking && device_of_block(on_host.storage().data())) {
        record_stream(on_host.storage().data(), stream);
        launch(COPY, stream, copying_view(to, from));
    } else if (non_blocking && from.is_cpu() && !capture_of(stream)) {
        upload(COPY, to, snapshot_of(from));
    } else {
        launch_and_wait("a copy between the host and the device", stream, copying_view(to, from));
    }
}

// The streams of two devices cannot wait for each other, so the host waits for both.
void copy_between_devices(const at::Tensor &to, const at::Tensor &from)
{
    synchronize(current_stream(to.device().index()));
    launch_and_wait("a copy between two devices", current_stream(from.device().index()),
                    copying_view(to, from));
}

at::Tensor &copy(at::Tensor &to, const at::Tensor &from, bool non_blocking)
{
    if (from._is_zerotensor())
        return to.zero_();
    for (const at::Tensor &tensor : { to, from })
        TORCH_CHECK_NOT_IMPLEMENTED(tensor.is_cpu() || tensor.is_privateuseone(),
                                    "aicpu's torch_npu lacks copies between an NPU and ",
                                    tensor.device());
    at::assert_no_internal_overlap(to);
    at::assert_no_partial_overlap(to, from);
    if (to.is_same(from) || (to.numel() == 0 && to.sizes() == from.sizes()))
        return to;

    if (to.is_cpu() && to.dtype() != from.dtype())
        copy_with_host(to, from.to(to.scalar_type()), non_blocking);
    else if (to.is_cpu() || from.is_cpu())
        copy_with_host(to, from, non_blocking);
    else if (to.device() != from.device())
        copy_between_devices(to, from);
    else
        launch(COPY, current_stream(to.device().index()), copying_view(to, from));
    return to;
}

at::Scalar local_scalar(const at::Tensor &tensor)
{
    return tensor.cpu().item();
}

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library)
{
    library.impl("copy_", copy);
    library.impl("_local_scalar_dense", local_scalar);
}

} // namespace

void upload(const char *name, const at::Tensor &to, const at::Tensor &from)
{
    launch(name, current_stream(to.device().index()), copying(to, from));
}

} // namespace stand_in
