/* tpipe.h: the classes that allocate local memory: TPipe with its TQue and TBuf, and
 * LocalMemAllocator. */
#ifndef AICPU_ASCEND_C_TPIPE_H
#define AICPU_ASCEND_C_TPIPE_H

#include "sync.h"

namespace aicpu_ascendc
{

/* The position that LocalMemAllocator uses if it is given none, indexed by Hardware. */
constexpr AscendC::TPosition usual_positions[] = {
    AscendC::TPosition::GM, AscendC::TPosition::VECCALC,  AscendC::TPosition::A1,
    AscendC::TPosition::A2, AscendC::TPosition::B2,       AscendC::TPosition::CO1,
    AscendC::TPosition::C2, AscendC::TPosition::C2PIPE2GM
};

} // namespace aicpu_ascendc

namespace AscendC
{

template <TPosition source, TPosition target, int32_t depth, auto mask = 0>
class TQueBind
{
    static_assert(depth >= 1 && depth <= AICORE_MAX_BUFFERS, "a queue's depth is from 1 to 64");

public:
    aicore_queue __queue = { aicore_position(target == TPosition::GM ? source : target), depth };

    template <typename T>
    LocalTensor<T> AllocTensor()
    {
        return LocalTensor<T>(aicpu_abi_core_alloc_tensor(&__queue));
    }

    template <typename T>
    bool EnQue(const LocalTensor<T> &tensor)
    {
        return aicpu_abi_core_enqueue(&__queue, &tensor.__view);
    }

    template <typename T>
    LocalTensor<T> DeQue()
    {
        return LocalTensor<T>(aicpu_abi_core_dequeue(&__queue));
    }

    template <typename T>
    void FreeTensor(const LocalTensor<T> &tensor)
    {
        aicpu_abi_core_free_tensor(&__queue, &tensor.__view);
    }

    bool HasTensorInQue() const { return __queue.length != 0; }
    bool VacantInQue() const { return __queue.length < __queue.depth; }
    int32_t GetTensorCountInQue() const { return __queue.length; }
};

template <TPosition position, int32_t depth, auto mask = 0>
class TQue : public TQueBind<position, position, depth, mask>
{
};

template <TPosition source, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<source, TPosition::TSCM, depth, mask>;

template <TPosition position = TPosition::LCM>
class TBuf
{
public:
    aicore_queue __queue = { aicore_position(position) };

    template <typename T>
    LocalTensor<T> Get()
    {
        return GetWithOffset<T>(aicpu_ascendc::count_in<T>(__queue.size), 0);
    }

    template <typename T>
    LocalTensor<T> Get(uint32_t count)
    {
        return GetWithOffset<T>(count, 0);
    }

    template <typename T>
    LocalTensor<T> GetWithOffset(uint32_t count, uint32_t offset)
    {
        return { aicpu_abi_core_buffer_part(&__queue, offset, aicpu_ascendc::bytes_of<T>(count)),
                 count };
    }

    /* Some kernels use a TBuf as they would use a queue. Its one buffer is always theirs. */
    template <typename T>
    LocalTensor<T> AllocTensor()
    {
        return Get<T>();
    }

    template <typename T>
    void FreeTensor(const LocalTensor<T> &)
    {
    }
};

class TPipe
{
public:
    TPipe() { aicpu_abi_core_pipe_open(this); }
    ~TPipe() { Destroy(); }

    /* A pipe's state is kept in the core. So a copy uses the same pipe, and never destroys it. */
    TPipe(const TPipe &) {}
    TPipe &operator=(const TPipe &) = default;

    template <TPosition source, TPosition target, int32_t depth, auto mask>
    bool InitBuffer(TQueBind<source, target, depth, mask> &queue, uint8_t count, uint32_t size)
    {
        aicpu_abi_core_init_buffer(&queue.__queue, count, size);
        return true;
    }

    template <TPosition position>
    bool InitBuffer(TBuf<position> &buffer, uint32_t size)
    {
        aicpu_abi_core_init_buffer(&buffer.__queue, 1, size);
        return true;
    }

    void Reset() { aicpu_abi_core_pipe_reset(); }
    void Destroy() { aicpu_abi_core_pipe_close(this); }

    TEventID FetchEventID(HardEvent event)
    {
        return aicpu_abi_core_event_id(uint32_t(event), false);
    }

    template <HardEvent event>
    TEventID FetchEventID()
    {
        return FetchEventID(event);
    }

    template <HardEvent event>
    TEventID AllocEventID()
    {
        return aicpu_abi_core_event_id(uint32_t(event), true);
    }

    template <HardEvent event>
    void ReleaseEventID(TEventID id)
    {
        aicpu_abi_core_release_event_id(uint32_t(event), id);
    }
};

template <Hardware hardware = Hardware::UB>
class LocalMemAllocator
{
    static constexpr TPosition __usual = aicpu_ascendc::usual_positions[int(hardware)];
    uint32_t __next = 0;

    static constexpr bool __holds(TPosition at)
    {
        return at == __usual ||
               (hardware == Hardware::UB && (at == TPosition::VECIN || at == TPosition::VECOUT)) ||
               (hardware == Hardware::L1 &&
                (at == TPosition::B1 || at == TPosition::C1 || at == TPosition::TSCM));
    }

public:
    uint32_t GetCurAddr() const { return __next; }

    template <TPosition position, typename T>
    LocalTensor<T> Alloc(uint32_t count)
    {
        static_assert(__holds(position), "Alloc: that position is not in this allocator's buffer");
        return { aicpu_abi_core_allocate(&__next, aicore_position(position),
                                         aicpu_ascendc::bytes_of<T>(count)),
                 count };
    }

    template <TPosition position, typename T, uint32_t count>
    LocalTensor<T> Alloc()
    {
        return Alloc<position, T>(count);
    }

    template <typename T>
    LocalTensor<T> Alloc(uint32_t count)
    {
        return Alloc<__usual, T>(count);
    }

    template <typename T, uint32_t count>
    LocalTensor<T> Alloc()
    {
        return Alloc<__usual, T>(count);
    }
};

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
