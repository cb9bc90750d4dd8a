// allocator.h: the allocators of device memory and of pinned memory.
#pragma once

#include <c10/core/Storage.h>

namespace stand_in
{

c10::Allocator &device_allocator();
c10::Allocator &pinned_allocator();

// Changes the storage in place, so that its views stay valid. The current stream copies the data.
void resize_storage(const c10::Storage &storage, size_t size);

} // namespace stand_in
