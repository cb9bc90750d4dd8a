// footprint.h: tells the checker which bytes of its host views a task touches. The gaps of a view
// are left out, so two streams may write different columns of one matrix.
#pragma once

#include <ATen/core/Tensor.h>

namespace stand_in
{

// Returns false if all elements are certainly defined.
bool declare_read(const at::Tensor &view);
void declare_write(const at::Tensor &view);

// Both have the same sizes and type. Undefined bytes stay undefined.
void declare_copy(const at::Tensor &to, const at::Tensor &from);

// A cause says why an element is undefined, and is 0 for a defined one. The causes of a view are a
// tensor of int32 with its sizes. Get them before any write is declared, and set them after it is
// made.
at::Tensor get_causes(const at::Tensor &view);
void set_causes(const at::Tensor &view, const at::Tensor &causes);

} // namespace stand_in
