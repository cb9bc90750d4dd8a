/* cube_group.h: groups of cube cores, which serve messages from any of the vector cores. */
#ifndef AICPU_ASCEND_C_CUBE_GROUP_H
#define AICPU_ASCEND_C_CUBE_GROUP_H

#include <aicpu/aicore/cube_group_abi.h>

#include "cross_core.h"

namespace AscendC
{

enum class CubeMsgState : uint8_t {
    FREE,
    VALID,
    QUIT,
    FAKE
};

struct CubeGroupMsgHead {
    CubeMsgState msgState;
    uint8_t aivID;
};

template <typename Message>
class CubeResGroupHandle
{
    /* A message from MTE3 follows that pipe's earlier stores. */
    template <PipeMode mode>
    __AICORE_CALL uint16_t __post(Message *to, const Message *body, aicore_message_state state)
    {
        if (mode == PipeMode::MTE3_MODE)
            aicpu_abi_core_barrier(PIPE_ALL);
        return aicpu_abi_core_group_post(&__group, to, body, state);
    }

public:
    aicore_cube_group __group = {};

    CubeResGroupHandle() = default;

    __AICORE_CALL CubeResGroupHandle(GM_ADDR workspace, uint8_t blockStart, uint8_t blockSize,
                                     uint8_t msgQueueSize, uint8_t)
        : __group{ workspace, sizeof(Message), blockStart, blockSize, msgQueueSize, false, 0, {} }
    {
        __AICORE_NEEDS(Message, __AICORE_IS_SPLIT, "CubeResGroupHandle");
        static_assert(sizeof(Message) % 64 == 0 && __builtin_offsetof(Message, head) == 0,
                      "a message starts with `head`, and its size is a multiple of 64 bytes");
        __AICORE_USES(AICORE_USES_BLOCK_FLAGS);
        aicpu_abi_core_group_open(&__group);
    }

    __AICORE_CALL void AssignQueue(uint8_t queue) { aicpu_abi_core_group_assign(&__group, queue); }

    template <PipeMode mode = PipeMode::SCALAR_MODE>
    __AICORE_CALL Message *AllocMessage()
    {
        return static_cast<Message *>(aicpu_abi_core_group_allocate(&__group));
    }

    template <PipeMode mode = PipeMode::SCALAR_MODE>
    __AICORE_CALL uint16_t PostMessage(Message *message, Message &body)
    {
        return __post<mode>(message, &body, AICORE_MESSAGE_VALID);
    }

    __AICORE_CALL uint16_t PostFakeMsg(Message *message)
    {
        return __post<PipeMode::SCALAR_MODE>(message, nullptr, AICORE_MESSAGE_FAKE);
    }

    __AICORE_CALL void SetQuit(Message *message)
    {
        __post<PipeMode::SCALAR_MODE>(message, nullptr, AICORE_MESSAGE_QUIT);
    }

    template <bool sync = true>
    __AICORE_CALL bool Wait(uint16_t offset)
    {
        return aicpu_abi_core_group_is_served(&__group, offset, sync);
    }

    __AICORE_CALL uint16_t FreeMessage(Message *message,
                                       CubeMsgState waitState = CubeMsgState::FREE)
    {
        return aicpu_abi_core_group_free(&__group, message, aicore_message_state(waitState));
    }

    __AICORE_CALL void SetSkipMsg(uint8_t count) { aicpu_abi_core_group_skip(&__group, count); }
};

/* On a cube core of the group, this returns only after all the core's queues have quit. */
template <int groupID, class Worker, template <class, class> class Callbacks, typename Message>
__AICORE_CALL CubeResGroupHandle<Message> CreateCubeResGroup(KfcWorkspace &desc, uint8_t blockStart,
                                                             uint8_t blockSize,
                                                             uint8_t msgQueueSize, GM_ADDR tiling)
{
    CubeResGroupHandle<Message> handle(desc.GetKfcWorkspace(), blockStart, blockSize, msgQueueSize,
                                       0);
    desc.UpdateKfcWorkspace(AICORE_GROUP_DEPTH * msgQueueSize * sizeof(Message));
    if (aicpu_abi_core_group_has_me(&handle.__group)) {
        Worker worker;
        Callbacks<Worker, Message> callbacks;
        callbacks.Init(callbacks, worker, tiling);
        while (void *message = aicpu_abi_core_group_receive(&handle.__group))
            callbacks.Call(worker, static_cast<Message *>(message), handle);
    }
    return handle;
}

} // namespace AscendC

#endif
