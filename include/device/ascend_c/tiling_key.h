/* tiling_key.h: tiling keys, by which the host chooses one branch of a kernel.
 *
 * The vendor's framework compiles a kernel once for each key, with the key in the macro
 * TILING_KEY_VAR. A direct launch has no framework, so the user defines that macro.
 */
#ifndef AICPU_ASCEND_C_TILING_KEY_H
#define AICPU_ASCEND_C_TILING_KEY_H

#include <aicpu/aicore/tiling_abi.h>

#include "base.h"

#ifndef TILING_KEY_VAR
#define __AICPU_NO_TILING_KEY
/* An undefined name would silently be 0 in #if. A string is an error there, and the compiler's
 * message quotes it. Anywhere else, the call fails the task. */
#define TILING_KEY_VAR                                                                             \
    ("no tiling key: compile with -DTILING_KEY_VAR=NUMBER"[0] * aicpu_abi_core_fail_without_key())
#define KERNEL_TASK_TYPE(key, type) ((void)TILING_KEY_VAR)
#else
#define KERNEL_TASK_TYPE(key, type)                                                                \
    ((void)::__aicpu::__trait<__aicore_scope, unsigned(uint64_t(key) == uint64_t(TILING_KEY_VAR))  \
                                                  << (AICORE_KEY_TYPE_SHIFT + (type))>::__holds)
#endif

namespace aicpu_tiling
{

/* The library hears of each test, so that it can warn of a launch in which none was true. */
constexpr bool key_is(uint64_t key, uint64_t one, uint64_t other)
{
    const bool matches = key == one || key == other;
    if (!__builtin_is_constant_evaluated())
        aicpu_abi_core_note_key_test(key, matches);
    return matches;
}

} // namespace aicpu_tiling

#define TILING_KEY_LIST(one, other) (::aicpu_tiling::key_is(TILING_KEY_VAR, one, other))
#define TILING_KEY_IS(key) TILING_KEY_LIST(key, key)

#endif
