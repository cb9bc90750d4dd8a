#include "operators/job.h"

#include <ATen/CPUGeneratorImpl.h>

#include "device/generator.h"
#include "device/task.h"
#include "operators/effects.h"
#include "operators/host_view.h"

namespace stand_in
{
namespace
{

// The rehearsal has given a kernel's warnings to Python already.
struct Silence final : c10::WarningHandler {
    void process(const c10::Warning & /*warning*/) override {}
};

// Operands that share a storage share its view too, so that a kernel sees where they overlap.
std::vector<at::Tensor> host_views(const std::vector<Operand> &operands)
{
    std::vector<at::Tensor> views;
    for (const Operand &operand : operands) {
        const at::Tensor &tensor = operand.tensor;
        size_t first = 0;
        while (!operands[first].tensor.is_alias_of(tensor))
            first++;
        views.push_back(first == views.size()
                            ? host_view(tensor)
                            : cpu_tensor(tensor, views[first].storage(), tensor.storage_offset()));
    }
    return views;
}

void store(const at::Tensor &place, const at::Tensor &value)
{
    TORCH_CHECK(place.sizes() == value.sizes(), "it gave a result of the shape ", value.sizes(),
                ", but the tensor for that result has the shape ", place.sizes());
    place.copy_(value);
}

} // namespace

Job::Job(const Call &call) : op(call.op), generator_argument(call.generator_argument)
{
    const PlainCpu plain;
    const std::vector<at::Tensor> views = host_views(call.operands);
    arguments = call.cpu_arguments(views);
    for (size_t i = 0; i < views.size(); i++) {
        const Operand &operand = call.operands[i];
        operands.push_back({ views[i], operand.is_read, operand.is_written });
        places.push_back(operand.is_written ? host_view(operand.tensor) : at::Tensor());
    }
    if (!generator_argument)
        return;

    const c10::IValue &given = call.arguments[*generator_argument];
    const at::Generator generator =
        given.isGenerator() ? given.toGenerator() : default_generator(call.device->index());
    seed = draw_seed(generator);
    if (const auto capture = capture_of(current_stream(call.device->index()))) {
        const std::lock_guard lock(capture->mutex);
        capture->salt_sources.emplace_back([generator] { return draw_seed(generator); });
        salt = &capture->salt;
    }
}

Outcome Job::call_kernel() const
{
    Outcome outcome = { {}, arguments };
    if (generator_argument)
        outcome.results[*generator_argument] =
            at::detail::createCPUGenerator(seed + (salt ? *salt : 0));
    Silence silence;
    const c10::WarningUtils::WarningHandlerGuard guard(&silence);
    op.callBoxed(outcome.results);
    for (size_t i = 0; i < operands.size(); i++)
        outcome.operands.push_back(take_if_moved(i));
    return outcome;
}

// The view is then put back in its place, because a graph runs the job again.
at::Tensor Job::take_if_moved(size_t operand) const
{
    const at::Tensor &view = operands[operand].tensor;
    const at::Tensor &place = places[operand];
    if (!place.defined() ||
        (view.data_ptr() == place.data_ptr() && have_same_geometry(view, place)))
        return {};
    at::Tensor value = view.clone();
    view.set_(host_view(place));
    return value;
}

void Job::store_outcome(const Outcome &outcome, at::TensorList results) const
{
    for (size_t i = 0; i < operands.size(); i++)
        if (outcome.operands[i].defined())
            store(places[i], outcome.operands[i]);
    size_t count = 0;
    for (size_t i = 0; i < outcome.results.size(); i++)
        if (!op.schema().returns()[i].alias_info())
            for_each_tensor(outcome.results[i],
                            [&](const at::Tensor &value) { store(results.at(count++), value); });
}

void Job::run_into(at::TensorList results) const
{
    const PlainCpu plain;
    const PendingCauses pending = declare_effects(op, arguments, operands, results);
    store_outcome(call_kernel(), results);
    pending.apply();
}

Outcome Job::run() const
{
    const PlainCpu plain;
    declare_whole_operands(operands);
    return call_kernel();
}

} // namespace stand_in
