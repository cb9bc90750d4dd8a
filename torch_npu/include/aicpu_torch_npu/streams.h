// streams.h: devices and streams, for extensions. The vendor's header names all lead here.
#pragma once

#include <c10/core/DeviceGuard.h>
#include <c10/core/StreamGuard.h>
#include <third_party/acl/inc/acl/acl.h>

#pragma GCC visibility push(default)

namespace c10_npu
{

class NPUStream
{
public:
    explicit NPUStream(c10::Stream stream);

    // The vendor's package has a queue on the host, and the argument says whether to empty it
    // first. There is no such queue here.
    aclrtStream stream(bool waits_for_queue = true) const;

    operator aclrtStream() const { return stream(); }
    operator c10::Stream() const { return wrapped; }
    c10::Stream unwrap() const { return wrapped; }

    c10::Device device() const { return wrapped.device(); }
    c10::DeviceIndex device_index() const { return wrapped.device_index(); }
    c10::DeviceType device_type() const { return wrapped.device_type(); }
    c10::StreamId id() const { return wrapped.id(); }
    bool query() const { return wrapped.query(); }
    void synchronize() const { wrapped.synchronize(); }

    bool operator==(const NPUStream &other) const { return wrapped == other.wrapped; }
    bool operator!=(const NPUStream &other) const { return wrapped != other.wrapped; }

private:
    c10::Stream wrapped;
};

// A device of -1 is the current one.
NPUStream getCurrentNPUStream(c10::DeviceIndex device = -1);
NPUStream getDefaultNPUStream(c10::DeviceIndex device = -1);
NPUStream getNPUStreamFromPool(c10::DeviceIndex device = -1);
void setCurrentNPUStream(NPUStream stream);

c10::DeviceIndex device_count();
c10::DeviceIndex current_device();
void set_device(c10::DeviceIndex device);
void device_synchronize();

inline aclError GetDevice(int32_t *device)
{
    *device = static_cast<uint8_t>(current_device());
    return ACL_SUCCESS;
}

// These are PyTorch's own guards, which can also be made from an index.
struct NPUGuard : c10::DeviceGuard {
    using DeviceGuard::DeviceGuard;
    explicit NPUGuard(c10::DeviceIndex device)
        : DeviceGuard(c10::Device(c10::DeviceType::PrivateUse1, device))
    {
    }
};

struct OptionalNPUGuard : c10::OptionalDeviceGuard {
    using OptionalDeviceGuard::OptionalDeviceGuard;
    OptionalNPUGuard() = default;
    explicit OptionalNPUGuard(c10::DeviceIndex device)
        : OptionalDeviceGuard(c10::Device(c10::DeviceType::PrivateUse1, device))
    {
    }
};

using NPUStreamGuard = c10::StreamGuard;

} // namespace c10_npu

#pragma GCC visibility pop
