#include "kernel_operator.h"

struct alignas(128) Wide {
    int32_t value;
};

/* Its small parameters lie closer together in a block than in a list. */
extern "C" __global__ __aicore__ void mix(GM_ADDR out, uint8_t ones, uint16_t tens,
                                          uint32_t hundreds, GM_ADDR table)
{
    using namespace AscendC;
    GlobalTensor<int32_t> from, to;
    from.SetGlobalBuffer((__gm__ int32_t *)table);
    to.SetGlobalBuffer((__gm__ int32_t *)out + 8 * GetBlockIdx());
    TPipe pipe;
    TQue<TPosition::VECIN, 1> in;
    TQue<TPosition::VECOUT, 1> result;
    pipe.InitBuffer(in, 1, 32);
    pipe.InitBuffer(result, 1, 32);
    LocalTensor<int32_t> values = in.AllocTensor<int32_t>();
    DataCopy(values, from, 8);
    in.EnQue(values);
    values = in.DeQue<int32_t>();
    LocalTensor<int32_t> sums = result.AllocTensor<int32_t>();
    Adds(sums, values, (int32_t)(ones + 10 * tens + 100 * hundreds), 8);
    result.EnQue(sums);
    sums = result.DeQue<int32_t>();
    DataCopy(to, sums, 8);
    result.FreeTensor(sums);
    in.FreeTensor(values);
}

namespace inner
{
__global__ __aicore__ void wide(__gm__ int32_t *out, Wide argument)
{
    *out = argument.value;
}
} // namespace inner

extern "C" __global__ __mix__(1, 2) void both()
{
    AscendC::SyncAll<false>();
}

#ifdef __DAV_C220_CUBE__
extern "C" __global__ __cube__ void spin()
{
    for (volatile bool goes_on = true; goes_on;) {
    }
}
#endif
