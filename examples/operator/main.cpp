// Runs one operator class in two ways: as a unit test does, and on a stream.
#include "../device_array.h"
#include "aclnn_clip.h"
#include "node_def_builder.h"

// The buffers are the host's own, and there is no acl call.
static std::vector<float> clip_on_this_thread(std::vector<float> x)
{
    using namespace aicpu;
    std::vector<float> y(x.size());
    const auto node = NodeDefBuilder::CreateNodeDef();
    NodeDefBuilder(node.get(), "Clip", "Clip")
        .Input({ "x", DT_FLOAT, { int64_t(x.size()) }, x.data(), FORMAT_ND })
        .Output({ "y", DT_FLOAT, { int64_t(y.size()) }, y.data(), FORMAT_ND })
        .Attr("limit", 2.0F);
    CpuKernelContext context(HOST);
    context.Init(node.get());
    CHECK(CpuKernelRegister::Instance().RunCpuKernel(context));
    return y;
}

static std::vector<float> clip_on_a_stream(const std::vector<float> &values, aclrtStream stream)
{
    const DeviceArray<float> input(values);
    const DeviceArray<float> output(std::vector<float>(values.size()));
    const int64_t shape[] = { int64_t(values.size()) };
    aclTensor *x =
        aclCreateTensor(shape, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape, 1, input.data);
    aclTensor *y =
        aclCreateTensor(shape, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape, 1, output.data);

    uint64_t workspace_size;
    aclOpExecutor *executor;
    CHECK(aclnnClipGetWorkspaceSize(x, 2.0, y, &workspace_size, &executor));
    void *workspace = nullptr;
    if (workspace_size > 0)
        CHECK(aclrtMalloc(&workspace, workspace_size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclnnClip(workspace, workspace_size, executor, stream));
    CHECK(aclrtSynchronizeStream(stream));

    if (workspace)
        CHECK(aclrtFree(workspace));
    CHECK(aclDestroyTensor(x));
    CHECK(aclDestroyTensor(y));
    return output.read();
}

int main()
{
    const std::vector<float> values = small_numbers<float>(1000);
    std::vector<float> expected;
    for (const float value : values)
        expected.push_back(value < -2 ? -2 : value > 2 ? 2 : value);

    if (clip_on_this_thread(values) != expected)
        return 1;
    puts("Verified, on this thread");

    aclrtStream stream;
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtCreateStream(&stream));
    if (clip_on_a_stream(values, stream) != expected)
        return 1;
    puts("Verified, on a stream");
    CHECK(aclrtDestroyStream(stream));
    CHECK(aclrtResetDevice(0));
}
