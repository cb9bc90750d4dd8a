/* cube_group.c: the queues through which vector cores send work to a group of cube cores.
 *
 * The queues are in global memory, and the cores poll them past their data caches. The first
 * messages of all queues lie side by side, then the second ones, and so on. Kernels rely on that:
 * they reach the message of the next queue as `message + 1`.
 */
#include <aicpu/aicore/cube_group_abi.h>
#include <aicpu/aicore/sync_abi.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/state/aicore.h"

#define CACHE_LINE 64

/* In `turns`, for a queue that has quit. */
#define HAS_QUIT UINT8_MAX

static uint8_t *message_at(const struct aicore_cube_group *group, size_t number)
{
    return group->workspace + number * group->message_bytes;
}

static uint8_t *next_message(const struct aicore_cube_group *group, size_t queue)
{
    return message_at(group, (size_t)group->turns[queue] * group->queues + queue);
}

static void advance(struct aicore_cube_group *group, size_t queue)
{
    group->turns[queue] = (uint8_t)((group->turns[queue] + 1) % AICORE_GROUP_DEPTH);
}

static uint16_t number_of(const struct aicore_cube_group *group, const uint8_t *message)
{
    const uintptr_t offset = (uintptr_t)message - (uintptr_t)group->workspace;
    AICORE_REQUIRE(group->message_bytes && offset % group->message_bytes == 0 &&
                       offset / group->message_bytes < (size_t)AICORE_GROUP_DEPTH * group->queues,
                   "that address is no message of this group");
    return (uint16_t)(offset / group->message_bytes);
}

static uint8_t state_of(uint8_t *message)
{
    uint8_t state;
    aicpu_abi_core_uncached(message, &state, sizeof state, false);
    return state;
}

static void set_state(uint8_t *message, uint8_t state)
{
    aicpu_abi_core_uncached(message, &state, sizeof state, true);
}

static void await_state(uint8_t *message, uint8_t state)
{
    while (state_of(message) != state)
        continue;
}

/* Every cube core but the last has this many queues. */
static size_t queues_per_core(const struct aicore_cube_group *group)
{
    return divide_up(group->queues, group->blocks / 2U);
}

void aicpu_abi_core_group_open(const struct aicore_cube_group *group)
{
    const struct aicore *core = AICORE_ENTER("CubeResGroupHandle");
    AICORE_REQUIRE(group->workspace, "the workspace is null");
    AICORE_REQUIRE(group->blocks && group->blocks % 2 == 0 && group->first_block % 2 == 0,
                   "blockStart and blockSize count vector cores, and so must be even");
    AICORE_REQUIRE(
        core->launch->cubes && (group->first_block + group->blocks) / 2U <= core->launch->groups,
        "the group ends at cube core %d, and the launch has only %" PRIu32,
        (group->first_block + group->blocks) / 2 - 1, core->launch->groups * core->launch->cubes);
    AICORE_REQUIRE(group->queues > (group->blocks / 2U - 1) * queues_per_core(group),
                   "%d queues leave none for the last of %d cube cores", group->queues,
                   group->blocks / 2);
}

void aicpu_abi_core_group_assign(struct aicore_cube_group *group, uint8_t queue)
{
    if (AICORE_ENTER("AssignQueue")->unit == UNIT_CUBE)
        return;
    AICORE_REQUIRE(queue < group->queues, "there is no queue %d; the group has %d", queue,
                   group->queues);
    group->queue = queue;
    group->has_queue = true;
}

void *aicpu_abi_core_group_allocate(struct aicore_cube_group *group)
{
    if (AICORE_ENTER("AllocMessage")->unit == UNIT_CUBE)
        return group->workspace;
    AICORE_REQUIRE(group->has_queue, "this core has no queue; call AssignQueue first");
    uint8_t *message = next_message(group, group->queue);
    await_state(message, AICORE_MESSAGE_FREE);
    advance(group, group->queue);
    return message;
}

uint16_t aicpu_abi_core_group_post(const struct aicore_cube_group *group, void *message,
                                   const void *body, enum aicore_message_state state)
{
    if (AICORE_ENTER(body                           ? "PostMessage"
                     : state == AICORE_MESSAGE_QUIT ? "SetQuit"
                                                    : "PostFakeMsg")
            ->unit == UNIT_CUBE)
        return 0;
    const uint16_t number = number_of(group, message);
    /* The state goes last, since the cube core takes the message as soon as it sees that. */
    for (size_t at = 0; body && at < group->message_bytes; at += sizeof(uint64_t)) {
        uint8_t word[sizeof(uint64_t)];
        memcpy(word, (const char *)body + at, sizeof word);
        word[0] = at ? word[0] : AICORE_MESSAGE_FREE;
        aicpu_abi_core_uncached((char *)message + at, word, sizeof word, true);
    }
    set_state(message, state);
    return number;
}

bool aicpu_abi_core_group_is_served(const struct aicore_cube_group *group, uint16_t number,
                                    bool waits)
{
    if (AICORE_ENTER("Wait")->unit == UNIT_CUBE)
        return true;
    uint8_t *message = message_at(group, number);
    (void)number_of(group, message);
    if (waits)
        await_state(message, AICORE_MESSAGE_FREE);
    return waits || state_of(message) == AICORE_MESSAGE_FREE;
}

bool aicpu_abi_core_group_has_me(const struct aicore_cube_group *group)
{
    const struct aicore *core = AICORE_ENTER("CreateCubeResGroup");
    return core->unit == UNIT_CUBE && 2 * core->index - group->first_block < group->blocks;
}

/* Waits for the queue's next message, even if other queues have some. That keeps the queues in
 * step, which a message that speaks for its neighbours relies on. Returns NULL if the queue quits.
 */
static uint8_t *take_message(struct aicore_cube_group *group, size_t queue)
{
    uint8_t *message = next_message(group, queue);
    uint8_t state;
    do
        state = state_of(message);
    while (state == AICORE_MESSAGE_FREE);
    AICORE_REQUIRE(state != AICORE_MESSAGE_FAKE,
                   "queue %zu has a fake message that no callback has skipped; call FreeMessage "
                   "and SetSkipMsg for it",
                   queue);
    if (state == AICORE_MESSAGE_QUIT) {
        group->turns[queue] = HAS_QUIT;
        set_state(message, AICORE_MESSAGE_FREE);
        return NULL;
    }
    advance(group, queue);
    for (size_t at = 0; at < group->message_bytes; at += CACHE_LINE)
        aicpu_abi_core_clean(message + at, false);
    return message;
}

void *aicpu_abi_core_group_receive(struct aicore_cube_group *group)
{
    const struct aicore *core = AICORE_ENTER("CreateCubeResGroup");
    const size_t first = (core->index - group->first_block / 2U) * queues_per_core(group);
    const size_t count = min_size(queues_per_core(group), group->queues - first);
    for (size_t quit_in_a_row = 0; quit_in_a_row < count;) {
        const size_t queue = first + (group->has_queue ? (group->queue + 1 - first) % count : 0);
        group->queue = (uint8_t)queue;
        group->has_queue = true;
        quit_in_a_row = group->turns[queue] == HAS_QUIT ? quit_in_a_row + 1 : 0;
        uint8_t *message = quit_in_a_row ? NULL : take_message(group, queue);
        if (message)
            return message;
    }
    return NULL;
}

uint16_t aicpu_abi_core_group_free(const struct aicore_cube_group *group, void *message,
                                   enum aicore_message_state awaited)
{
    AICORE_ENTER("FreeMessage");
    const uint16_t number = number_of(group, message);
    AICORE_REQUIRE(awaited != AICORE_MESSAGE_QUIT, "waitState must be VALID or FAKE");
    if (awaited != AICORE_MESSAGE_FREE)
        await_state(message, awaited);
    set_state(message, AICORE_MESSAGE_FREE);
    return number;
}

void aicpu_abi_core_group_skip(struct aicore_cube_group *group, uint8_t count)
{
    const struct aicore *core = AICORE_ENTER("SetSkipMsg");
    AICORE_REQUIRE(core->unit == UNIT_CUBE && group->has_queue,
                   "it is for the callback of a cube core");
    const size_t last = (size_t)group->queue + count;
    AICORE_REQUIRE(last < group->queues &&
                       last / queues_per_core(group) == group->queue / queues_per_core(group),
                   "this core has fewer than %d queues after queue %d", count, group->queue);
    while (group->queue < last)
        if (group->turns[++group->queue] != HAS_QUIT)
            advance(group, group->queue);
}
