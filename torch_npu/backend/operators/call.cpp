#include "operators/call.h"

#include "device/runtime.h"
#include "operators/host_view.h"

namespace stand_in
{
namespace
{

bool is_tensor_list(const c10::IValue &value)
{
    return value.isTensorList() || value.isOptionalTensorList();
}

bool is_written(const c10::Argument &parameter)
{
    return parameter.alias_info() && parameter.alias_info()->isWrite();
}

// These overwrite their first argument without looking at it.
bool only_writes(const std::string &name)
{
    static const std::unordered_set<std::string> names = {
        "aten::bernoulli_", "aten::cauchy_", "aten::exponential_", "aten::fill_",
        "aten::geometric_", "aten::normal_", "aten::log_normal_",  "aten::random_",
        "aten::uniform_",   "aten::zero_",
    };
    return names.count(name) != 0;
}

// PyTorch lets single numbers and the indices of x[...] stay on the CPU.
bool may_be_on_cpu(const at::Tensor &tensor, const c10::Argument &parameter)
{
    return !is_written(parameter) &&
           (tensor.dim() == 0 || *parameter.type() == *c10::ListType::ofOptionalTensors());
}

// A Python number arrives as a tensor with a mark, which gives it less weight in type promotion.
at::Tensor private_copy(const at::Tensor &tensor)
{
    at::Tensor copy = host_view(tensor).clone();
    if (tensor.unsafeGetTensorImpl()->is_wrapped_number())
        copy.unsafeGetTensorImpl()->set_wrapped_number(true);
    return copy;
}

} // namespace

void for_each_tensor(const c10::IValue &value, c10::function_ref<void(const at::Tensor &)> visit)
{
    if (value.isTensor() && value.toTensor().defined())
        visit(value.toTensor());
    else if (is_tensor_list(value))
        for (const c10::IValue &element : value.toListRef())
            for_each_tensor(element, visit);
}

c10::IValue map_tensors(const c10::IValue &value,
                        c10::function_ref<at::Tensor(const at::Tensor &)> map)
{
    if (value.isTensor() && value.toTensor().defined())
        return map(value.toTensor());
    if (!is_tensor_list(value))
        return value;
    c10::impl::GenericList list(value.toList().elementType());
    for (const c10::IValue &element : value.toListRef())
        list.push_back(map_tensors(element, map));
    return list;
}

Call::Call(const c10::OperatorHandle &op, Values arguments)
    : op(op), arguments(std::move(arguments))
{
    const std::vector<c10::Argument> &parameters = op.schema().arguments();
    for (size_t i = 0; i < parameters.size(); i++) {
        const c10::IValue &value = this->arguments[i];
        for_each_tensor(value,
                        [&](const at::Tensor &tensor) { add_tensor(tensor, parameters[i]); });
        if (value.isDevice() && !device)
            device = c10::Device(NPU, resolve(value.toDevice().index()));
        if (parameters[i].name() == "generator")
            generator_argument = i;
    }
    TORCH_CHECK(device, name(), " was given an NPU generator, but no tensor on an NPU");
}

void Call::add_tensor(const at::Tensor &tensor, const c10::Argument &parameter)
{
    if (tensor.is_cpu() && may_be_on_cpu(tensor, parameter))
        return;
    TORCH_CHECK(tensor.is_privateuseone() && tensor.device() == device.value_or(tensor.device()),
                "Expected all tensors to be on the same device, but the argument '",
                parameter.name(), "' of ", name(), " is on ", tensor.device(),
                " and another is on ", device ? device->str() : "an NPU");
    device = tensor.device();
    const size_t index = find_operand(tensor);
    if (index == operands.size())
        operands.push_back({ tensor, false, false });
    operands[index].is_written |= is_written(parameter);
    operands[index].is_read |=
        !is_written(parameter) || !(parameter.is_out() || only_writes(op.schema().name()));
}

size_t Call::find_operand(const at::Tensor &tensor) const
{
    size_t index = 0;
    while (index < operands.size() && !operands[index].tensor.is_same(tensor))
        index++;
    return index;
}

Values Call::cpu_arguments(at::TensorList replacements) const
{
    Values values;
    values.reserve(arguments.size());
    for (const c10::IValue &value : arguments) {
        if (value.isDevice())
            values.emplace_back(c10::Device(c10::kCPU));
        else if (value.isGenerator())
            values.emplace_back();
        else
            values.push_back(map_tensors(value, [&](const at::Tensor &tensor) {
                return tensor.is_cpu() ? private_copy(tensor) : replacements[find_operand(tensor)];
            }));
    }
    return values;
}

const c10::IValue *Call::argument_returned_as(size_t result) const
{
    const c10::AliasInfo *const alias = op.schema().returns()[result].alias_info();
    const std::vector<c10::Argument> &parameters = op.schema().arguments();
    for (size_t i = 0; alias && i < parameters.size(); i++)
        if (parameters[i].alias_info() && *parameters[i].alias_info() == *alias)
            return &arguments[i];
    return nullptr;
}

} // namespace stand_in
