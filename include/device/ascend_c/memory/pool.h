/* pool.h: TBufPool, a part of local memory that the phases of a kernel can share. */
#ifndef AICPU_ASCEND_C_MEMORY_POOL_H
#define AICPU_ASCEND_C_MEMORY_POOL_H

#include "queue.h"

namespace aicpu_ascendc
{

/* The calls that TPipe and TBufPool share. Owner::__source() is the pool, or NULL for the pipe. */
template <typename Owner>
class allocator
{
    aicore_pool *__from() { return static_cast<Owner *>(this)->__source(); }

public:
    template <AscendC::TPosition source, AscendC::TPosition target, int32_t depth, auto mask>
    __AICORE_CALL bool InitBuffer(AscendC::TQueBind<source, target, depth, mask> &queue,
                                  uint8_t count, uint32_t size)
    {
        aicpu_abi_core_init_buffer(__from(), &queue.__queue, count, size);
        return true;
    }

    template <AscendC::TPosition position>
    __AICORE_CALL bool InitBuffer(AscendC::TBuf<position> &buffer, uint32_t size)
    {
        aicpu_abi_core_init_buffer(__from(), &buffer.__queue, 1, size);
        return true;
    }

    template <typename Pool>
    __AICORE_CALL bool InitBufPool(Pool &pool, uint32_t size)
    {
        __AICORE_NEEDS(Pool, __AICPU_ARCH__ != 3002, "InitBufPool");
        aicpu_abi_core_init_pool(__from(), &pool.__pool, size, nullptr);
        return true;
    }

    template <typename Pool, typename Shared>
    __AICORE_CALL bool InitBufPool(Pool &pool, uint32_t size, Shared &shared)
    {
        __AICORE_NEEDS(Pool, __AICPU_ARCH__ != 3002, "InitBufPool");
        aicpu_abi_core_init_pool(__from(), &pool.__pool, size, &shared.__pool);
        return true;
    }
};

constexpr aicore_pool empty_pool(AscendC::TPosition at, uint32_t max_buffers)
{
    return { aicore_position(at), max_buffers };
}

constexpr bool can_hold_pool(AscendC::TPosition at)
{
    using P = AscendC::TPosition;
    return (at >= P::VECIN && at <= P::VECCALC) || at == P::A1 || at == P::B1 || at == P::C1;
}

} // namespace aicpu_ascendc

/* The members of every pool. */
#define __AICORE_POOL(position, max_buffers)                                                       \
    aicore_pool __pool = ::aicpu_ascendc::empty_pool(position, max_buffers);                       \
    __AICORE_CALL void Reset()                                                                     \
    {                                                                                              \
        aicpu_abi_core_pool_reset(&__pool);                                                        \
    }                                                                                              \
    static_assert(::aicpu_ascendc::can_hold_pool(position), "a pool must be in UB or in L1")

/* Goes in the body of a class, and makes it a pool whose InitBuffer is the kernel's own. */
#define EXTERN_IMPL_BUFPOOL(name, position, max_buffers)                                           \
public:                                                                                            \
    uint8_t __handles[max_buffers] = {};                                                           \
    void Init()                                                                                    \
    {                                                                                              \
        __pool.next = __pool.start, __pool.buffers = 0;                                            \
    }                                                                                              \
    ::AscendC::TBufHandle GetBufHandle(uint8_t index)                                              \
    {                                                                                              \
        return __handles + index;                                                                  \
    }                                                                                              \
    uint32_t GetCurAddr() const                                                                    \
    {                                                                                              \
        return __pool.next;                                                                        \
    }                                                                                              \
    void SetCurAddr(uint32_t address)                                                              \
    {                                                                                              \
        __pool.next = address;                                                                     \
    }                                                                                              \
    uint8_t GetCurBufSize() const                                                                  \
    {                                                                                              \
        return uint8_t(__pool.buffers);                                                            \
    }                                                                                              \
    void SetCurBufSize(uint8_t count)                                                              \
    {                                                                                              \
        __pool.buffers = count;                                                                    \
    }                                                                                              \
    __AICORE_POOL(position, max_buffers);

namespace AscendC
{

template <TPosition position, uint32_t bufIDSize = 4>
class TBufPool : public aicpu_ascendc::allocator<TBufPool<position, bufIDSize>>
{
    static_assert(bufIDSize <= 16, "a TBufPool has at most 16 buffers");

public:
    __AICORE_POOL(position, bufIDSize);

    aicore_pool *__source() { return &__pool; }
};

} // namespace AscendC

#endif
