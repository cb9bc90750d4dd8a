// runtime.h: devices and streams, as libaicpu gives them.
//
// Nothing here makes a context before the first real use of a device. So a program may import the
// package, count the devices and set seeds, and still fork or load a checked extension afterwards.
#pragma once

#include <acl/acl.h>
#include <c10/core/Stream.h>

namespace stand_in
{

constexpr c10::DeviceType NPU = c10::DeviceType::PrivateUse1;

// Throws the runtime's own message if a call has failed.
void check(aclError error);

c10::DeviceIndex device_count();
c10::DeviceIndex current_device();
void set_device(c10::DeviceIndex device);

// Checks a device's index, and replaces -1 with the current one.
c10::DeviceIndex resolve(int64_t device);

bool has_started(c10::DeviceIndex device);

// Gives this thread the context of its current device, so that it can make acl calls.
void enter_context();

// Makes a device current, with its context, until the end of the scope.
class OnDevice
{
public:
    explicit OnDevice(c10::DeviceIndex device);
    OnDevice(const OnDevice &) = delete;
    OnDevice &operator=(const OnDevice &) = delete;
    ~OnDevice();

private:
    c10::DeviceIndex previous;
};

c10::Stream default_stream(c10::DeviceIndex device);
c10::Stream current_stream(c10::DeviceIndex device);
void set_stream(c10::Stream stream);

// Like PyTorch's other backends, this hands out the streams of a fixed pool in turn.
c10::Stream pool_stream(c10::DeviceIndex device);

// The allocator's own stream, on which it frees what several streams have used.
c10::Stream allocator_stream(c10::DeviceIndex device);

aclrtStream handle_of(c10::Stream stream);
void synchronize(c10::Stream stream);

// Waits for pending work, but only for a while, because a kernel may hang. Returns whether it
// ended.
bool drain();

// Adds a step to the clean-up at exit, which runs once all work has ended.
void on_exit(void (*step)());

// For state that must outlive static destructors, because tensors may die later still.
template <typename State>
State &lasting()
{
    static auto *const state = new State;
    return *state;
}

} // namespace stand_in
