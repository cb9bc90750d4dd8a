/* cross_core.h: flags and barriers between cores. See docs/core-sync.md. */
#ifndef AICPU_ASCEND_C_CROSS_CORE_H
#define AICPU_ASCEND_C_CROSS_CORE_H

#include "tensor.h"

namespace AscendC
{

/* In hardware. */

struct SyncAllConfig {
    pipe_t triggerPipe;
    pipe_t waitPipe;
};

inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = { PIPE_ALL, PIPE_ALL };

template <bool isAIVOnly = true>
__AICORE_CALL void SyncAll()
{
    __AICORE_TOLERATES(__AICORE_IS_SPLIT, "SyncAll", "the form without workspaces");
    aicpu_abi_core_sync_all(isAIVOnly);
}

template <bool isAIVOnly, const SyncAllConfig &config, typename None = void>
__AICORE_CALL void SyncAll()
{
    __AICORE_NEEDS(None, __AICPU_ARCH__ == 3510, "SyncAll with a SyncAllConfig");
    if (isAIVOnly)
        aicpu_abi_core_sync_pipes(config.triggerPipe, config.waitPipe);
    else
        aicpu_abi_core_sync_all(false);
}

/* On the device, flags between cores live at this address. Ours need no global memory. */
inline void SetSyncBaseAddr(uint64_t) {}

template <uint8_t mode, pipe_t pipe>
__AICORE_CALL void CrossCoreSetFlag(uint16_t id)
{
    static_assert(mode <= 2 || (mode == 4 && __AICPU_ARCH__ == 3510),
                  "CrossCoreSetFlag has the modes 0, 1 and 2, and on dav-3510 also 4");
    __AICORE_TOLERATES(__AICORE_IS_SPLIT, "CrossCoreSetFlag", "this call");
    if constexpr (mode != 0)
        __AICORE_USES(AICORE_USES_BLOCK_FLAGS);
    aicpu_abi_core_cross_set(mode, pipe, id);
}

template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
__AICORE_CALL void CrossCoreWaitFlag(uint16_t id)
{
    aicpu_abi_core_cross_wait(mode, pipe, id);
}

/* Older names, for a flag between the cube core and the vector cores of one block. */

template <pipe_t pipe>
__AICORE_CALL void NotifyEvent(uint16_t id)
{
    CrossCoreSetFlag<2, pipe>(id);
}

template <int = 0>
__AICORE_CALL void WaitEvent(uint16_t id)
{
    CrossCoreWaitFlag(id);
}

/* Through global memory. */

template <bool isAIVOnly = true>
__AICORE_CALL void SyncAll(const GlobalTensor<int32_t> &global, const LocalTensor<int32_t> &local,
                           int32_t usedCores = 0)
{
    __AICORE_TOLERATES(__AICPU_ARCH__ != 3002, "SyncAll", "this call");
    __AICORE_TOLERATES(isAIVOnly, "SyncAll", "workspaces with isAIVOnly = false");
    aicpu_abi_core_sync_some(&global.__view, &local.__view, usedCores);
}

#define __AICORE_BLOCK_FLAG(call, function)                                                        \
    template <bool isAIVOnly = true, typename None = void>                                         \
    __AICORE_CALL void call(const GlobalTensor<int32_t> &global,                                   \
                            const LocalTensor<int32_t> &local, int32_t blockIdx, int32_t eventID)  \
    {                                                                                              \
        __AICORE_NEEDS(None, __AICPU_ARCH__ != 3002, #call);                                       \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        const aicore_block_flag flag = { &global.__view, &local.__view, blockIdx, eventID,         \
                                         isAIVOnly };                                              \
        function(&flag);                                                                           \
    }

__AICORE_BLOCK_FLAG(IBSet, aicpu_abi_core_block_set)
__AICORE_BLOCK_FLAG(IBWait, aicpu_abi_core_block_wait)

#define __AICORE_TURN(call, function)                                                              \
    template <typename None = void>                                                                \
    __AICORE_CALL void call(const GlobalTensor<int32_t> &global,                                   \
                            const LocalTensor<int32_t> &local)                                     \
    {                                                                                              \
        __AICORE_NEEDS(None, __AICORE_IS_SPLIT || __AICPU_ARCH__ == 2002, #call);                  \
        __AICORE_USES(AICORE_USES_VECTOR);                                                         \
        function(&global.__view, &local.__view);                                                   \
    }

__AICORE_TURN(InitDetermineComputeWorkspace, aicpu_abi_core_begin_turns)
__AICORE_TURN(WaitPreBlock, aicpu_abi_core_wait_turn)
__AICORE_TURN(NotifyNextBlock, aicpu_abi_core_pass_turn)

enum class PipeMode : uint8_t {
    SCALAR_MODE,
    MTE3_MODE,
    MAX
};

template <PipeMode pipeMode>
class GroupBarrier
{
    static_assert(pipeMode == PipeMode::MTE3_MODE, "GroupBarrier takes only MTE3_MODE");

    aicore_group_barrier __state;

public:
    template <typename None = void>
    GroupBarrier(GM_ADDR workspace, uint32_t arriveSize, uint32_t waitSize)
        : __state{ workspace, arriveSize, waitSize }
    {
        __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "GroupBarrier");
    }

    __AICORE_CALL void Arrive(uint32_t arriveIndex)
    {
        __AICORE_USES(AICORE_USES_VECTOR);
        aicpu_abi_core_group_arrive(&__state, arriveIndex);
    }

    __AICORE_CALL void Wait(uint32_t waitIndex)
    {
        __AICORE_USES(AICORE_USES_VECTOR);
        aicpu_abi_core_group_wait(&__state, waitIndex);
    }

    uint64_t GetWorkspaceLen() const
    {
        const uint64_t slots =
            __state.arrivers > __state.waiters ? __state.arrivers : __state.waiters;
        return slots * AICORE_GROUP_SLOT_BYTES;
    }
};

/* The next free address in the memory that a kernel keeps for messages between cores. */
class KfcWorkspace
{
    GM_ADDR __next;

public:
    template <typename None = void>
    KfcWorkspace(GM_ADDR workspace) : __next(workspace)
    {
        __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "KfcWorkspace");
    }

    GM_ADDR GetKfcWorkspace() const { return __next; }
    void UpdateKfcWorkspace(uint32_t offset) { __next += offset; }
};

} // namespace AscendC

#endif
