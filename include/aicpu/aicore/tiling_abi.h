/* tiling_abi.h: the C functions behind tiling keys and workspaces. The rules in core_abi.h apply.
 */
#ifndef AICPU_AICORE_TILING_ABI_H
#define AICPU_AICORE_TILING_ABI_H

#include <aicpu/aicore/core_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Among a kernel's traits, KERNEL_TASK_TYPE has the bits of KERNEL_TASK_TYPE_DEFAULT, moved this
 * far. */
#define AICORE_KEY_TYPE_SHIFT 24

/* A kernel that was compiled with no tiling key has asked for its key. */
uint64_t aicpu_abi_core_fail_without_key(void);

/* TILING_KEY_IS or TILING_KEY_LIST has tested the kernel's key, with this result. */
void aicpu_abi_core_note_key_test(uint64_t key, bool matches);

/* GetUserWorkspace. `is_moved` says that the launch has moved `workspace` past the system's part.
 */
uint8_t *aicpu_abi_core_user_workspace(uint8_t *workspace, bool is_moved);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
