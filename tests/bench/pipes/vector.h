// z = max(a * x + y, 0), in tiles of 4 KiB that pass through queues with two buffers each.
#pragma once

#include <kernel_operator.h>

constexpr uint32_t tile = 1024;

// The kernel reads this through its data cache, as most kernels read their tiling.
struct Plan {
    uint32_t count, passes;
};

__global__ __vector__ void scale_and_add(float *left, float *right, float *result, Plan *plan)
{
    using namespace AscendC;
    const uint32_t share = plan->count / GetBlockNum(), passes = plan->passes;
    const uint32_t first = GetBlockIdx() * share;
    GlobalTensor<float> x_gm, y_gm, z_gm;
    x_gm.SetGlobalBuffer(left + first, share);
    y_gm.SetGlobalBuffer(right + first, share);
    z_gm.SetGlobalBuffer(result + first, share);

    TPipe pipe;
    TQue<TPosition::VECIN, 1> x_queue, y_queue;
    TQue<TPosition::VECOUT, 1> z_queue;
    pipe.InitBuffer(x_queue, 2, tile * sizeof(float));
    pipe.InitBuffer(y_queue, 2, tile * sizeof(float));
    pipe.InitBuffer(z_queue, 2, tile * sizeof(float));

    for (uint32_t done = 0; done < passes * share; done += tile) {
        const uint32_t at = done % share;
        auto x = x_queue.AllocTensor<float>(), y = y_queue.AllocTensor<float>();
        DataCopy(x, x_gm[at], tile);
        DataCopy(y, y_gm[at], tile);
        x_queue.EnQue(x);
        y_queue.EnQue(y);

        x = x_queue.DeQue<float>(), y = y_queue.DeQue<float>();
        auto z = z_queue.AllocTensor<float>();
        Muls(z, x, 2.0f, tile);
        Add(z, z, y, tile);
        Relu(z, z, tile);
        z_queue.EnQue(z);
        x_queue.FreeTensor(x);
        y_queue.FreeTensor(y);

        z = z_queue.DeQue<float>();
        DataCopy(z_gm[at], z, tile);
        z_queue.FreeTensor(z);
    }
}

// Those that copy or compute. The queues' steps are not counted.
constexpr uint32_t calls_per_tile = 6;
