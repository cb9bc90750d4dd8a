#include "device/allocator.h"

#include <aicpu/native.h>

#include <cstring>

#include "device/blocks.h"
#include "device/graph.h"
#include "device/task.h"

namespace stand_in
{
namespace
{

using Statistics = c10::CachingDeviceAllocator::DeviceStats;

void reset(c10::DeviceIndex device, void (c10::CachingAllocator::Stat::*part)())
{
    with_statistics(device, [&](Statistics &all) {
        for (auto *each : { &all.allocation, &all.segment, &all.active, &all.allocated_bytes,
                            &all.reserved_bytes, &all.active_bytes, &all.requested_bytes })
            (each->front().*part)();
    });
}

void synchronize_started_devices()
{
    for (c10::DeviceIndex device = 0; device < device_count(); device++)
        if (has_started(device))
            synchronize_device(device);
}

struct DeviceAllocator final : c10::DeviceAllocator {
    c10::DataPtr allocate(size_t size) override { return allocate_on_device(size); }

    void copy_data(void *to, const void *from, size_t size) const override
    {
        launch("the copy of a storage", current_stream(-1), [=] {
            aicpu_native_copies(to, from, size);
            std::memcpy(to, from, size);
        });
    }

    bool initialized() override { return true; }

    // The first wait ends the replays of dropped graphs, and the second frees their blocks.
    void emptyCache(c10::MempoolId_t /*pool*/) override
    {
        synchronize_started_devices();
        destroy_dropped_graphs();
        synchronize_started_devices();
    }

    void recordStream(const c10::DataPtr &data, c10::Stream stream) override
    {
        record_stream(data.get(), stream);
    }

    Statistics getDeviceStats(c10::DeviceIndex device) override
    {
        Statistics copy;
        with_statistics(device, [&](const Statistics &all) { copy = all; });
        return copy;
    }

    void resetAccumulatedStats(c10::DeviceIndex device) override
    {
        reset(device, &c10::CachingAllocator::Stat::reset_accumulated);
    }

    void resetPeakStats(c10::DeviceIndex device) override
    {
        reset(device, &c10::CachingAllocator::Stat::reset_peak);
    }

    std::pair<size_t, size_t> getMemoryInfo(c10::DeviceIndex device) override
    {
        const OnDevice on_device(device);
        std::pair<size_t, size_t> free_and_total;
        check(aclrtGetMemInfo(ACL_HBM_MEM, &free_and_total.first, &free_and_total.second));
        return free_and_total;
    }
};

struct PinnedAllocator final : c10::Allocator {
    c10::DataPtr allocate(size_t size) override { return allocate_pinned(size); }

    void copy_data(void *to, const void *from, size_t size) const override
    {
        default_copy_data(to, from, size);
    }
};

} // namespace

c10::Allocator &device_allocator()
{
    return lasting<DeviceAllocator>();
}

c10::Allocator &pinned_allocator()
{
    return lasting<PinnedAllocator>();
}

void resize_storage(const c10::Storage &storage, size_t size)
{
    TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
    const OnDevice on_device(storage.device().index());
    c10::DataPtr data = allocate_on_device(size);
    if (const size_t kept = std::min(size, storage.nbytes())) {
        device_allocator().copy_data(data.get(), storage.data(), kept);
        record_stream(storage.data(), current_stream(-1));
    }
    storage.set_data_ptr_noswap(std::move(data));
    storage.set_nbytes(size);
}

} // namespace stand_in
