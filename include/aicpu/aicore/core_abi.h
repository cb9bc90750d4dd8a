/* core_abi.h: the C functions of libaicpu-aicore that kernel_operator.h calls for the state
 * of a core. The other headers in this folder have those of each unit.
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
#include <aicpu/aicore/debug_abi.h>
#include <aicpu/aicore/memory_abi.h>
#include <aicpu/aicore/sync_abi.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Marks each object that was compiled for this version of the interface, whether or not it has a
 * kernel. aicpu-cc refuses to link one that calls these functions and lacks the mark. */
__attribute__((__weak__, __used__, __visibility__("hidden"))) char AICORE_INTERFACE_MARK;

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

/* The bits of the control register, from `first` to `last`. */
uint64_t aicpu_abi_core_control(uint32_t first, uint32_t last);
void aicpu_abi_core_set_control(uint32_t first, uint32_t last, uint64_t value);
void aicpu_abi_core_reset_control(uint32_t first, uint32_t last);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
