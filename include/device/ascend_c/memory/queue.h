/* queue.h: TQue and its relatives, which pass tensors from one pipe of a core to another, and TBuf,
 * which only holds memory. */
#ifndef AICPU_ASCEND_C_MEMORY_QUEUE_H
#define AICPU_ASCEND_C_MEMORY_QUEUE_H

#include "../tensor.h"

namespace AscendC
{

using TBufHandle = uint8_t *;

struct TQueConfig {
    bool nd2nz = false;
    bool nz2nd = false;
    bool scmBlockGroup = false;
    uint32_t bufferLen = 0;
    uint32_t bufferNumber = 0;
    uint32_t consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false;
    bool enableLoopQueue = false;
};

} // namespace AscendC

namespace aicpu_ascendc
{

/* Where the tensors of a TQue come from, and where they go. */
constexpr AscendC::TPosition source_of(AscendC::TPosition at)
{
    using P = AscendC::TPosition;
    if (at == P::VECIN || at == P::A1 || at == P::B1 || at == P::C1 || at == P::TSCM)
        return P::GM;
    return at == P::A2                         ? P::A1
           : at == P::B2                       ? P::B1
           : at == P::C2 || at == P::C2PIPE2GM ? P::C1
                                               : at;
}

constexpr AscendC::TPosition target_of(AscendC::TPosition at)
{
    using P = AscendC::TPosition;
    return at == P::VECOUT || at == P::CO2 ? P::GM : at == P::CO1 ? P::CO2 : at;
}

constexpr aicore_route route_of(AscendC::TPosition source, AscendC::TPosition target)
{
    return { uint8_t(source), uint8_t(target) };
}

/* The last argument of a queue's template is a number, or the address of a TQueConfig. */
template <typename Mask>
constexpr AscendC::TQueConfig config_of(Mask mask)
{
    if constexpr (std::is_pointer_v<Mask>)
        return *mask;
    else
        return { bool(int(mask) & 1), bool(int(mask) & 2), bool(int(mask) & 4) };
}

/* What a queue and a TBuf share. A pool of the kernel's own gives them memory with these two calls.
 * On the device, a handle holds the state of a buffer. Here the queue holds it. */
struct queue_base {
    aicore_queue __queue;

    __AICORE_CALL void InitStartBufHandle(AscendC::TBufHandle, uint8_t count, uint32_t)
    {
        aicpu_abi_core_open_queue("InitStartBufHandle", &__queue, count);
    }

    template <typename Pool>
    __AICORE_CALL void InitBufHandle(Pool *, uint32_t index, AscendC::TBufHandle, uint32_t address,
                                     uint32_t size)
    {
        aicpu_abi_core_place_buffer("InitBufHandle", &__queue, index, address, size);
    }
};

} // namespace aicpu_ascendc

namespace AscendC
{

#define __AICORE_NEEDS_DEPTH(call)                                                                 \
    static_assert(depth != 0, call " is not for a queue of depth 0, which works in place")

template <TPosition source, TPosition target, int32_t depth, auto mask = 0>
class TQueBind : public aicpu_ascendc::queue_base
{
    static constexpr TQueConfig __config = aicpu_ascendc::config_of(mask);

    static_assert(depth >= 0 && depth <= AICORE_MAX_BUFFERS, "a queue's depth is from 0 to 64");
    static_assert(__AICPU_ARCH__ != 2002 ||
                      !((__config.nd2nz && (target == TPosition::A1 || target == TPosition::B1)) ||
                        (__config.nz2nd && source == TPosition::CO2)),
                  "aicpu lacks queues that convert between ND and NZ");

public:
    constexpr TQueBind()
        : queue_base{ { aicpu_ascendc::route_of(source, target), depth, __config.bufferNumber,
                        __config.bufferLen } }
    {
    }

    template <typename T>
    __AICORE_CALL LocalTensor<T> AllocTensor()
    {
        __AICORE_NEEDS_DEPTH("AllocTensor without an argument");
        return LocalTensor<T>(aicpu_abi_core_alloc_tensor(&__queue));
    }

    template <typename T>
    __AICORE_CALL void AllocTensor(LocalTensor<T> &tensor)
    {
        static_assert(depth == 0, "AllocTensor with an argument needs a queue of depth 0");
        tensor = LocalTensor<T>(aicpu_abi_core_alloc_tensor(&__queue));
    }

    template <typename T>
    __AICORE_CALL bool EnQue(const LocalTensor<T> &tensor)
    {
        return aicpu_abi_core_enqueue(&__queue, &tensor.__view, __queue.route);
    }

    template <TPosition from, TPosition to, typename T>
    __AICORE_CALL bool EnQue(const LocalTensor<T> &tensor)
    {
        return aicpu_abi_core_enqueue(&__queue, &tensor.__view, aicpu_ascendc::route_of(from, to));
    }

    template <typename T>
    __AICORE_CALL LocalTensor<T> DeQue()
    {
        return DeQue<source, target, T>();
    }

    template <TPosition from, TPosition to, typename T>
    __AICORE_CALL LocalTensor<T> DeQue()
    {
        __AICORE_NEEDS_DEPTH("DeQue without an argument");
        return LocalTensor<T>(aicpu_abi_core_dequeue(&__queue, aicpu_ascendc::route_of(from, to)));
    }

    template <typename T>
    __AICORE_CALL void DeQue(LocalTensor<T> &tensor)
    {
        static_assert(depth == 0, "DeQue with an argument needs a queue of depth 0");
        aicpu_abi_core_dequeue_in_place(&__queue, &tensor.__view);
    }

    template <typename T>
    __AICORE_CALL void FreeTensor(const LocalTensor<T> &tensor)
    {
        aicpu_abi_core_free_tensor(&__queue, &tensor.__view);
    }

    __AICORE_CALL void FreeAllEvent()
    {
        __AICORE_NEEDS_DEPTH("FreeAllEvent");
        aicpu_abi_core_free_events(&__queue);
    }

    bool HasIdleBuffer() const
    {
        __AICORE_NEEDS_DEPTH("HasIdleBuffer");
        return uint32_t(__builtin_popcountll(__queue.taken)) < __queue.count;
    }

    int32_t GetTensorCountInQue() const
    {
        __AICORE_NEEDS_DEPTH("Asking what a queue holds");
        return __queue.length;
    }

    bool HasTensorInQue() const { return GetTensorCountInQue() != 0; }
    bool VacantInQue() const { return GetTensorCountInQue() < depth; }
};

template <TPosition position, int32_t depth, auto mask = 0>
class TQue : public TQueBind<aicpu_ascendc::source_of(position), aicpu_ascendc::target_of(position),
                             depth, mask>
{
};

template <TPosition source, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<source, TPosition::TSCM, depth, mask>;

template <TPosition position = TPosition::LCM>
class TBuf : public aicpu_ascendc::queue_base
{
public:
    constexpr TBuf() : queue_base{ { aicpu_ascendc::route_of(position, position), AICORE_TBUF } } {}

    template <typename T>
    __AICORE_CALL LocalTensor<T> Get()
    {
        return LocalTensor<T>(aicpu_abi_core_buffer_part(&__queue, 0, 0));
    }

    template <typename T>
    __AICORE_CALL LocalTensor<T> Get(uint32_t count)
    {
        return GetWithOffset<T>(count, 0);
    }

    template <typename T>
    __AICORE_CALL LocalTensor<T> GetWithOffset(uint32_t count, uint32_t offset)
    {
        const uint64_t size = aicpu_ascendc::bytes_of<PrimT<T>>(count);
        return { aicpu_abi_core_buffer_part(&__queue, offset, size), count };
    }

    /* Some kernels use a TBuf as they would use a queue. Its one buffer is always theirs. */
    template <typename T>
    __AICORE_CALL LocalTensor<T> AllocTensor()
    {
        return Get<T>();
    }

    template <typename T>
    void FreeTensor(const LocalTensor<T> &)
    {
    }
};

} // namespace AscendC

#endif
