#include "device/task.h"

#include <aicpu/native.h>

#include <unordered_map>

namespace stand_in
{
namespace
{

struct Captures {
    std::mutex mutex;
    std::unordered_map<aclmdlRI, std::shared_ptr<Capture>> by_graph;
};

const char *run_work(void *work)
{
    thread_local std::string reason;
    try {
        (*static_cast<Work *>(work))();
        return nullptr;
    } catch (const c10::Error &error) {
        reason = error.what_without_backtrace();
    } catch (const std::exception &error) {
        reason = error.what();
    }
    return reason.c_str();
}

void delete_work(void *work)
{
    delete static_cast<Work *>(work);
}

} // namespace

void launch(const char *name, c10::Stream stream, Work work)
{
    const OnDevice on_device(stream.device_index());
    const std::shared_ptr<Capture> capture = capture_of(stream);
    auto owner = std::make_unique<Work>(std::move(work));
    const aicpu_native_task task = { name, run_work, capture ? nullptr : delete_work, owner.get() };
    check(aicpu_native_launch(&task, handle_of(stream)));
    if (capture)
        capture->keep(std::move(owner));
    else
        std::ignore = owner.release();
}

void launch_and_wait(const char *name, c10::Stream stream, const Work &work)
{
    TORCH_CHECK(!capture_of(stream), name,
                " makes the host wait for the stream, so it cannot be captured in a graph");
    const auto failure = std::make_shared<std::exception_ptr>();
    launch(name, stream, [work, failure] {
        try {
            work();
        } catch (...) {
            *failure = std::current_exception();
        }
    });
    synchronize(stream);
    if (*failure)
        std::rethrow_exception(*failure);
}

void Capture::keep(std::shared_ptr<void> object)
{
    const std::lock_guard lock(mutex);
    kept.push_back(std::move(object));
}

std::shared_ptr<Capture> capture_of(c10::Stream stream)
{
    const OnDevice on_device(stream.device_index());
    aclmdlRICaptureStatus status{};
    aclmdlRI graph = nullptr;
    check(aclmdlRICaptureGetInfo(handle_of(stream), &status, &graph));
    if (status == ACL_MODEL_RI_CAPTURE_STATUS_NONE)
        return nullptr;
    Captures &captures = lasting<Captures>();
    const std::lock_guard lock(captures.mutex);
    std::shared_ptr<Capture> &capture = captures.by_graph[graph];
    if (!capture)
        capture = std::make_shared<Capture>();
    return capture;
}

std::shared_ptr<Capture> take_capture(c10::Stream stream)
{
    std::shared_ptr<Capture> capture = capture_of(stream);
    Captures &captures = lasting<Captures>();
    const std::lock_guard lock(captures.mutex);
    std::erase_if(captures.by_graph, [&](const auto &entry) { return entry.second == capture; });
    return capture;
}

} // namespace stand_in
