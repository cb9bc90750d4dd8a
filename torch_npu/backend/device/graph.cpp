#include "device/graph.h"

#include <aicpu/reports.h>

#include <unordered_map>

#include "device/blocks.h"
#include "device/task.h"

namespace stand_in
{
namespace
{

struct Graph {
    c10::DeviceIndex device;
    std::shared_ptr<Capture> capture;
    bool is_dropped = false;
};

struct Graphs {
    std::mutex mutex;
    std::unordered_map<aclmdlRI, Graph> by_handle;

    Graphs()
    {
        on_exit([] {
            Graphs &graphs = lasting<Graphs>();
            const std::lock_guard lock(graphs.mutex);
            for (const auto &[handle, graph] : std::exchange(graphs.by_handle, {}))
                aclmdlRIDestroy(handle);
        });
    }
};

Graph find_graph(aclmdlRI handle)
{
    Graphs &graphs = lasting<Graphs>();
    const std::lock_guard lock(graphs.mutex);
    return graphs.by_handle.at(handle);
}

void draw_salt(Capture &capture, c10::Stream stream)
{
    uint64_t salt = 0;
    for (const auto &draw : capture.salt_sources)
        salt += draw();
    if (!capture.salt_sources.empty())
        launch("the seeding of a graph", stream, [&capture, salt] { capture.salt = salt; });
}

} // namespace

void begin_capture(aclmdlRICaptureMode mode)
{
    const c10::Stream stream = current_stream(-1);
    TORCH_CHECK(stream != default_stream(-1),
                "a graph cannot be captured on the default stream; use torch.npu.graph(), or make "
                "another stream current");
    enter_context();
    check(aclmdlRICaptureBegin(handle_of(stream), mode));
    // A graph may use a tensor that has died. The device forgives that until the block is used
    // again, but here it would spoil the heap. The checker has no such trouble, and reports the
    // use.
    if (!aicpu_is_checking())
        hold_live_blocks(*capture_of(stream));
}

// The capture is taken first, so that one which has failed lets go of its memory.
aclmdlRI end_capture()
{
    const c10::Stream stream = current_stream(-1);
    std::shared_ptr<Capture> capture = take_capture(stream);
    aclmdlRI handle = nullptr;
    check(aclmdlRICaptureEnd(handle_of(stream), &handle));
    Graphs &graphs = lasting<Graphs>();
    const std::lock_guard lock(graphs.mutex);
    graphs.by_handle[handle] = { stream.device_index(), std::move(capture) };
    return handle;
}

void replay(aclmdlRI graph)
{
    const Graph found = find_graph(graph);
    const std::shared_ptr<Capture> &capture = found.capture;
    const OnDevice on_device(found.device);
    const c10::Stream stream = current_stream(found.device);
    for (const std::shared_ptr<void> &kept : capture->kept)
        record_stream(kept.get(), stream);
    draw_salt(*capture, stream);
    const aclError error = aclmdlRIExecuteAsync(graph, handle_of(stream));
    // This task does nothing, but keeps the capture alive until the replay has ended.
    launch("the end of a replay", stream, [capture] {});
    check(error);
}

void drop_graph(aclmdlRI graph)
{
    {
        Graphs &graphs = lasting<Graphs>();
        const std::lock_guard lock(graphs.mutex);
        graphs.by_handle.at(graph).is_dropped = true;
    }
    destroy_dropped_graphs();
}

// Each pending replay shares the capture, so a sole owner means that none is left.
void destroy_dropped_graphs()
{
    Graphs &graphs = lasting<Graphs>();
    const std::lock_guard lock(graphs.mutex);
    for (auto entry = graphs.by_handle.begin(); entry != graphs.by_handle.end();) {
        const bool is_unused = entry->second.is_dropped && entry->second.capture.use_count() == 1;
        if (is_unused)
            check(aclmdlRIDestroy(entry->first));
        entry = is_unused ? graphs.by_handle.erase(entry) : std::next(entry);
    }
}

} // namespace stand_in
