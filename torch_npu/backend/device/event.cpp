#include "device/event.h"

#include <mutex>
#include <unordered_set>

namespace stand_in
{
namespace
{

// Those that are still alive at exit are destroyed then.
struct LiveEvents {
    std::mutex mutex;
    std::unordered_set<aclrtEvent> handles;

    LiveEvents()
    {
        on_exit([] {
            LiveEvents &live = lasting<LiveEvents>();
            const std::lock_guard lock(live.mutex);
            for (aclrtEvent handle : std::exchange(live.handles, {}))
                aclrtDestroyEvent(handle);
        });
    }
};

} // namespace

Event::Event(c10::DeviceIndex device) : device(device)
{
    const OnDevice on_device(device);
    check(aclrtCreateEventExWithFlag(&handle, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE));
    LiveEvents &live = lasting<LiveEvents>();
    const std::lock_guard lock(live.mutex);
    live.handles.insert(handle);
}

Event::~Event()
{
    LiveEvents &live = lasting<LiveEvents>();
    const std::lock_guard lock(live.mutex);
    if (live.handles.erase(handle))
        aclrtDestroyEvent(handle);
}

void Event::record(c10::Stream stream)
{
    const OnDevice on_device(stream.device_index());
    check(aclrtRecordEvent(handle, handle_of(stream)));
}

// A stream of the runtime cannot wait for another device's event, so there the host does.
void Event::block(c10::Stream stream) const
{
    if (stream.device_index() != device)
        return synchronize();
    const OnDevice on_device(device);
    check(aclrtStreamWaitEvent(handle_of(stream), handle));
}

void Event::synchronize() const
{
    const OnDevice on_device(device);
    check(aclrtSynchronizeEvent(handle));
}

bool Event::is_complete() const
{
    const OnDevice on_device(device);
    aclrtEventRecordedStatus status{};
    check(aclrtQueryEventStatus(handle, &status));
    return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
}

double Event::milliseconds_until(const Event &end) const
{
    const OnDevice on_device(device);
    float milliseconds = 0;
    check(aclrtEventElapsedTime(&milliseconds, handle, end.handle));
    return milliseconds;
}

void wait_stream(c10::Stream waiter, c10::Stream awaited)
{
    Event event(awaited.device_index());
    event.record(awaited);
    event.block(waiter);
}

} // namespace stand_in
