// guard.cpp: the interface through which PyTorch uses devices, streams and events. With it,
// torch.Stream, torch.Event, torch.accelerator and autograd work without further code.
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch/version.h>

#include "device/blocks.h"
#include "device/event.h"
#include "device/task.h"

namespace stand_in
{
namespace
{

struct Guard final : c10::impl::DeviceGuardImplInterface {
    c10::DeviceType type() const override { return NPU; }
    c10::Device getDevice() const override { return { NPU, current_device() }; }
    void setDevice(c10::Device device) const override { set_device(device.index()); }

    // Autograd asks this in any program, and a bad AICPU_* variable has been printed already.
    c10::DeviceIndex deviceCount() const noexcept override
    try {
        return device_count();
    } catch (const c10::Error &) {
        return 0;
    }

    c10::Device exchangeDevice(c10::Device device) const override
    {
        const c10::Device previous = getDevice();
        setDevice(device);
        return previous;
    }

    void uncheckedSetDevice(c10::Device device) const noexcept override
    try {
        setDevice(device);
    } catch (const c10::Error &error) {
        TORCH_WARN(error.what_without_backtrace());
    }

    c10::Stream getStream(c10::Device device) const override
    {
        return current_stream(device.index());
    }

    c10::Stream getDefaultStream(c10::Device device) const override
    {
        return default_stream(device.index());
    }

    c10::Stream getStreamFromGlobalPool(c10::Device device, bool /*is_urgent*/) const override
    {
        return pool_stream(device.index());
    }

    c10::Stream getNewStream(c10::Device device, int /*priority*/) const override
    {
        return pool_stream(device.index());
    }

    c10::Stream exchangeStream(c10::Stream stream) const override
    {
        const c10::Stream previous = current_stream(stream.device_index());
        set_stream(stream);
        return previous;
    }

    bool queryStream(const c10::Stream &stream) const override
    {
        const OnDevice on_device(stream.device_index());
        aclrtStreamStatus status{};
        check(aclrtStreamQuery(handle_of(stream), &status));
        return status == ACL_STREAM_STATUS_COMPLETE;
    }

    void synchronizeStream(const c10::Stream &stream) const override { synchronize(stream); }
    void synchronizeDevice(c10::DeviceIndex device) const override { synchronize_device(device); }

    void recordDataPtrOnStream(const c10::DataPtr &data, const c10::Stream &stream) const override
    {
        record_stream(data.get(), stream);
    }

#if TORCH_VERSION_MAJOR > 2 || TORCH_VERSION_MINOR >= 13
    void *getStreamNativeHandle(c10::Stream stream) const override
    {
        return handle_of(stream);
    }

    bool isStreamCapturing(const c10::Stream &stream) const override
    {
        return capture_of(stream) != nullptr;
    }
#endif

    // An event is null until its first record.
    void record(void **event, const c10::Stream &stream, c10::DeviceIndex /*device*/,
                c10::EventFlag /*flag*/) const override
    {
        if (!*event)
            *event = new Event(stream.device_index());
        static_cast<Event *>(*event)->record(stream);
    }

    void destroyEvent(void *event, c10::DeviceIndex /*device*/) const noexcept override
    {
        delete static_cast<Event *>(event);
    }

    void block(void *event, const c10::Stream &stream) const override
    {
        if (event)
            static_cast<Event *>(event)->block(stream);
    }

    bool queryEvent(void *event) const override
    {
        return !event || static_cast<Event *>(event)->is_complete();
    }

    void synchronizeEvent(void *event) const override
    {
        if (event)
            static_cast<Event *>(event)->synchronize();
    }

    double elapsedTime(void *start, void *end, c10::DeviceIndex /*device*/) const override
    {
        TORCH_CHECK(start && end, "Both events must be recorded before calculating elapsed time.");
        return static_cast<Event *>(start)->milliseconds_until(*static_cast<Event *>(end));
    }
};

C10_REGISTER_GUARD_IMPL(PrivateUse1, Guard);

} // namespace
} // namespace stand_in
