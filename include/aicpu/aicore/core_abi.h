/* core_abi.h: the C functions of libaicpu-aicore that kernel_operator.h calls for
 * synchronisation and debugging. The other headers in this folder have those of each unit.
 *
 * These rules hold for the whole folder:
 * - Programs do not use these headers themselves.
 * - Compiled programs depend on the layouts and numbers here. A release that changes any of them
 *   must raise the library's soname.
 * - A call that breaks a rule fails the task, and does not return.
 * - A parameter `call` is the name that an error message gives, such as "GetValue".
 */
#ifndef AICPU_AICORE_CORE_ABI_H
#define AICPU_AICORE_CORE_ABI_H

#include <aicpu/abi.h>
#include <aicpu/aicore/memory_abi.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Which core this thread is running. A block has a group of cores, and a sub-block is one of the
 * group's cores of the same kind. */
extern __thread int64_t aicpu_abi_core_block_idx;
extern __thread int64_t aicpu_abi_core_block_num;
extern __thread int64_t aicpu_abi_core_sub_block_idx;
extern __thread int64_t aicpu_abi_core_sub_block_num;
extern __thread int32_t aicpu_abi_core_type; /* 1 for a cube core, 2 for a vector core */

/* InitSocState, which resets the core's atomic mode and its registers for padding. */
void aicpu_abi_core_reset_state(void);

/* Flags between the pipes of one core. An event is 8 times its source pipe, plus its target pipe.
 */

#define AICORE_EVENTS 64

/* AllocEventID if it `takes_it`, and otherwise FetchEventID. */
int32_t aicpu_abi_core_event_id(uint32_t event, bool takes_it);
void aicpu_abi_core_release_event_id(uint32_t event, int32_t id);
void aicpu_abi_core_set_flag(uint32_t event, int32_t id);
void aicpu_abi_core_wait_flag(uint32_t event, int32_t id);

/* Barriers and flags between cores. */

void aicpu_abi_core_sync_all(bool is_vector_only);

/* The SyncAll that takes workspaces. It is for the first `cores` vector cores, or with 0 for all.
 */
void aicpu_abi_core_sync_some(const struct aicore_tensor_view *global,
                              const struct aicore_tensor_view *local, int32_t cores);

void aicpu_abi_core_cross_set(uint32_t mode, uint32_t id);
void aicpu_abi_core_cross_wait(uint32_t id);

/* The scalar unit's data cache. */

/* GetValue and SetValue of a global tensor. Only a build with --check calls this. */
void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write);

/* ReadGmByPassDCache and WriteGmByPassDCache. */
void aicpu_abi_core_uncached(void *address, void *value, uint64_t size, bool is_write);

/* DataCacheCleanAndInvalid, of one line or of the entire cache. */
void aicpu_abi_core_clean(const void *address, bool is_entire);
void aicpu_abi_core_preload(const void *address);

/* Debugging. */

void aicpu_abi_core_dump(const struct aicore_tensor_view *tensor, enum aicore_dtype dtype,
                         uint32_t description, uint32_t count);

/* A failed assert, or with NULL a Trap. Outside an AI Core kernel, it aborts the program. */
__attribute__((__noreturn__)) void aicpu_abi_core_stop(const char *expression);

/* Warns that the product lacks a form which an earlier release of aicpu ran. The call goes on.
 * `form` completes the words "does not support". */
void aicpu_abi_core_warn_of_form(const char *call, const char *form);

/* A false ASSERT or ASCENDC_ASSERT. The device ignores those, so this only warns, once for a place.
 */
void aicpu_abi_core_warn_of_assertion(const char *file, uint32_t line);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
