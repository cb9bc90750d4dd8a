// blocks.h: the memory of tensors. Each storage has a block, which is one allocation of the
// runtime.
//
// On the device, PyTorch caches the block of a dead tensor, and the next allocation on the block's
// own stream may get it again. Here no block is used twice, so that the checker knows its bounds
// and its unwritten bytes. Instead, that next allocation queues a task which frees the block. So a
// missing record_stream is a race with that task, exactly where the device may go wrong.
#pragma once

#include <c10/core/CachingDeviceAllocator.h>
#include <c10/util/FunctionRef.h>

#include "device/task.h"

namespace stand_in
{

c10::DataPtr allocate_on_device(size_t size);
c10::DataPtr allocate_pinned(size_t size);

// Delays the freeing of the block until this stream has done what it has been given by then.
// An address at which no block starts is ignored.
void record_stream(const void *memory, c10::Stream stream);

// Keeps the blocks of the current device for as long as a graph exists, even if their tensors die.
// A block that is allocated during a capture is always held in this way.
void hold_live_blocks(Capture &capture);

// Where the live block around an address is. Pinned memory gives the CPU.
std::optional<c10::Device> device_of_block(const void *address);

// Waits for all streams of the device, and frees its dead blocks.
void synchronize_device(c10::DeviceIndex device);

// Calls the function with the statistics of a device, under their lock.
void with_statistics(c10::DeviceIndex device,
                     c10::function_ref<void(c10::CachingDeviceAllocator::DeviceStats &)> function);

} // namespace stand_in
