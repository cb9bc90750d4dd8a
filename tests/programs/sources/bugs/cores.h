// The AI Core kernels of main.asc. Each has one bug.
#pragma once

#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

constexpr int tile = 64; // elements

template <typename T>
__aicore__ inline GlobalTensor<T> global(__gm__ T *address)
{
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(address);
    return tensor;
}

__aicore__ inline LocalTensor<int> local()
{
    return LocalTensor<int>(TPosition::VECCALC, 0, tile);
}

__aicore__ inline void store_ones(__gm__ int *x, int count)
{
    Duplicate(local(), 1, tile);
    PipeBarrier<PIPE_ALL>();
    DataCopy(global(x), local(), count);
}

__global__ __vector__ void store(__gm__ int *x, int count)
{
    store_ones(x, count);
}

__global__ __vector__ void load(__gm__ int *x, int offset, int count)
{
    DataCopy(local()[offset], global(x), count);
}

__global__ __vector__ void reserve(uint32_t bytes)
{
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, bytes);
}

__global__ __vector__ void take()
{
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 1, 256);
    queue.DeQue<int>();
}

__global__ __vector__ void wait_flag()
{
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
}

__global__ __mix__(0, 1) void barrier()
{
    if (GetBlockIdx() == 0)
        SyncAll();
}

__global__ __mix__(1, 1) void signal_often()
{
    for (int i = 0; i < 16; i++) {
        if ASCEND_IS_AIC
            CrossCoreSetFlag<2, PIPE_FIX>(3);
        else
            CrossCoreWaitFlag(3);
    }
}

__global__ __mix__(0, 1) void mark(__gm__ int *x)
{
    global(x).SetValue(GetBlockIdx(), 1);
}

__global__ __mix__(0, 1) void pass_on(__gm__ int *x)
{
    if (GetBlockIdx() == 0)
        global(x).SetValue(0, 1);
    SyncAll();
    if (GetBlockIdx() == 1)
        global(x).SetValue(tile, global(x).GetValue(0));
    SyncAll();
}

__global__ __vector__ void overwrite(__gm__ int *x)
{
    global(x).SetValue(0, 5);
    store_ones(x + 8, 8);
}

__global__ __vector__ void no_flags(__gm__ int *x)
{
    DataCopy(local(), global(x), tile);
    Adds(local(), local(), 1, tile);
    DataCopy(global(x), local(), tile);
}

__global__ __mix__(0, 1) void wrong_pipe(__gm__ int *x)
{
    if (GetBlockIdx() == 0)
        store_ones(x, tile);
    CrossCoreSetFlag<0, PIPE_V>(0);
    CrossCoreWaitFlag(0);
    if (GetBlockIdx() == 1)
        DataCopy(local(), global(x), tile);
}

__global__ __vector__ void flag_set_twice()
{
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
}

__global__ __vector__ void foreign_flag()
{
    SetFlag<HardEvent::M_FIX>(EVENT_ID0);
    WaitFlag<HardEvent::M_FIX>(EVENT_ID0);
}

__global__ __vector__ void counter_left_on()
{
    SetMaskCount();
}

__global__ __vector__ void unpaired_flag()
{
    SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
}

__global__ __vector__ void undefined_local(__gm__ int *x)
{
    global(x).SetValue(0, local().GetValue(0));
}

__global__ __vector__ void undefined_stored(__gm__ int *x)
{
    DataCopy(global(x), local(), tile);
}

__global__ __vector__ void undefined_global(__gm__ int *x)
{
    DataCopy(local(), global(x), tile);
    PipeBarrier<PIPE_ALL>();
    global(x).SetValue(0, local().GetValue(0));
}

__global__ __vector__ void freed_tensor()
{
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 1, tile * sizeof(int));
    LocalTensor<int> tensor = queue.AllocTensor<int>();
    const LocalTensor<int> kept = tensor;
    queue.FreeTensor(tensor);
    Duplicate(kept, 1, tile);
}

__global__ __vector__ void atomic_left_on(__gm__ int *x)
{
    SetAtomicAdd<int>();
    store_ones(x, tile);
}

__global__ __vector__ void size_not_given(__gm__ int *x)
{
    global(x).SetValue(0, static_cast<int>(global(x).GetSize()));
}

__global__ __mix__(0, 1) void clean_without_barrier(__gm__ int *x)
{
    if (GetBlockIdx() == 0)
        global(x).SetValue(0, 1);
    DataCacheCleanAndInvalid<int, CacheLine::SINGLE_CACHE_LINE>(global(x));
    if (GetBlockIdx() == 1)
        global(x).SetValue(tile, global(x).GetValue(0));
}

enum MatmulBug {
    TRANSPOSE,
    NO_WAIT,
    NO_END,
    SMALL_WORKSPACE,
    EARLY_OVERWRITE
};

__global__ __mix__(1, 1) void multiply(__gm__ half *in, __gm__ float *out, TCubeTiling tiling,
                                       MatmulBug bug)
{
    using In = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    using Out = MatmulType<TPosition::GM, CubeFormat::ND, float>;
    TPipe pipe;
    Matmul<In, In, Out> products[2];
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), products[0], &tiling, products[1], &tiling);
    for (auto &product : products) {
        product.SetTensorA(global(in), bug == TRANSPOSE);
        product.SetTensorB(global(in));
        if (bug == NO_END) {
            product.IterateAll(global(out));
            continue;
        }
        if (bug == SMALL_WORKSPACE) {
            product.SetWorkspace(out, tiling.singleCoreN);
            product.Iterate<false>();
            continue;
        }
        product.IterateAll<false>(global(out), 0, false, true);
        if (bug == EARLY_OVERWRITE)
            store_ones(reinterpret_cast<__gm__ int *>(in), tile);
        if (bug != NO_WAIT)
            product.WaitIterateAll();
        PipeBarrier<PIPE_ALL>();
        DataCopy(local().ReinterpretCast<float>(), global(out), tile);
        PipeBarrier<PIPE_ALL>();
    }
}
