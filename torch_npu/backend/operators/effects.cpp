#include "operators/effects.h"

#include <ATen/ExpandUtils.h>
#include <aicpu/reports.h>

#include "operators/footprint.h"
#include "operators/moves.h"

namespace stand_in
{
namespace
{

// The value of a defined input that decides a result alone, as 0 does for a product.
enum class Absorbing {
    NOTHING,
    ZERO,
    TRUTH
};

// These compute each element from the same element of their inputs, or one number from all of them.
// Operators that may bound a value, such as clamp and relu, are left out on purpose.
std::optional<Absorbing> arithmetic_rule(const std::string &name)
{
    static const auto rules = [] {
        std::unordered_map<std::string, Absorbing> table;
        for (const char *each :
             { "abs", "add",         "amax",  "amin",    "bitwise_not", "cos", "div",
               "eq",  "exp",         "ge",    "gelu",    "gt",          "le",  "linalg_vector_norm",
               "log", "logical_not", "lt",    "max",     "mean",        "min", "ne",
               "neg", "reciprocal",  "rsqrt", "sigmoid", "silu",        "sin", "sqrt",
               "sub", "sum",         "tanh" })
            table[each] = Absorbing::NOTHING;
        for (const char *each : { "all", "logical_and", "mul" })
            table[each] = Absorbing::ZERO;
        for (const char *each : { "any", "logical_or" })
            table[each] = Absorbing::TRUTH;
        return table;
    }();
    const auto rule = rules.find(name);
    return rule == rules.end() ? std::nullopt : std::optional(rule->second);
}

// Without the namespace, and the mark of an operator that works in place. On integers, a bitwise
// operator may decide some bits and not others.
std::string plain_name(const c10::OperatorHandle &op, const at::Tensor &output)
{
    std::string name = op.schema().name().substr(std::strlen("aten::"));
    if (name.back() == '_')
        name.pop_back();
    if (output.scalar_type() == at::kBool && (name == "bitwise_and" || name == "bitwise_or"))
        name.replace(0, std::strlen("bitwise"), "logical");
    return name;
}

std::vector<at::Tensor> outputs_of(const std::vector<Operand> &operands, at::TensorList results)
{
    std::vector<at::Tensor> outputs = results.vec();
    for (const Operand &operand : operands)
        if (operand.is_written)
            outputs.push_back(operand.tensor);
    return outputs;
}

// Returns false if all their elements are certainly defined.
bool declare_reads(const std::vector<Operand> &operands)
{
    bool may_be_undefined = false;
    for (const Operand &operand : operands)
        may_be_undefined |= operand.is_read && declare_read(operand.tensor);
    return may_be_undefined;
}

// With the numbers that were passed on the CPU.
std::vector<at::Tensor> inputs_of(const c10::OperatorHandle &op, const Values &arguments)
{
    std::vector<at::Tensor> inputs;
    for (size_t i = 0; i < arguments.size(); i++)
        if (!op.schema().arguments()[i].is_out())
            for_each_tensor(arguments[i], [&](const at::Tensor &view) { inputs.push_back(view); });
    return inputs;
}

// An input that cannot be broadcast to the output is reduced along some dimensions, and is left
// out.
at::Tensor causes_for(const at::Tensor &output, at::TensorList inputs, Absorbing absorbing)
{
    const bool is_one_number = output.numel() == 1;
    const auto spread = [&](const at::Tensor &each) { return is_one_number ? each.max() : each; };
    at::Tensor result = output.new_zeros({}, at::kInt);
    at::Tensor is_decided = output.new_zeros({}, at::kBool);
    for (const at::Tensor &input : inputs) {
        if (!is_one_number && !at::is_expandable_to(input.sizes(), output.sizes()))
            continue;
        const at::Tensor causes = get_causes(input);
        result = result.maximum(spread(causes));
        if (absorbing == Absorbing::NOTHING)
            continue;
        const at::Tensor absorbs = absorbing == Absorbing::ZERO ? input.eq(0) : input.ne(0);
        is_decided = is_decided.logical_or(spread(absorbs.logical_and(causes.eq(0))));
    }
    return result.mul(is_decided.logical_not());
}

} // namespace

void PendingCauses::apply() const
{
    if (causes.defined())
        set_causes(output, causes);
}

PendingCauses declare_effects(const c10::OperatorHandle &op, const Values &arguments,
                              const std::vector<Operand> &operands, at::TensorList results)
{
    if (!aicpu_is_checking())
        return {};
    const std::vector<at::Tensor> outputs = outputs_of(operands, results);
    const std::string name = outputs.size() == 1 ? plain_name(op, outputs[0]) : "";
    if (only_moves(name) && declare_moves(op, arguments, outputs[0]))
        return {};

    PendingCauses pending;
    const std::optional<Absorbing> rule = arithmetic_rule(name);
    if (declare_reads(operands) && rule)
        pending = { outputs[0], causes_for(outputs[0], inputs_of(op, arguments), *rule) };
    std::for_each(outputs.begin(), outputs.end(), declare_write);
    return pending;
}

void declare_whole_operands(const std::vector<Operand> &operands)
{
    declare_reads(operands);
    for (const at::Tensor &output : outputs_of(operands, {}))
        declare_write(output);
}

} // namespace stand_in
