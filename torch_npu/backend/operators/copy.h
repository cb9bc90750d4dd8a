// copy.h: copies to, from and within the devices. The host never touches device memory itself.
#pragma once

#include <ATen/core/Tensor.h>

namespace stand_in
{

// Queues a copy from a CPU tensor that nothing else uses. The name is the task's.
void upload(const char *name, const at::Tensor &to, const at::Tensor &from);

} // namespace stand_in
