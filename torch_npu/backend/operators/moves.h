// moves.h: finds the exact accesses of an operator that only moves elements, such as x[index].
//
// The operator is run on tensors that hold the address of each element in place of its value. Each
// element of the result then tells where the real one comes from.
#pragma once

#include "operators/call.h"

namespace stand_in
{

// The name has no namespace, and no underscore at its end.
bool only_moves(const std::string &name);

// Returns false, and declares nothing, if this call does more than move, is too large, or fails.
bool declare_moves(const c10::OperatorHandle &op, const Values &arguments,
                   const at::Tensor &output);

} // namespace stand_in
