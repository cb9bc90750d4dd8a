#include "device/blocks.h"

#include <aicpu/native.h>

#include <algorithm>
#include <map>

#include "device/event.h"
#include "device/task.h"

namespace stand_in
{
namespace
{

// PyTorch rounds sizes up to this on the device, where a small overrun therefore does no harm.
constexpr size_t GRANULE = 512;

struct Block {
    void *memory;
    size_t size;
    bool is_pinned;
    c10::Stream home;                 // the stream that was current when it was allocated
    std::vector<c10::Stream> streams; // all that must be done with it before it is freed
    unsigned owners = 1;              // its storage, and the graphs that hold it
};

struct Blocks {
    std::mutex mutex;
    std::map<const void *, Block> live;
    std::unordered_map<c10::Stream, std::vector<Block>> dead; // by their home
    std::map<c10::DeviceIndex, c10::CachingDeviceAllocator::DeviceStats> statistics;

    Blocks();
};

void free_now(const Block &block)
{
    (block.is_pinned ? aclrtFreeHost : aclrtFree)(block.memory);
}

Blocks::Blocks()
{
    on_exit([] {
        Blocks &blocks = lasting<Blocks>();
        const std::lock_guard lock(blocks.mutex);
        for (const auto &[memory, block] : std::exchange(blocks.live, {}))
            free_now(block);
        for (const auto &[home, dead] : std::exchange(blocks.dead, {}))
            std::for_each(dead.begin(), dead.end(), free_now);
    });
}

size_t rounded(size_t size)
{
    return std::max(size, (size + GRANULE - 1) / GRANULE * GRANULE);
}

// Needs the lock. Nothing is cached, so all kinds of bytes but the requested ones are equal.
void count(const Block &block, void (c10::CachingAllocator::Stat::*change)(size_t))
{
    if (block.is_pinned)
        return;
    auto &all = lasting<Blocks>().statistics[block.home.device_index()];
    for (auto *blocks : { &all.allocation, &all.segment, &all.active })
        (blocks->front().*change)(1);
    for (auto *bytes : { &all.allocated_bytes, &all.reserved_bytes, &all.active_bytes })
        (bytes->front().*change)(rounded(block.size));
    (all.requested_bytes.front().*change)(block.size);
}

void add_stream(Block &block, c10::Stream stream)
{
    if (std::find(block.streams.begin(), block.streams.end(), stream) == block.streams.end())
        block.streams.push_back(stream);
}

// Any thread may drop a tensor at any time, so this makes no call of the runtime.
void drop_owner(void *memory, bool is_storage)
{
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    const auto entry = blocks.live.find(memory);
    if (entry == blocks.live.end())
        return;
    Block &block = entry->second;
    if (is_storage)
        count(block, &c10::CachingAllocator::Stat::decrease);
    if (--block.owners == 0) {
        blocks.dead[block.home].push_back(std::move(block));
        blocks.live.erase(entry);
    }
}

void drop_storage(void *memory)
{
    drop_owner(memory, true);
}

// Needs the lock.
void hold(Block &block, Capture &capture)
{
    block.owners++;
    capture.keep({ block.memory, [](void *memory) { drop_owner(memory, false); } });
}

std::vector<Block> take_dead(c10::function_ref<bool(c10::Stream)> is_wanted_home)
{
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    std::vector<Block> taken;
    for (auto &[home, dead] : blocks.dead) {
        if (!is_wanted_home(home))
            continue;
        std::move(dead.begin(), dead.end(), std::back_inserter(taken));
        dead.clear();
    }
    return taken;
}

void put_back(Block block)
{
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    blocks.dead[block.home].push_back(std::move(block));
}

void free_on(c10::Stream stream, std::vector<void *> memories)
{
    launch("the reuse of a dead tensor", stream, [memories = std::move(memories)] {
        for (void *memory : memories)
            check(aicpu_native_free(memory));
    });
}

// Waiting for a stream that is captured would join its capture.
bool can_wait_for(const Block &block)
{
    return std::all_of(block.streams.begin(), block.streams.end(), [&](c10::Stream stream) {
        return stream.device() == block.home.device() && !capture_of(stream);
    });
}

void free_dead_of(c10::Stream home)
{
    std::vector<void *> own;
    for (Block &block : take_dead([&](c10::Stream each) { return each == home; })) {
        if (block.streams.size() == 1) {
            own.push_back(block.memory);
        } else if (can_wait_for(block)) {
            const c10::Stream last = allocator_stream(home.device_index());
            for (const c10::Stream stream : block.streams)
                wait_stream(last, stream);
            free_on(last, { block.memory });
        } else {
            put_back(std::move(block));
        }
    }
    if (!own.empty())
        free_on(home, std::move(own));
}

void *try_to_allocate(size_t size, bool is_pinned)
{
    void *memory = nullptr;
    const size_t asked = aicpu_is_checking() ? size : rounded(size);
    const aclError error = is_pinned ? aclrtMallocHost(&memory, asked)
                                     : aclrtMalloc(&memory, asked, ACL_MEM_MALLOC_HUGE_FIRST);
    if (error != ACL_ERROR_RT_MEMORY_ALLOCATION)
        check(error);
    return memory;
}

c10::DataPtr allocate_block(size_t size, bool is_pinned)
{
    const c10::Stream home = current_stream(-1);
    const c10::Device device = is_pinned ? c10::Device(c10::kCPU) : home.device();
    if (size == 0)
        return { nullptr, device };

    const OnDevice on_device(home.device_index());
    const std::shared_ptr<Capture> capture = capture_of(home);
    if (!capture)
        free_dead_of(home);
    void *memory = try_to_allocate(size, is_pinned);
    if (!memory && !capture) {
        synchronize_device(home.device_index());
        memory = try_to_allocate(size, is_pinned);
    }
    TORCH_CHECK_WITH(OutOfMemoryError, memory, "NPU out of memory: ", aclGetRecentErrMsg());

    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    Block &block =
        blocks.live.emplace(memory, Block{ memory, size, is_pinned, home, { home } }).first->second;
    count(block, &c10::CachingAllocator::Stat::increase);
    if (capture)
        hold(block, *capture);
    return { memory, memory, drop_storage, device };
}

} // namespace

c10::DataPtr allocate_on_device(size_t size)
{
    return allocate_block(size, false);
}

c10::DataPtr allocate_pinned(size_t size)
{
    return allocate_block(size, true);
}

void record_stream(const void *memory, c10::Stream stream)
{
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    if (const auto entry = blocks.live.find(memory); entry != blocks.live.end())
        add_stream(entry->second, stream);
}

void hold_live_blocks(Capture &capture)
{
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    for (auto &[memory, block] : blocks.live)
        if (block.home.device_index() == current_device())
            hold(block, capture);
}

std::optional<c10::Device> device_of_block(const void *address)
{
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    const auto next = blocks.live.upper_bound(address);
    if (next == blocks.live.begin())
        return std::nullopt;
    const Block &block = std::prev(next)->second;
    if (address >= static_cast<const char *>(block.memory) + block.size)
        return std::nullopt;
    return block.is_pinned ? c10::Device(c10::kCPU) : block.home.device();
}

// Only the blocks that were dead before the wait are freed, because other threads go on meanwhile.
void synchronize_device(c10::DeviceIndex device)
{
    const OnDevice on_device(device);
    std::vector<Block> dead =
        take_dead([](c10::Stream home) { return home.device_index() == current_device(); });
    const aclError error = aclrtSynchronizeDevice();
    for (Block &block : dead) {
        const bool is_local =
            std::all_of(block.streams.begin(), block.streams.end(),
                        [&](c10::Stream stream) { return stream.device() == block.home.device(); });
        if (error == ACL_SUCCESS && is_local)
            free_now(block);
        else
            put_back(std::move(block));
    }
    check(error);
}

void with_statistics(c10::DeviceIndex device,
                     c10::function_ref<void(c10::CachingDeviceAllocator::DeviceStats &)> function)
{
    const c10::DeviceIndex index = resolve(device);
    Blocks &blocks = lasting<Blocks>();
    const std::lock_guard lock(blocks.mutex);
    function(blocks.statistics[index]);
}

} // namespace stand_in
