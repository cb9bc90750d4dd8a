// C = A × B, in tiles of 64 × 64 × 64 that pass through L1, L0A, L0B and L0C in queues.
#pragma once

#include <kernel_operator.h>

constexpr int cube_cores = 16, m = 16384, n = 256, k = 512;

__global__ __cube__ void multiply(half *left, half *right, float *result)
{
    using namespace AscendC;
    constexpr int side = 64, area = side * side, fractals = side / 16;
    GlobalTensor<half> a_gm, b_gm;
    GlobalTensor<float> c_gm;
    a_gm.SetGlobalBuffer(left, m * k);
    b_gm.SetGlobalBuffer(right, k * n);
    c_gm.SetGlobalBuffer(result, m * n);

    TPipe pipe;
    TQue<TPosition::A1, 1> a1_queue;
    TQue<TPosition::B1, 1> b1_queue;
    TQue<TPosition::A2, 1> a2_queue;
    TQue<TPosition::B2, 1> b2_queue;
    TQue<TPosition::CO1, 1> c_queue;
    pipe.InitBuffer(a1_queue, 2, area * sizeof(half));
    pipe.InitBuffer(b1_queue, 2, area * sizeof(half));
    pipe.InitBuffer(a2_queue, 2, area * sizeof(half));
    pipe.InitBuffer(b2_queue, 2, area * sizeof(half));
    pipe.InitBuffer(c_queue, 2, area * sizeof(float));

    for (int at = GetBlockIdx(); at < m * n / area; at += GetBlockNum()) {
        const int top = at / (n / side) * side, first = at % (n / side) * side;
        auto c = c_queue.AllocTensor<float>();
        for (int depth = 0; depth < k; depth += side) {
            auto a1 = a1_queue.AllocTensor<half>(), b1 = b1_queue.AllocTensor<half>();
            DataCopy(a1, a_gm[top * k + depth], Nd2NzParams(1, side, side, 0, k, side, 1, 0));
            DataCopy(b1, b_gm[depth * n + first], Nd2NzParams(1, side, side, 0, n, side, 1, 0));
            a1_queue.EnQue(a1);
            b1_queue.EnQue(b1);

            a1 = a1_queue.DeQue<half>(), b1 = b1_queue.DeQue<half>();
            auto a2 = a2_queue.AllocTensor<half>(), b2 = b2_queue.AllocTensor<half>();
            for (int i = 0; i < fractals; i++) {
                LoadData(a2[i * 16 * side], a1,
                         LoadData2DParams(i, fractals, fractals, 0, 0, false, 0));
                LoadData(b2[i * 16 * side], b1,
                         LoadData2DParams(i, fractals, fractals, 0, 0, true, 0));
            }
            a2_queue.EnQue(a2);
            b2_queue.EnQue(b2);
            a1_queue.FreeTensor(a1);
            b1_queue.FreeTensor(b1);

            a2 = a2_queue.DeQue<half>(), b2 = b2_queue.DeQue<half>();
            Mmad(c, a2, b2, MmadParams(side, side, side, 0, false, depth == 0));
            a2_queue.FreeTensor(a2);
            b2_queue.FreeTensor(b2);
        }
        c_queue.EnQue(c);
        c = c_queue.DeQue<float>();
        Fixpipe(c_gm[top * n + first], c, FixpipeParamsV220(side, side, side, n, false));
        c_queue.FreeTensor(c);
    }
}
