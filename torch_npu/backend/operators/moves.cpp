#include "operators/moves.h"

#include <ATen/ops/arange.h>
#include <aicpu/native.h>

#include "operators/footprint.h"

namespace stand_in
{
namespace
{

// The addresses of a larger operand would take too much memory.
constexpr int64_t MAX_FOLLOWED_ELEMENTS = 1 << 24;

// In place of an address, for an element that is a constant.
constexpr int64_t NO_SOURCE = 0;

// The other tensors are indices and masks.
bool holds_data(const c10::Argument &parameter)
{
    static const std::unordered_set<std::string> names = {
        "other", "out", "self", "source", "src", "tensors", "value", "values",
    };
    return names.count(parameter.name()) != 0;
}

bool can_follow(const c10::Argument &parameter, const c10::IValue &value, const at::Tensor &output)
{
    bool is_plain =
        parameter.name() != "reduce" && !(parameter.name() == "accumulate" && value.toBool());
    if (holds_data(parameter))
        for_each_tensor(value, [&](const at::Tensor &view) {
            is_plain &= view.dtype() == output.dtype() && view.numel() <= MAX_FOLLOWED_ELEMENTS;
        });
    return is_plain;
}

at::Tensor addresses_of(const at::Tensor &view)
{
    at::Tensor addresses =
        view.new_full(view.sizes(), reinterpret_cast<int64_t>(view.data_ptr()), at::kLong);
    for (int64_t i = 0; i < view.dim(); i++)
        addresses.transpose(i, -1).add_(at::arange(view.size(i)),
                                        view.stride(i) * view.element_size());
    return addresses;
}

// Returns the source of each element of the output.
at::Tensor run_on_addresses(const c10::OperatorHandle &op, Values stack)
{
    std::unordered_map<const c10::TensorImpl *, at::Tensor> made;
    const auto addresses_once = [&](const at::Tensor &view) {
        at::Tensor &addresses = made[view.unsafeGetTensorImpl()];
        return addresses.defined() ? addresses : addresses = addresses_of(view);
    };
    for (size_t i = 0; i < stack.size(); i++)
        if (holds_data(op.schema().arguments()[i]))
            stack[i] = stack[i].isScalar() ? NO_SOURCE : map_tensors(stack[i], addresses_once);
    op.callBoxed(stack);
    return stack.at(0).toTensor().contiguous();
}

void declare_run(int64_t target, int64_t source, int64_t size)
{
    if (source == NO_SOURCE)
        aicpu_native_writes(reinterpret_cast<void *>(target), size);
    else if (source != target)
        aicpu_native_copies(reinterpret_cast<void *>(target), reinterpret_cast<void *>(source),
                            size);
}

void declare_runs(const at::Tensor &output, const int64_t *sources)
{
    const at::Tensor addresses = addresses_of(output);
    const int64_t *const targets = addresses.const_data_ptr<int64_t>();
    const int64_t count = output.numel();
    const int64_t element = output.element_size();
    for (int64_t first = 0, end = 0; first < count; first = end) {
        const int64_t source_step = sources[first] == NO_SOURCE ? 0 : element;
        end = first + 1;
        while (end < count && targets[end] == targets[end - 1] + element &&
               sources[end] == sources[end - 1] + source_step)
            end++;
        declare_run(targets[first], sources[first], (end - first) * element);
    }
}

} // namespace

bool only_moves(const std::string &name)
{
    static const std::unordered_set<std::string> names = {
        "_index_put_impl",
        "cat",
        "flip",
        "gather",
        "index",
        "index_copy",
        "index_fill",
        "index_select",
        "masked_fill",
        "put",
        "roll",
        "scatter",
        "take",
        "tril",
        "triu",
        "where",
    };
    return names.count(name) != 0;
}

bool declare_moves(const c10::OperatorHandle &op, const Values &arguments, const at::Tensor &output)
{
    const std::vector<c10::Argument> &parameters = op.schema().arguments();
    for (size_t i = 0; i < parameters.size(); i++)
        if (!can_follow(parameters[i], arguments[i], output))
            return false;
    at::Tensor sources;
    try {
        sources = run_on_addresses(op, arguments);
    } catch (const std::exception &) {
        return false;
    }
    if (sources.sizes() != output.sizes())
        return false;
    for (size_t i = 0; i < parameters.size(); i++)
        if (!holds_data(parameters[i]))
            for_each_tensor(arguments[i], [](const at::Tensor &view) { declare_read(view); });
    declare_runs(output, sources.const_data_ptr<int64_t>());
    return true;
}

} // namespace stand_in
