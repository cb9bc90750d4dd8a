// effects.h: tells the checker what a CPU kernel is about to do to its host views.
//
// By default it reads and writes its operands whole, and its results are defined. That can hide an
// unwritten input, and can show a race between elements that an index never picks. So the most
// common operators are followed element by element.
#pragma once

#include "operators/call.h"

namespace stand_in
{

// The causes of a result, which can be set only when the kernel has written it.
struct PendingCauses {
    at::Tensor output;
    at::Tensor causes; // undefined if there are none

    void apply() const;
};

// `results` are the outputs that are not among the operands.
PendingCauses declare_effects(const c10::OperatorHandle &op, const Values &arguments,
                              const std::vector<Operand> &operands, at::TensorList results);

void declare_whole_operands(const std::vector<Operand> &operands);

} // namespace stand_in
