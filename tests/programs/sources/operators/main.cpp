// Calls the operators of wrappers.h. The first argument names a scenario, which may take a second.
#include <acl/acl.h>
#include <aicpu/testing.h>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "wrappers.h"

using Dims = std::vector<int64_t>;

static aclrtStream stream;
static const char *option;
static uint64_t size;
static aclOpExecutor *executor;
static std::vector<void *> allocations;

#define OK(call) check(call, #call)

static void check(int status, const char *call)
{
    if (status == 0)
        return;
    const char *message = aclGetRecentErrMsg();
    printf("%s gave %d: %s\n", call, status, message ? message : "");
    exit(1);
}

static int32_t *allocate(size_t bytes)
{
    allocations.push_back(nullptr);
    if (bytes)
        OK(aclrtMalloc(&allocations.back(), bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    return static_cast<int32_t *>(allocations.back());
}

// Holds 1, 2, 3...
static int32_t *counting(size_t count)
{
    std::vector<int32_t> values(count);
    std::iota(values.begin(), values.end(), 1);
    int32_t *data = allocate(4 * count);
    OK(aclrtMemcpy(data, 4 * count, values.data(), 4 * count, ACL_MEMCPY_HOST_TO_DEVICE));
    return data;
}

static aclTensor *view(void *data, Dims dims, Dims strides = {}, int64_t offset = 0,
                       aclDataType type = ACL_INT32)
{
    return aclCreateTensor(dims.data(), dims.size(), type,
                           strides.empty() ? nullptr : strides.data(), offset, ACL_FORMAT_ND,
                           dims.data(), dims.size(), data);
}

template <class T>
static std::vector<T> read(const void *data, size_t count)
{
    OK(aclrtSynchronizeStream(stream));
    std::vector<T> values(count);
    OK(aclrtMemcpy(values.data(), count * sizeof(T), data, count * sizeof(T),
                   ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
}

template <class T = int32_t>
static void print(const void *data, size_t count)
{
    for (const T value : read<T>(data, count))
        printf("%ld ", long(value));
    puts("|");
}

static void plan_add(aclTensor *x, aclTensor *y, aclTensor *sum)
{
    double bias = 100;
    aclScalar *scalar = aclCreateScalar(&bias, ACL_DOUBLE);
    OK(aclnnAddGetWorkspaceSize(x, y, scalar, sum, &size, &executor));
    OK(aclDestroyScalar(scalar));
}

static void run_wrong(aclTensor *source, const char *mistake, aclTensor *target,
                      aclrtStream on = stream)
{
    OK(aclnnWrongGetWorkspaceSize(source, mistake, target, &size, &executor));
    OK(aclnnWrong(nullptr, size, executor, on)); // launches Wrong
}

// The transpose of a 2 by 3 matrix, plus a row, goes to every second element.
static void strided()
{
    int32_t *sum = counting(12);
    plan_add(view(counting(6), { 3, 2 }, { 1, 3 }), view(counting(3), { 2 }, {}, 1),
             view(sum, { 3, 2 }, { 4, 2 }));
    OK(aclnnAdd(allocate(size), size, executor, stream));
    OK(aclDestroyAclOpExecutor(executor));
    print(sum, 12);
}

static void sums()
{
    int32_t *result = allocate(6 * sizeof(int64_t));
    OK(aclnnSumGetWorkspaceSize(view(counting(200), { 200 }), view(result, { 6 }, {}, 0, ACL_INT64),
                                &size, &executor));
    OK(aclnnSum(nullptr, size, executor, stream));
    print<int64_t>(result, 6);
}

static void attributes()
{
    int32_t *text = counting(16);
    aclTensor *tensor = view(text, { 64 }, {}, 0, ACL_UINT8);
    int64_t *dims;
    uint64_t rank;
    OK(aclGetViewShape(tensor, &dims, &rank));
    OK(aclnnDescribeGetWorkspaceSize(aclCreateIntArray(dims, rank), tensor, &size, &executor));
    delete[] dims;
    OK(aclnnDescribe(nullptr, size, executor, stream));
    puts(read<char>(text, 64).data());
}

// Each replay adds 101 to each element.
static void graph()
{
    int32_t *values = counting(4);
    plan_add(view(values, { 4 }), view(counting(1), {}), view(values, { 4 }));
    void *workspace = allocate(size);
    aclmdlRI captured;
    OK(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    OK(aclnnAdd(workspace, size, executor, stream));
    OK(aclmdlRICaptureEnd(stream, &captured));
    print(values, 4);
    for (int replay = 0; replay < 3; replay++)
        OK(aclmdlRIExecuteAsync(captured, stream));
    print(values, 4);
    OK(aclmdlRIDestroy(captured));
}

static void wrong()
{
    run_wrong(view(counting(8), { 8 }), option, view(counting(8), { 8 }));
    printf("%d\n", aclrtSynchronizeStream(stream));
}

// The tensors are parts of one allocation, as a framework's allocator makes them.
static void wrong_in_a_pool()
{
    int32_t *pool = counting(256);
    run_wrong(view(pool, { 8 }, {}, 16), option, view(pool, { 8 }, {}, 128));
}

static void host_tensor()
{
    std::vector<int32_t> values(8);
    run_wrong(view(values.data(), { 8 }), "none", view(counting(8), { 8 }));
    OK(aclrtSynchronizeStream(stream));
}

static void two_streams()
{
    aclrtStream other;
    OK(aclrtCreateStream(&other));
    aclTensor *source = view(counting(8), { 8 });
    aclTensor *target = view(counting(8), { 8 });
    // One stream runs only after the other, and yet nothing that the program does orders them.
    OK(aicpu_stream_hold(other));
    run_wrong(source, "none", target, other);
    run_wrong(source, "none", target);
    OK(aclrtSynchronizeStream(stream));
    OK(aicpu_stream_release(other));
    OK(aclrtDestroyStream(other));
}

static void not_contiguous()
{
    for (int round = 0; round < 2; round++)
        run_wrong(view(counting(16), { 8 }, { 2 }), "none", view(counting(8), { 8 }));
}

static void no_workspace()
{
    plan_add(view(counting(1), {}), view(counting(1), {}), view(counting(1), {}));
    OK(aclnnAdd(nullptr, 0, executor, stream));
}

static void wrong_type()
{
    aclTensor *tensor = view(counting(1), {}, {}, 0, ACL_FLOAT);
    plan_add(tensor, tensor, tensor);
}

static void lacking()
{
    OK(aclnnLackingGetWorkspaceSize(view(counting(1), {}), option, &size, &executor));
}

static void unloaded()
{
    void *library = dlopen(option, RTLD_NOW);
    int32_t *target = counting(8);
    OK(aicpu_stream_hold(stream));
    run_wrong(view(counting(9), { 8 }, {}, 1), "none", view(target, { 8 }));
    OK(dlclose(library));
    OK(aicpu_stream_release(stream));
    print(target, 8);
}

#define SCENARIO(name)                                                                             \
    {                                                                                              \
#name, name                                                                                \
    }

int main(int count, char **arguments)
{
    const std::map<std::string, void (*)()> scenarios = {
        SCENARIO(strided),      SCENARIO(sums),        SCENARIO(attributes),
        SCENARIO(graph),        SCENARIO(wrong),       SCENARIO(wrong_in_a_pool),
        SCENARIO(host_tensor),  SCENARIO(two_streams), SCENARIO(not_contiguous),
        SCENARIO(no_workspace), SCENARIO(wrong_type),  SCENARIO(lacking),
        SCENARIO(unloaded),
    };
    option = arguments[count - 1];
    OK(aclnnInit(nullptr));
    OK(aclrtSetDevice(0));
    OK(aclrtCreateStream(&stream));
    scenarios.at(arguments[1])();
    OK(aclrtDestroyStream(stream));
    for (void *allocation : allocations)
        if (allocation)
            OK(aclrtFree(allocation));
    OK(aclrtResetDevice(0));
    return aclnnFinalize();
}
