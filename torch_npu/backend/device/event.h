// event.h: an event of the runtime, with the device that it belongs to.
#pragma once

#include "device/runtime.h"

namespace stand_in
{

// A wait is for the latest record at the time of the call.
class Event
{
public:
    explicit Event(c10::DeviceIndex device);
    Event(const Event &) = delete;
    Event &operator=(const Event &) = delete;
    ~Event();

    void record(c10::Stream stream);
    void block(c10::Stream stream) const;
    void synchronize() const;
    bool is_complete() const;
    double milliseconds_until(const Event &end) const;

private:
    c10::DeviceIndex device;
    aclrtEvent handle = nullptr;
};

// Holds the later tasks of `waiter` until the present tasks of `awaited` have ended.
void wait_stream(c10::Stream waiter, c10::Stream awaited);

} // namespace stand_in
