/* tpipe.h: TPipe, which gives local memory to queues and pools, and event ids to the kernel. */
#ifndef AICPU_ASCEND_C_TPIPE_H
#define AICPU_ASCEND_C_TPIPE_H

#include "dma/copy.h"
#include "memory/pool.h"
#include "std/tuple.h"
#include "sync.h"

namespace AscendC
{

class TPipe : public aicpu_ascendc::allocator<TPipe>
{
    /* The copy is ordered against all other work of the core, because no queue does that for it. */
    template <bool is_write, typename Spm, typename T, typename Amount>
    __AICORE_CALL static void __copy_alone(const Spm &spm, const LocalTensor<T> &tensor,
                                           const Amount &amount)
    {
        PipeBarrier<PIPE_ALL>();
        if constexpr (is_write)
            DataCopy(spm, tensor, amount);
        else
            DataCopy(tensor, spm, amount);
        PipeBarrier<PIPE_ALL>();
    }

    template <bool is_write, typename T, typename Amount>
    __AICORE_CALL static void __copy_spm(const LocalTensor<T> &tensor, const Amount &amount,
                                         int32_t offset)
    {
        __AICORE_NEEDS(T, __AICPU_ARCH__ != 3002, "An SPM buffer");
        const aicore_tensor_view view =
            aicpu_abi_core_spm(is_write ? "WriteSpmBuffer" : "ReadSpmBuffer", offset);
        if constexpr (__has_spm_in_l1)
            if (view.position != AICORE_POSITION_GM)
                return __copy_alone<is_write>(LocalTensor<T>(view), tensor, amount);
        GlobalTensor<T> spm;
        spm.__view = view;
        __copy_alone<is_write>(spm, tensor, amount);
    }

    template <typename T>
    static uint32_t __in_whole_blocks(int32_t count)
    {
        constexpr uint32_t block = aicpu_ascendc::count_in<PrimT<T>>(ONE_BLK_SIZE);
        return (count + block - 1) / block * block;
    }

    static constexpr bool __has_spm_in_l1 = __AICORE_BY_PRODUCT(false, false, false, true, true);

public:
    __AICORE_CALL TPipe() { Init(); }
    __AICORE_CALL ~TPipe() { Destroy(); }

    /* A pipe's state is kept in the core. So a copy uses the same pipe, and never destroys it. */
    TPipe(const TPipe &) {}
    TPipe &operator=(const TPipe &) = default;

    static aicore_pool *__source() { return nullptr; }

    __AICORE_CALL void Init() { aicpu_abi_core_pipe_open(this); }
    __AICORE_CALL void Reset() { aicpu_abi_core_pipe_reset(); }
    __AICORE_CALL void DestroyWithoutPipeAll() { aicpu_abi_core_pipe_close(this); }

    __AICORE_CALL void Destroy()
    {
        if (aicpu_abi_core_pipe() == this)
            PipeBarrier<PIPE_ALL>();
        DestroyWithoutPipeAll();
    }

    using allocator::InitBuffer;

    /* Each tuple has the address and the size of one buffer. */
    template <typename Queue, typename... Addresses, typename... Sizes>
    __AICORE_CALL bool InitBuffer(Queue &queue, const Std::tuple<Addresses, Sizes> &...buffers)
    {
        static_assert(sizeof...(buffers) != 0, "InitBuffer needs a size, or addresses");
        uint32_t index = 0;
        aicpu_abi_core_open_queue("InitBuffer", &queue.__queue, sizeof...(buffers));
        (aicpu_abi_core_place_buffer("InitBuffer", &queue.__queue, index++, Std::get<0>(buffers),
                                     Std::get<1>(buffers)),
         ...);
        return true;
    }

    /* GetPhyAddr gives an offset, so the base that a kernel subtracts from it is 0. */
    template <typename T = void>
    uint8_t *GetBaseAddr(int8_t) const
    {
        __AICORE_NEEDS_CPU_DEBUG(T, "GetBaseAddr");
        return nullptr;
    }

    template <typename T>
    __AICORE_CALL void InitSpmBuffer(const GlobalTensor<T> &workspace, int32_t size)
    {
        __AICORE_NEEDS(T, __AICPU_ARCH__ != 3002, "An SPM buffer");
        aicpu_abi_core_init_spm(&workspace.__view, size);
    }

    template <typename T = void>
    __AICORE_CALL void InitSpmBuffer(int32_t size)
    {
        __AICORE_NEEDS(T, __has_spm_in_l1, "An SPM buffer in L1");
        aicpu_abi_core_init_spm(nullptr, size);
    }

#define __AICORE_SPM_CALL(name, is_write)                                                          \
    template <typename T>                                                                          \
    __AICORE_CALL void name(const LocalTensor<T> &tensor, const DataCopyParams &params,            \
                            int32_t offset = 0)                                                    \
    {                                                                                              \
        __copy_spm<is_write>(tensor, params, offset);                                              \
    }                                                                                              \
    template <typename T>                                                                          \
    __AICORE_CALL void name(const LocalTensor<T> &tensor, int32_t count, int32_t offset = 0)       \
    {                                                                                              \
        __copy_spm<is_write>(tensor, __in_whole_blocks<T>(count), offset);                         \
    }
    __AICORE_SPM_CALL(WriteSpmBuffer, true)
    __AICORE_SPM_CALL(ReadSpmBuffer, false)

    __AICORE_CALL TEventID FetchEventID(HardEvent event)
    {
        return aicpu_abi_core_event_id(uint32_t(event), false);
    }

    template <HardEvent event>
    __AICORE_CALL TEventID FetchEventID()
    {
        return FetchEventID(event);
    }

    template <HardEvent event>
    __AICORE_CALL TEventID AllocEventID()
    {
        return aicpu_abi_core_event_id(uint32_t(event), true);
    }

    template <HardEvent event>
    __AICORE_CALL void ReleaseEventID(TEventID id)
    {
        aicpu_abi_core_release_event_id(uint32_t(event), id);
    }
};

template <typename T, TPosition position>
__AICORE_CALL bool PopStackBuffer(LocalTensor<T> &tensor)
{
    tensor = LocalTensor<T>(aicpu_abi_core_unused(aicore_position(position)));
    return tensor.GetSize() != 0;
}

} // namespace AscendC

inline AscendC::TPipe *GetTPipePtr()
{
    return static_cast<AscendC::TPipe *>(aicpu_abi_core_pipe());
}

namespace AscendC
{
using ::GetTPipePtr;
}

#endif
