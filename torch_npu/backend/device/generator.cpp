#include "device/generator.h"

#include <ATen/EmptyTensor.h>

#include <cstring>

#include "device/runtime.h"

namespace stand_in
{
namespace
{

// PyTorch's other backends keep the offset a multiple of this.
constexpr uint64_t OFFSET_STEP = 4;

struct Generator final : c10::GeneratorImpl {
    explicit Generator(c10::DeviceIndex device)
        : GeneratorImpl(c10::Device(NPU, device),
                        c10::DispatchKeySet(c10::DispatchKey::PrivateUse1))
    {
    }

    void set_current_seed(uint64_t seed) override { state = { seed, 0 }; }
    uint64_t current_seed() const override { return state.seed; }
    void set_offset(uint64_t offset) override { state.offset = offset; }
    uint64_t get_offset() const override { return state.offset; }

    uint64_t seed() override
    {
        set_current_seed(c10::detail::getNonDeterministicRandom(true));
        return state.seed;
    }

    void set_state(const c10::TensorImpl &bytes) override
    {
        at::detail::check_rng_state(bytes);
        TORCH_CHECK(bytes.numel() == sizeof state, "the state of an NPU generator has ",
                    sizeof state, " bytes, but this one has ", bytes.numel());
        std::memcpy(&state, bytes.data(), sizeof state);
    }

    c10::intrusive_ptr<c10::TensorImpl> get_state() const override
    {
        const at::TensorBase bytes = at::detail::empty_cpu({ sizeof state }, at::kByte);
        std::memcpy(bytes.mutable_data_ptr(), &state, sizeof state);
        return bytes.getIntrusivePtr();
    }

private:
    struct {
        uint64_t seed;
        uint64_t offset;
    } state = { c10::default_rng_seed_val, 0 };

    Generator *clone_impl() const override
    {
        auto *const copy = new Generator(device().index());
        copy->state = state;
        return copy;
    }
};

struct DefaultGenerators {
    std::vector<at::Generator> by_device;

    DefaultGenerators()
    {
        for (c10::DeviceIndex device = 0; device < device_count(); device++)
            by_device.push_back(new_generator(device));
    }
};

// The finaliser of SplitMix64. The CPU's generator uses only the low half of a seed.
uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

} // namespace

at::Generator new_generator(c10::DeviceIndex device)
{
    return at::make_generator<Generator>(resolve(device));
}

const at::Generator &default_generator(c10::DeviceIndex device)
{
    return lasting<DefaultGenerators>().by_device.at(resolve(device));
}

uint64_t draw_seed(const at::Generator &generator)
{
    TORCH_CHECK(generator.device().type() == NPU,
                "Expected a 'npu' device type for generator but found '", generator.device().type(),
                "'");
    c10::GeneratorImpl &state = *generator.unsafeGetGeneratorImpl();
    const std::lock_guard lock(state.mutex_);
    state.set_offset(state.get_offset() + OFFSET_STEP);
    return mix(mix(state.current_seed()) + state.get_offset());
}

} // namespace stand_in
