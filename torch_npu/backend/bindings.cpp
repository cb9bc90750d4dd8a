// bindings.cpp: what the Python modules need besides PyTorch's own interfaces. As operators in
// torch.ops.aicpu_npu, these need no Python headers, and run without the interpreter's lock.
#include <torch/library.h>

#include "device/blocks.h"
#include "device/event.h"
#include "device/generator.h"
#include "device/graph.h"
#include "device/task.h"

namespace stand_in
{
namespace
{

int64_t device_attribute(int64_t device, int64_t attribute)
{
    int64_t value = 0;
    check(aclrtGetDeviceInfo(resolve(device), static_cast<aclrtDevAttr>(attribute), &value));
    return value;
}

std::string package_version(const std::string &package)
{
    std::array<char, ACL_PKG_VERSION_MAX_SIZE> version{};
    check(aclsysGetVersionStr(package.c_str(), version.data()));
    return version.data();
}

int64_t stream_handle(int64_t device, int64_t id)
{
    enter_context();
    const c10::Stream stream(c10::Stream::UNSAFE, c10::Device(NPU, resolve(device)), id);
    return reinterpret_cast<int64_t>(handle_of(stream));
}

double elapsed_time(int64_t start, int64_t end)
{
    TORCH_CHECK_VALUE(start && end,
                      "Both events must be recorded before calculating elapsed time.");
    return reinterpret_cast<Event *>(start)->milliseconds_until(*reinterpret_cast<Event *>(end));
}

TORCH_LIBRARY(aicpu_npu, library)
{
    library.def("device_count", []() -> int64_t { return device_count(); });
    library.def("current_device", []() -> int64_t { return current_device(); });
    library.def("set_device", [](int64_t device) { set_device(resolve(device)); });
    library.def("enter_context", enter_context);
    library.def("has_started", [](int64_t device) { return has_started(resolve(device)); });
    library.def("synchronize", [](int64_t device) { synchronize_device(resolve(device)); });
    library.def("drain", drain);
    library.def("chip_name", [] { return std::string(aclrtGetSocName()); });
    library.def("package_version", package_version);
    library.def("device_attribute", device_attribute);
    library.def("default_generator",
                [](int64_t device) { return default_generator(resolve(device)); });
    library.def("stream_handle", stream_handle);
    library.def("elapsed_time", elapsed_time);
    library.def("is_capturing", [] { return capture_of(current_stream(-1)) != nullptr; });
    library.def("begin_capture",
                [](int64_t mode) { begin_capture(static_cast<aclmdlRICaptureMode>(mode)); });
    library.def("end_capture", [] { return reinterpret_cast<int64_t>(end_capture()); });
    library.def("replay", [](int64_t graph) { replay(reinterpret_cast<aclmdlRI>(graph)); });
    library.def("drop_graph", [](int64_t graph) { drop_graph(reinterpret_cast<aclmdlRI>(graph)); });
}

} // namespace
} // namespace stand_in
