// task.h: runs a C++ function as a task of a stream, or stores it in the graph that is captured.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "device/runtime.h"

namespace stand_in
{

// It runs and dies on a worker. So it must hold no tensor that Python has seen: dropping such a
// tensor takes the interpreter's lock, which a host that waits for the stream may hold.
using Work = std::function<void()>;

// An exception of the work fails the task, and the next synchronize throws its message. The name
// must stay valid for ever.
void launch(const char *name, c10::Stream stream, Work work);

// As launch(), but waits for the stream, and throws the work's own exception.
void launch_and_wait(const char *name, c10::Stream stream, const Work &work);

// What the tasks of one graph need for as long as a replay can run.
struct Capture {
    std::mutex mutex;                        // guards the lists until the capture ends
    std::vector<std::shared_ptr<void>> kept; // its work, and the blocks that it has allocated

    // Each draws a number for a replay. The stream puts their sum in `salt`, which random operators
    // add to their seeds.
    std::vector<std::function<uint64_t()>> salt_sources;
    uint64_t salt = 0;

    void keep(std::shared_ptr<void> object);
};

// The capture that a stream is part of, or null.
std::shared_ptr<Capture> capture_of(c10::Stream stream);

// The same, but the caller becomes its owner. One that a program has begun with acl calls of its
// own is never taken, and so lasts for ever.
std::shared_ptr<Capture> take_capture(c10::Stream stream);

} // namespace stand_in
