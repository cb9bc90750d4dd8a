// What each program with an AI Core kernel starts with: an input and an output on the device.
#pragma once

#include <vector>

#include "../check.h"
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t tile = 64; // elements

__aicore__ inline GlobalTensor<float> global(__gm__ float *address)
{
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(address, tile);
    return tensor;
}

// Each array is one tile long. The input holds ones.
struct Tiles {
    static constexpr size_t size = tile * sizeof(float);
    std::vector<float> on_host = std::vector<float>(tile, 1.0f);
    float *x, *y;

    Tiles()
    {
        CHECK(aclrtSetDevice(0));
        CHECK(aclrtMalloc((void **)&x, size, ACL_MEM_MALLOC_HUGE_FIRST));
        CHECK(aclrtMalloc((void **)&y, size, ACL_MEM_MALLOC_HUGE_FIRST));
        CHECK(aclrtMemcpy(x, size, on_host.data(), size, ACL_MEMCPY_HOST_TO_DEVICE));
    }

    ~Tiles()
    {
        CHECK(aclrtSynchronizeDevice());
        CHECK(aclrtMemcpy(on_host.data(), size, y, size, ACL_MEMCPY_DEVICE_TO_HOST));
        CHECK(aclrtFree(x));
        CHECK(aclrtFree(y));
        CHECK(aclrtResetDevice(0));
    }
};
