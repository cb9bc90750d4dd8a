/* sync.h: flags and barriers, between the pipes of one core. */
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
__AICORE_CALL void SetFlag(int32_t id)
{
    __AICORE_TOLERATES(__AICPU_ARCH__ != 3002, "SetFlag", "this call outside a TQueSync");
    aicpu_abi_core_set_flag(event, id);
}

template <HardEvent event>
__AICORE_CALL void WaitFlag(int32_t id)
{
    aicpu_abi_core_wait_flag(event, id);
}

template <pipe_t src, pipe_t dst>
class TQueSync
{
    static_assert(src != dst && src != PIPE_ALL && dst != PIPE_ALL,
                  "TQueSync takes two different pipes; within one pipe, use PipeBarrier");

public:
    __AICORE_CALL void SetFlag(TEventID id) { aicpu_abi_core_set_flag(src * 8 + dst, id); }
    __AICORE_CALL void WaitFlag(TEventID id) { aicpu_abi_core_wait_flag(src * 8 + dst, id); }
};

template <pipe_t pipe>
__AICORE_CALL void PipeBarrier()
{
    static_assert(pipe != PIPE_S, "PipeBarrier cannot take PIPE_S");
    aicpu_abi_core_barrier(pipe);
}

/* These two act only where a framework has fused several kernels into one. Kernels that are
 * launched one by one never overlap in a stream, on the device as here. */
template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_FIX, bool FORCE = false>
void SetNextTaskStart()
{
}

template <bool FORCE = false>
void WaitPreTaskEnd()
{
}

} // namespace AscendC

#endif
