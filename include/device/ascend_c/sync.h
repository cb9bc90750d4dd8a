/* sync.h: flags and barriers, between the pipes of one core and between cores. */
#ifndef AICPU_ASCEND_C_SYNC_H
#define AICPU_ASCEND_C_SYNC_H

#include "tensor.h"

/* The vendor's compiler declares these before it reads a file. So a program may define macros of
 * the same names, with the same values, before it includes this header. */
enum event_t {
#ifndef EVENT_ID0
    EVENT_ID0 = 0,
#endif
#ifndef EVENT_ID1
    EVENT_ID1 = 1,
#endif
#ifndef EVENT_ID2
    EVENT_ID2 = 2,
#endif
#ifndef EVENT_ID3
    EVENT_ID3 = 3,
#endif
#ifndef EVENT_ID4
    EVENT_ID4 = 4,
#endif
#ifndef EVENT_ID5
    EVENT_ID5 = 5,
#endif
#ifndef EVENT_ID6
    EVENT_ID6 = 6,
#endif
#ifndef EVENT_ID7
    EVENT_ID7 = 7,
#endif
    __AICORE_LAST_EVENT_ID = 7
};

namespace AscendC
{

#define __AICORE_EVENTS(a, b) a##_##b = PIPE_##a * 8 + PIPE_##b, b##_##a = PIPE_##b * 8 + PIPE_##a

enum HardEvent : uint8_t {
    __AICORE_EVENTS(S, V),
    __AICORE_EVENTS(S, MTE2),
    __AICORE_EVENTS(S, MTE3),
    __AICORE_EVENTS(V, MTE2),
    __AICORE_EVENTS(V, MTE3),
    __AICORE_EVENTS(MTE2, MTE3),
    __AICORE_EVENTS(M, MTE1),
    __AICORE_EVENTS(M, MTE2),
    __AICORE_EVENTS(M, FIX),
    __AICORE_EVENTS(MTE1, MTE2),
    __AICORE_EVENTS(MTE1, MTE3),
    __AICORE_EVENTS(MTE1, FIX),
    __AICORE_EVENTS(FIX, MTE2),
    __AICORE_EVENTS(FIX, MTE3),
};

using TEventID = int8_t;

template <HardEvent event>
void SetFlag(int32_t id)
{
    aicpu_abi_core_set_flag(event, id);
}

template <HardEvent event>
void WaitFlag(int32_t id)
{
    aicpu_abi_core_wait_flag(event, id);
}

/* This has nothing to wait for, because each of a core's calls finishes before it returns. */
template <pipe_t pipe>
void PipeBarrier()
{
    static_assert(pipe != PIPE_S, "PipeBarrier cannot take PIPE_S");
}

template <bool isAIVOnly = true>
void SyncAll()
{
    aicpu_abi_core_sync_all(isAIVOnly);
}

template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t> &global, const LocalTensor<int32_t> &local,
             int32_t usedCores = 0)
{
    aicpu_abi_core_sync_some(&global.__view, &local.__view, usedCores);
}

/* On the device, flags between cores live at this address. Ours need no global memory. */
inline void SetSyncBaseAddr(uint64_t) {}

template <uint8_t mode, pipe_t pipe>
void CrossCoreSetFlag(uint16_t id)
{
    static_assert(mode <= 2, "CrossCoreSetFlag has the modes 0, 1 and 2");
    if constexpr (mode != 0)
        __AICORE_USES(AICORE_USES_BLOCK_FLAGS);
    aicpu_abi_core_cross_set(mode, id);
}

template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id)
{
    aicpu_abi_core_cross_wait(id);
}

} // namespace AscendC

#endif
