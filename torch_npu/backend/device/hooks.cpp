// hooks.cpp: what PyTorch asks of an accelerator besides its guard.
#include <ATen/detail/PrivateUse1HooksInterface.h>

#include "device/allocator.h"
#include "device/blocks.h"
#include "device/generator.h"

namespace stand_in
{
namespace
{

struct Hooks final : at::PrivateUse1HooksInterface {
    bool isBuilt() const override { return true; }
    bool isAvailable() const override { return true; }
    bool hasPrimaryContext(c10::DeviceIndex device) const override { return has_started(device); }
    c10::DeviceIndex deviceCount() const override { return device_count(); }
    c10::DeviceIndex getCurrentDevice() const override { return current_device(); }
    void setCurrentDevice(c10::DeviceIndex device) const override { set_device(device); }
    at::Allocator *getPinnedMemoryAllocator() const override { return &pinned_allocator(); }

    c10::DeviceIndex exchangeDevice(c10::DeviceIndex device) const override
    {
        const c10::DeviceIndex previous = current_device();
        set_device(device);
        return previous;
    }

    c10::DeviceIndex maybeExchangeDevice(c10::DeviceIndex device) const override
    {
        return exchangeDevice(device);
    }

    const at::Generator &getDefaultGenerator(c10::DeviceIndex device) const override
    {
        return default_generator(device);
    }

    at::Generator getNewGenerator(c10::DeviceIndex device) const override
    {
        return new_generator(device);
    }

    bool isPinnedPtr(const void *address) const override
    {
        return device_of_block(address) == c10::Device(c10::kCPU);
    }

    // The memory may be an extension's own, so the runtime is asked.
    at::Device getDeviceFromPtr(void *address) const override
    {
        enter_context();
        aclrtPtrAttributes attributes{};
        check(aclrtPointerGetAttributes(address, &attributes));
        TORCH_CHECK(attributes.location.type == ACL_MEM_LOCATION_TYPE_DEVICE, address,
                    " is not an address in device memory");
        return { NPU, static_cast<c10::DeviceIndex>(attributes.location.id) };
    }

    void resizePrivateUse1Bytes(const c10::Storage &storage, size_t size) const override
    {
        resize_storage(storage, size);
    }
};

__attribute__((constructor)) void register_hooks()
{
    c10::SetAllocator(NPU, &device_allocator());
    at::RegisterPrivateUse1HooksInterface(&lasting<Hooks>());
}

} // namespace
} // namespace stand_in
