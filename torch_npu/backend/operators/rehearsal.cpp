#include "operators/rehearsal.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>

#include <algorithm>
#include <cstdlib>

#include "operators/host_view.h"

namespace stand_in
{
namespace
{

constexpr int64_t LARGE_ELEMENT_COUNT = 1 << 16;

bool is_indexing_with_mask(const Call &call)
{
    bool has_mask = false;
    if (call.op.schema().name() == "aten::index")
        for_each_tensor(call.arguments[1], [&](const at::Tensor &index) {
            has_mask |= index.scalar_type() == at::kBool || index.scalar_type() == at::kByte;
        });
    return has_mask;
}

// With its argument output_size, this needs no wait on the device either.
bool is_told_its_size(const Call &call)
{
    return call.op.schema().name() == "aten::repeat_interleave" && call.arguments[1].isInt();
}

bool depends_on_data(const Call &call)
{
    const auto is_tensors = [](const c10::Argument &result) {
        return *result.type() == *c10::TensorType::get() ||
               *result.type() == *c10::ListType::ofTensors();
    };
    const std::vector<c10::Argument> &results = call.op.schema().returns();
    return call.op.hasTag(at::Tag::dynamic_output_shape) ||
           !std::all_of(results.begin(), results.end(), is_tensors) || is_indexing_with_mask(call);
}

// calloc() gives a large block without touching its pages.
at::Tensor made_up(const at::Tensor &like, bool has_ones)
{
    const size_t size =
        at::detail::computeStorageNbytes(like.sizes(), like.strides(), like.itemsize());
    void *const zeros = std::calloc(1, size + 1);
    TORCH_CHECK_WITH(OutOfMemoryError, zeros, "the host has no memory left");
    at::Tensor tensor =
        cpu_tensor(like, cpu_storage({ zeros, zeros, std::free, c10::kCPU }, size), 0);
    if (has_ones)
        tensor.fill_(1);
    return tensor;
}

Outcome rehearse_with(const Call &call, bool has_ones)
{
    Outcome outcome;
    for (const Operand &operand : call.operands)
        outcome.operands.push_back(made_up(operand.tensor, has_ones));
    outcome.results = call.cpu_arguments(outcome.operands);
    if (call.generator_argument)
        outcome.results[*call.generator_argument] = at::detail::createCPUGenerator();
    call.op.callBoxed(outcome.results);
    return outcome;
}

// The kernel must then see that operand as it was, so the host cannot reshape it in advance.
bool reshapes_an_input(const Call &call, const Outcome &outcome)
{
    for (size_t i = 0; i < call.operands.size(); i++)
        if (call.operands[i].is_read &&
            call.operands[i].tensor.sizes() != outcome.operands[i].sizes())
            return true;
    return false;
}

} // namespace

// Zeros are valid as indices, and ones as divisors and probabilities.
std::optional<Outcome> rehearse(const Call &call)
{
    const PlainCpu plain;
    if (is_told_its_size(call))
        return Outcome{ {},
                        { at::Tensor(
                            at::detail::empty_cpu({ call.arguments[1].toInt() },
                                                  call.operands[0].tensor.scalar_type())) } };
    if (depends_on_data(call))
        return std::nullopt;
    for (const bool has_ones : { false, true }) {
        try {
            Outcome outcome = rehearse_with(call, has_ones);
            return reshapes_an_input(call, outcome) ? std::nullopt
                                                    : std::optional(std::move(outcome));
        } catch (const std::exception &) {
            continue;
        }
    }
    return std::nullopt;
}

// An operator's own code passes an empty tensor, or a single number, as an output to be resized.
bool needs_no_rehearsal(const Call &call)
{
    int64_t elements = 0;
    for (const Operand &operand : call.operands) {
        if (operand.is_written && operand.tensor.numel() <= 1)
            return false;
        elements += operand.tensor.numel();
    }
    for (size_t i = 0; i < call.op.schema().returns().size(); i++)
        if (!call.argument_returned_as(i))
            return false;
    return elements >= LARGE_ELEMENT_COUNT && !depends_on_data(call);
}

} // namespace stand_in
