/* sync_abi.h: the C functions for order within a core and between cores, and for the data cache.
 * core_abi.h has the rules of this folder. A parameter `pipe` is a pipe_t. */
#ifndef AICPU_AICORE_SYNC_ABI_H
#define AICPU_AICORE_SYNC_ABI_H

#include <aicpu/aicore/memory_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Flags between the pipes of one core. An event is 8 times its source pipe, plus its target pipe.
 */

#define AICORE_EVENTS 64

/* AllocEventID if it `takes_it`, and otherwise FetchEventID. */
int32_t aicpu_abi_core_event_id(uint32_t event, bool takes_it);
void aicpu_abi_core_release_event_id(uint32_t event, int32_t id);
void aicpu_abi_core_set_flag(uint32_t event, int32_t id);
void aicpu_abi_core_wait_flag(uint32_t event, int32_t id);

/* PipeBarrier, and with PIPE_S DataSyncBarrier. Outside an AI Core kernel, it does nothing. */
void aicpu_abi_core_barrier(uint32_t pipe);

/* Barriers and flags between cores, in hardware. */

/* The plain form waits for all pipes, and holds up all pipes. The other is for vector cores. */
void aicpu_abi_core_sync_all(bool is_vector_only);
void aicpu_abi_core_sync_pipes(uint32_t trigger_pipe, uint32_t waiting_pipe);

void aicpu_abi_core_cross_set(uint32_t mode, uint32_t pipe, uint32_t id);
void aicpu_abi_core_cross_wait(uint32_t mode, uint32_t pipe, uint32_t id);

/* Order between vector cores, through a workspace in global memory and one in UB. */

/* The SyncAll that takes workspaces. It is for the first `cores` vector cores, or with 0 for all.
 */
void aicpu_abi_core_sync_some(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local, int32_t cores);

/* The arguments of IBSet and IBWait. */
struct aicore_block_flag {
    const struct aicore_tensor_view *global, *local;
    int32_t block, event;
    bool is_vector_only;
};

void aicpu_abi_core_block_set(const struct aicore_block_flag *flag);
void aicpu_abi_core_block_wait(const struct aicore_block_flag *flag);

/* InitDetermineComputeWorkspace, WaitPreBlock and NotifyNextBlock. */
void aicpu_abi_core_begin_turns(const struct aicore_tensor_view *global,
                                const struct aicore_tensor_view *local);
void aicpu_abi_core_wait_turn(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local);
void aicpu_abi_core_pass_turn(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local);

/* A GroupBarrier's workspace has a slot of this size for each member of its larger group. */
#define AICORE_GROUP_SLOT_BYTES 512

struct aicore_group_barrier {
    void *workspace;
    uint32_t arrivers, waiters;
};

void aicpu_abi_core_group_arrive(const struct aicore_group_barrier *barrier, uint32_t index);
void aicpu_abi_core_group_wait(const struct aicore_group_barrier *barrier, uint32_t index);

/* The scalar unit's data cache. */

/* GetValue and SetValue of a global tensor. Only a build with --check calls this. */
void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write);

/* ReadGmByPassDCache and WriteGmByPassDCache. */
void aicpu_abi_core_uncached(void *address, void *value, uint64_t size, bool is_write);

/* DataCacheCleanAndInvalid, of one line or of the entire cache. */
void aicpu_abi_core_clean(const void *address, bool is_entire);
void aicpu_abi_core_preload(const void *address);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
