// footprint.h: tells the checker which bytes of its host views a task touches. The gaps of a view
// are left out, so two streams may write different columns of one matrix.
#pragma once

#include <ATen/core/Tensor.h>

namespace stand_in
{

// Returns false if all elements are certainly defined.
bool declare_read(const at::Tensor &view);
void declare_write(const at::Tensor &view);

// Both have the same sizes. If they have the same type, undefined bytes stay undefined.
void declare_copy(const at::Tensor &to, const at::Tensor &from);

} // namespace stand_in
