// The RMSNorm of ../rmsnorm as the PyTorch operator torch.ops.ragged.rms_norm.
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/core/DeviceGuard.h>
#include <c10/core/Event.h>
#include <torch/library.h>

#include <map>

#include "launches.h"
#include "torch_npu/csrc/core/npu/NPUStream.h"

static void check_operand(const char *name, const at::Tensor &tensor, at::ScalarType type,
                          at::Device device)
{
    TORCH_CHECK(tensor.device() == device, name, " must be on ", device);
    TORCH_CHECK(tensor.scalar_type() == type, name, " must have the type ", type);
    TORCH_CHECK(tensor.dim() == 1 && tensor.is_contiguous(), name, " must be a contiguous vector");
}

static c10_npu::NPUStream planner_stream(c10::DeviceIndex device)
{
    thread_local std::map<c10::DeviceIndex, c10_npu::NPUStream> streams;
    if (!streams.contains(device))
        streams.emplace(device, c10_npu::getNPUStreamFromPool(device));
    return streams.at(device);
}

static void wait_stream(c10::Stream waiter, c10::Stream other)
{
    c10::Event event(other.device_type());
    event.record(other);
    event.block(waiter);
}

// Row r has the values from offsets[r] up to offsets[r + 1]. The offsets stay on the device, so the
// caller must make sure that they ascend, and that no row is longer than the weights.
static at::Tensor rms_norm(const at::Tensor &values, const at::Tensor &offsets,
                           const at::Tensor &weights)
{
    const at::Device device = values.device();
    check_operand("values", values, at::kHalf, device);
    check_operand("offsets", offsets, at::kInt, device);
    check_operand("weights", weights, at::kHalf, device);
    TORCH_CHECK(offsets.numel() > 0, "offsets must have one element more than there are rows");
    TORCH_CHECK(weights.numel() == longest_row, "weights must have ", longest_row, " elements");

    const c10::DeviceGuard guard(device);
    const at::Tensor result = at::empty(values.sizes(), values.options());
    const at::Tensor first_rows = at::empty({ cores + 1 }, offsets.options());

    // An AI CPU kernel must not share a stream with AI Core kernels. The current stream waits for
    // the planner before any tensor can die, so no record_stream is needed.
    const c10_npu::NPUStream current = c10_npu::getCurrentNPUStream();
    const c10_npu::NPUStream planner = planner_stream(device.index());
    wait_stream(planner, current);
    launch_plan_rows(planner.stream(), { static_cast<uint32_t *>(offsets.data_ptr()),
                                         static_cast<uint32_t>(offsets.numel() - 1),
                                         static_cast<uint32_t *>(first_rows.data_ptr()) });
    wait_stream(current, planner);
    launch_rms_norm(current.stream(), result.data_ptr(), values.data_ptr(), weights.data_ptr(),
                    offsets.data_ptr(), first_rows.data_ptr());
    return result;
}

TORCH_LIBRARY(ragged, library)
{
    library.def("rms_norm(Tensor values, Tensor offsets, Tensor weights) -> Tensor");
}

TORCH_LIBRARY_IMPL(ragged, PrivateUse1, library)
{
    library.impl("rms_norm", rms_norm);
}
