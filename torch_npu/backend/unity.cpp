// unity.cpp: the whole backend as one translation unit. PyTorch's headers take far longer to
// compile than any of these files, so this reads them only once.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "bindings.cpp"
#include "device/allocator.cpp"
#include "device/blocks.cpp"
#include "device/event.cpp"
#include "device/generator.cpp"
#include "device/graph.cpp"
#include "device/guard.cpp"
#include "device/hooks.cpp"
#include "device/runtime.cpp"
#include "device/task.cpp"
#include "extension.cpp"
#include "operators/call.cpp"
#include "operators/copy.cpp"
#include "operators/fallback.cpp"
#include "operators/footprint.cpp"
#include "operators/host_view.cpp"
#include "operators/job.cpp"
#include "operators/rehearsal.cpp"
#include "operators/tensors.cpp"
// NOLINTEND(bugprone-suspicious-include)
