/* cube_group_abi.h: the C functions behind CubeResGroupHandle. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_CUBE_GROUP_ABI_H
#define AICPU_AICORE_CUBE_GROUP_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* How many messages a queue holds. */
#define AICORE_GROUP_DEPTH 4

/* The first byte of a message. A workspace of zeros has only free ones. */
enum aicore_message_state {
    AICORE_MESSAGE_FREE,
    AICORE_MESSAGE_VALID,
    AICORE_MESSAGE_QUIT,
    AICORE_MESSAGE_FAKE
};

/* One core's view of a group. The header sets the fields up to `queues`, and zeroes the rest. */
struct aicore_cube_group {
    uint8_t *workspace;
    uint32_t message_bytes;
    uint8_t first_block, blocks; /* twice the numbers of cube cores */
    uint8_t queues;

    bool has_queue;
    uint8_t queue;      /* a vector core's own, or the one that a cube core looks at */
    uint8_t turns[256]; /* for each queue, which of its messages comes next */
};

void aicpu_abi_core_group_open(const struct aicore_cube_group *group);

/* For vector cores. A cube core has served the group before it comes to these, and skips them. */

void aicpu_abi_core_group_assign(struct aicore_cube_group *group, uint8_t queue);
void *aicpu_abi_core_group_allocate(struct aicore_cube_group *group);

/* `body` may be NULL. Returns the number of the message. */
uint16_t aicpu_abi_core_group_post(const struct aicore_cube_group *group, void *message,
                                   const void *body, enum aicore_message_state state);
bool aicpu_abi_core_group_is_served(const struct aicore_cube_group *group, uint16_t number,
                                    bool waits);

/* For cube cores. */

bool aicpu_abi_core_group_has_me(const struct aicore_cube_group *group);

/* Waits for the next message to this core. Returns NULL once all its queues have quit. */
void *aicpu_abi_core_group_receive(struct aicore_cube_group *group);

/* First waits for the state, unless that is FREE. Returns the number of the message. */
uint16_t aicpu_abi_core_group_free(const struct aicore_cube_group *group, void *message,
                                   enum aicore_message_state awaited);
void aicpu_abi_core_group_skip(struct aicore_cube_group *group, uint8_t count);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
