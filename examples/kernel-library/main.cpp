// A host with no <<<>>>, which the system's C++ compiler builds.
#include <numeric>
#include <vector>

#include "../check.h"
#include "aclrtlaunch_offset.h"

int main()
{
    constexpr uint32_t blocks = 4;
    std::vector<float> values(blocks * BLOCK_LENGTH), expected(values.size());
    std::iota(values.begin(), values.end(), 0.0F);
    std::iota(expected.begin(), expected.end(), 0.5F);
    const size_t size = values.size() * sizeof(float);

    aclrtStream stream;
    void *on_device;
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtCreateStream(&stream));
    CHECK(aclrtMalloc(&on_device, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemcpy(on_device, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE));

    CHECK(ACLRT_LAUNCH_KERNEL(offset)(blocks, stream, on_device, 0.5F));
    CHECK(aclrtSynchronizeStream(stream));

    CHECK(aclrtMemcpy(values.data(), size, on_device, size, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(aclrtFree(on_device));
    CHECK(aclrtDestroyStream(stream));
    CHECK(aclrtResetDevice(0));
    printf("%s: %zu values\n", values == expected ? "Verified" : "Wrong", values.size());
    return values == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
