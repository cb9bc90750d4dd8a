// call.h: one call of an operator that falls back to the CPU.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/util/FunctionRef.h>

namespace stand_in
{

using Values = std::vector<c10::IValue>;

// A tensor of the device among the arguments. One that is passed twice is one operand.
struct Operand {
    at::Tensor tensor;
    bool is_read;
    bool is_written;
};

class Call
{
public:
    // Throws if the tensors are on different devices.
    Call(const c10::OperatorHandle &op, Values arguments);

    // The arguments for the CPU's kernel. `replacements` has a CPU tensor for each operand. Other
    // tensors are copied, because the program may change them as soon as the call returns.
    Values cpu_arguments(at::TensorList replacements) const;

    // The argument that a result is another name for, as in add_() or add(out=), or null.
    const c10::IValue *argument_returned_as(size_t result) const;

    const char *name() const { return op.schema().name().c_str(); }

    c10::OperatorHandle op;
    Values arguments;
    std::vector<Operand> operands;
    std::optional<c10::Device> device;
    std::optional<size_t> generator_argument;

private:
    void add_tensor(const at::Tensor &tensor, const c10::Argument &parameter);
    size_t find_operand(const at::Tensor &tensor) const;
};

// Both look inside lists, and pass over undefined tensors.
void for_each_tensor(const c10::IValue &value, c10::function_ref<void(const at::Tensor &)> visit);
c10::IValue map_tensors(const c10::IValue &value,
                        c10::function_ref<at::Tensor(const at::Tensor &)> map);

} // namespace stand_in
