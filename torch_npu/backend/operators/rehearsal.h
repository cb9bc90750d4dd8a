// rehearsal.h: learns the shapes of a call's results before its data exist.
//
// The CPU's kernel is run at once, on made-up operands with the real ones' geometry. That gives
// exactly the shapes, strides and types that the queued call will produce. PyTorch's Meta kernels
// would be cheaper for large tensors, but many are written in Python, and some differ from the CPU.
#pragma once

#include "operators/call.h"

namespace stand_in
{

// CPU tensors that show what a call has done.
struct Outcome {
    std::vector<at::Tensor> operands; // in the order of the call's; it may have resized some
    Values results;
};

// Returns nothing if the shapes depend on the data, or if the kernel refuses the call.
std::optional<Outcome> rehearse(const Call &call);

// Whether the call is large, and only writes operands that seem to have their final shape. Then a
// rehearsal would double its cost, and could only find a mistake a little earlier.
bool needs_no_rehearsal(const Call &call);

} // namespace stand_in
