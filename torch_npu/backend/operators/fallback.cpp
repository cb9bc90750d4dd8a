// fallback.cpp: runs each of PyTorch's own operators with its CPU kernel, as a task of the stream.
//
// The call returns at once if the shapes of its results can be known in advance. Otherwise the host
// waits for the stream, as it does on the device.
#include <ATen/ops/empty_strided.h>
#include <torch/library.h>

#include "device/task.h"
#include "operators/copy.h"
#include "operators/host_view.h"
#include "operators/job.h"

namespace stand_in
{
namespace
{

// The CPU kernel of an extension's operator is not a kernel for the NPU, and must not pass as one.
void need_cpu_kernel(const c10::OperatorHandle &op)
{
    TORCH_CHECK_NOT_IMPLEMENTED(op.schema().name().rfind("aten::", 0) == 0, op.operator_name(),
                                " has no kernel for the NPU; register one for PrivateUse1");
    TORCH_CHECK_NOT_IMPLEMENTED(op.hasComputedKernelForDispatchKey(c10::DispatchKey::CPU),
                                "aicpu's torch_npu lacks ", op.operator_name(),
                                ", because PyTorch has no CPU kernel for it");
}

void give_shape(const at::Tensor &tensor, const at::Tensor &model)
{
    if (tensor.sizes() == model.sizes())
        return;
    tensor.resize_(model.sizes());
    if (model.is_non_overlapping_and_dense())
        tensor.unsafeGetTensorImpl()->set_sizes_and_strides(model.sizes(), model.strides());
}

at::Tensor allocate_like(const Call &call, const at::Tensor &model)
{
    TORCH_CHECK_NOT_IMPLEMENTED(model.layout() == at::kStrided && !model.is_quantized() &&
                                    !model.is_nested(),
                                "aicpu's torch_npu lacks ", call.op.operator_name(),
                                ", because it has no sparse, nested or quantized tensors");
    const at::TensorOptions options = at::TensorOptions(model.dtype()).device(*call.device);
    return model.is_non_overlapping_and_dense()
               ? at::empty_strided(model.sizes(), model.strides(), options)
               : at::empty(model.sizes(), options);
}

using Filler = c10::function_ref<void(const at::Tensor &tensor, const at::Tensor &model)>;

// Gives the device's tensors the shapes of the outcome, and returns the call's results.
Values adopt(const Call &call, const Outcome &outcome, Filler fill_result)
{
    for (size_t i = 0; i < outcome.operands.size(); i++)
        if (call.operands[i].is_written && outcome.operands[i].defined())
            give_shape(call.operands[i].tensor, outcome.operands[i]);

    Values results;
    for (size_t i = 0; i < call.op.schema().returns().size(); i++) {
        if (const c10::IValue *const argument = call.argument_returned_as(i)) {
            results.push_back(*argument);
            continue;
        }
        results.push_back(map_tensors(outcome.results[i], [&](const at::Tensor &model) {
            at::Tensor tensor = allocate_like(call, model);
            fill_result(tensor, model);
            return tensor;
        }));
    }
    return results;
}

Values run_later(const Call &call, const Outcome &foreseen)
{
    std::vector<at::Tensor> views;
    Values results = adopt(call, foreseen, [&](const at::Tensor &tensor, const at::Tensor &) {
        views.push_back(host_view(tensor));
    });
    launch(call.name(), current_stream(call.device->index()),
           [job = Job(call), views = std::move(views)] { job.run_into(views); });
    return results;
}

Values run_now(const Call &call)
{
    const auto outcome = std::make_shared<Outcome>();
    launch_and_wait(call.name(), current_stream(call.device->index()),
                    [job = Job(call), outcome] { *outcome = job.run(); });
    const auto fill = [&](const at::Tensor &tensor, const at::Tensor &value) {
        upload(call.name(), tensor, value);
    };
    Values results = adopt(call, *outcome, fill);
    for (size_t i = 0; i < call.operands.size(); i++)
        if (outcome->operands[i].defined())
            fill(call.operands[i].tensor, outcome->operands[i]);
    return results;
}

// A call that fails its rehearsal is run on the real data, so any error is a true one.
void fall_back(const c10::OperatorHandle &op, torch::jit::Stack *stack)
{
    need_cpu_kernel(op);
    const Call call(op, torch::jit::pop(*stack, op.schema().arguments().size()));
    const std::optional<Outcome> foreseen = needs_no_rehearsal(call) ? Outcome() : rehearse(call);
    for (c10::IValue &result : foreseen ? run_later(call, *foreseen) : run_now(call))
        stack->push_back(std::move(result));
}

TORCH_LIBRARY_IMPL(_, PrivateUse1, library)
{
    library.fallback(torch::CppFunction::makeFromBoxedFunction<fall_back>());
}

// This is the one operator that takes a number from any device.
void fill_with_tensor(const c10::OperatorHandle &op, torch::jit::Stack *stack)
{
    const at::Tensor target = torch::jit::peek(*stack, 0, 2).toTensor();
    c10::IValue &value = stack->back();
    if (value.toTensor().is_privateuseone() && value.toTensor().device() != target.device())
        value = value.toTensor().cpu();
    if (target.is_cpu())
        op.callBoxed(stack);
    else
        fall_back(op, stack);
}

// The types that the vendor's autocast chooses are not known.
void refuse_autocast(const c10::OperatorHandle &op, torch::jit::Stack * /*stack*/)
{
    TORCH_CHECK_NOT_IMPLEMENTED(false, "aicpu's torch_npu lacks autocast, which is on for ",
                                op.operator_name(), "; convert the tensors explicitly");
}

TORCH_LIBRARY_IMPL(_, AutocastPrivateUse1, library)
{
    library.fallback(torch::CppFunction::makeFromBoxedFunction<refuse_autocast>());
}

// For other devices, PyTorch builds these from smaller operators, which round differently, or from
// one that the backend is to supply.
TORCH_LIBRARY_IMPL(aten, PrivateUse1, library)
{
    for (const char *name : { "convolution", "convolution_backward", "native_group_norm",
                              "native_layer_norm", "addr", "addr.out", "mode.values" })
        library.impl(name, torch::CppFunction::makeFromBoxedFunction<fall_back>());
    library.impl("fill_.Tensor", torch::CppFunction::makeFromBoxedFunction<fill_with_tensor>());
}

} // namespace
} // namespace stand_in
