#include "device/runtime.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace stand_in
{
namespace
{

constexpr size_t MAX_DEVICES = 64;
constexpr int32_t EXIT_PATIENCE_MS = 10'000;

// A stream's id is its place in its device's array. The default stream has 0, and the pool follows.
constexpr c10::StreamId POOL_SIZE = 32;
constexpr c10::StreamId ALLOCATOR_STREAM = POOL_SIZE + 1;

// The handles are made under the runtime's mutex. Each is stored once, and read without the mutex.
struct Device {
    std::atomic<aclrtContext> context{};
    std::array<std::atomic<aclrtStream>, ALLOCATOR_STREAM + 1> streams{};
    std::atomic<uint32_t> streams_handed_out{};
};

struct Runtime {
    std::mutex mutex;
    std::array<Device, MAX_DEVICES> devices;
    std::vector<void (*)()> exit_steps;
    std::atomic<pid_t> process{}; // that started the first device
};

thread_local c10::DeviceIndex thread_device = 0;
thread_local std::array<c10::StreamId, MAX_DEVICES> thread_streams{};

Device &state_of(c10::DeviceIndex device)
{
    return lasting<Runtime>().devices.at(device);
}

// Python's own exit handlers run while tensors are still alive, so this is one of C's. It leaves
// nothing that the checker would list as a leak.
void clean_up()
{
    if (!drain())
        return;
    for (const auto step : lasting<Runtime>().exit_steps)
        step();
    for (const Device &device : lasting<Runtime>().devices) {
        if (!device.context || aclrtSetCurrentContext(device.context) != ACL_SUCCESS)
            continue;
        for (aclrtStream stream : device.streams)
            if (stream)
                aclrtDestroyStream(stream);
    }
}

aclrtContext context_of(c10::DeviceIndex index)
{
    Device &device = state_of(index);
    if (device.context)
        return device.context;
    Runtime &runtime = lasting<Runtime>();
    const std::lock_guard lock(runtime.mutex);
    aclrtContext context = nullptr;
    check(aclrtSetDevice(index));
    check(aclrtGetCurrentContext(&context));
    if (!runtime.process.exchange(getpid()))
        std::atexit(clean_up);
    return device.context = context;
}

c10::Stream stream_of(c10::DeviceIndex device, c10::StreamId id)
{
    return c10::Stream(c10::Stream::UNSAFE, c10::Device(NPU, device), id);
}

} // namespace

void check(aclError error)
{
    if (error == ACL_SUCCESS)
        return;
    const char *const message = aclGetRecentErrMsg();
    TORCH_CHECK(false, "NPU error ", error, ": ", message ? message : "aicpu gives no reason");
}

c10::DeviceIndex device_count()
{
    static const uint32_t count = [] {
        uint32_t found = 0;
        check(aclrtGetDeviceCount(&found));
        return found;
    }();
    return static_cast<c10::DeviceIndex>(count);
}

c10::DeviceIndex current_device()
{
    return thread_device;
}

c10::DeviceIndex resolve(int64_t device)
{
    TORCH_CHECK(device >= -1 && device < device_count(), "there is no device npu:", device,
                ": the device count is ", +device_count(),
                "; ASCEND_RT_VISIBLE_DEVICES narrows it, and AICPU_DEVICES sets it");
    return device < 0 ? thread_device : static_cast<c10::DeviceIndex>(device);
}

bool has_started(c10::DeviceIndex device)
{
    return state_of(device).context != nullptr;
}

// Autograd sets a device on each of its threads, even in a program that uses only the CPU.
void set_device(c10::DeviceIndex device)
{
    thread_device = resolve(device);
    if (lasting<Runtime>().process)
        enter_context();
}

void enter_context()
{
    check(aclrtSetCurrentContext(context_of(thread_device)));
}

OnDevice::OnDevice(c10::DeviceIndex device) : previous(thread_device)
{
    const c10::DeviceIndex index = resolve(device);
    check(aclrtSetCurrentContext(context_of(index)));
    thread_device = index;
}

OnDevice::~OnDevice()
{
    if (thread_device != previous && has_started(previous))
        aclrtSetCurrentContext(state_of(previous).context);
    thread_device = previous;
}

c10::Stream default_stream(c10::DeviceIndex device)
{
    return stream_of(resolve(device), 0);
}

c10::Stream current_stream(c10::DeviceIndex device)
{
    const c10::DeviceIndex index = resolve(device);
    return stream_of(index, thread_streams.at(index));
}

void set_stream(c10::Stream stream)
{
    thread_streams.at(stream.device_index()) = stream.id();
}

c10::Stream pool_stream(c10::DeviceIndex device)
{
    const c10::DeviceIndex index = resolve(device);
    return stream_of(index, 1 + state_of(index).streams_handed_out++ % POOL_SIZE);
}

c10::Stream allocator_stream(c10::DeviceIndex device)
{
    return stream_of(device, ALLOCATOR_STREAM);
}

// Even the default stream is an ordinary one, because the context's own cannot be used while any
// stream is captured.
aclrtStream handle_of(c10::Stream stream)
{
    TORCH_CHECK(stream.device_type() == NPU, "expected a stream of an NPU, but got ", stream);
    std::atomic<aclrtStream> &handle = state_of(stream.device_index()).streams.at(stream.id());
    if (handle)
        return handle;
    const OnDevice on_device(stream.device_index());
    const std::lock_guard lock(lasting<Runtime>().mutex);
    if (!handle) {
        aclrtStream created = nullptr;
        check(aclrtCreateStream(&created));
        handle = created;
    }
    return handle;
}

void synchronize(c10::Stream stream)
{
    const OnDevice on_device(stream.device_index());
    check(aclrtSynchronizeStream(handle_of(stream)));
}

// The runtime has printed any failure of a task already.
bool drain()
{
    if (lasting<Runtime>().process != getpid())
        return false;
    bool has_ended = true;
    for (const Device &device : lasting<Runtime>().devices)
        if (device.context && aclrtSetCurrentContext(device.context) == ACL_SUCCESS)
            has_ended &= aclrtSynchronizeDeviceWithTimeout(EXIT_PATIENCE_MS) !=
                         ACL_ERROR_RT_STREAM_SYNC_TIMEOUT;
    return has_ended;
}

void on_exit(void (*step)())
{
    const std::lock_guard lock(lasting<Runtime>().mutex);
    lasting<Runtime>().exit_steps.push_back(step);
}

} // namespace stand_in
