/* builtins.h: the names that the vendor's compiler gives every kernel, outside any namespace. Most
 * are older forms of calls of Ascend C.
 *
 * A program's own function of the same name must win. So each of ours is either a template, which
 * loses a tie, or written as scalar.h explains.
 */
#ifndef AICPU_ASCEND_C_BUILTINS_H
#define AICPU_ASCEND_C_BUILTINS_H

#include "scalar.h"
#include "sync.h"

/* Some compilers have a keyword of this name, so it cannot be an alias. */
#define __bf16 bfloat16_t

namespace aicpu_builtins
{

using float16_t = half;
using float32_t = float;

/* Which core this is. Unlike GetBlockIdx, get_block_idx is the same on all cores of a block. */

template <int = 0>
int64_t get_block_idx()
{
    return aicpu_abi_core_block_idx;
}
template <int = 0>
int64_t get_block_num()
{
    return AscendC::GetBlockNum();
}
template <int = 0>
int64_t get_subblockid()
{
    return AscendC::GetSubBlockIdx();
}
template <int = 0>
int64_t get_subblockdim()
{
    return AscendC::GetSubBlockNum();
}

/* Flags and barriers. */

__AICORE_CALL int set_flag(pipe_t from, pipe_t to, aicpu_ascendc::number<uint64_t> id)
{
    aicpu_abi_core_set_flag(from * 8 + to, int32_t(id.value));
    return 0;
}
__AICORE_CALL int wait_flag(pipe_t from, pipe_t to, aicpu_ascendc::number<uint64_t> id)
{
    aicpu_abi_core_wait_flag(from * 8 + to, int32_t(id.value));
    return 0;
}
template <int = 0>
__AICORE_CALL void pipe_barrier(pipe_t pipe)
{
    aicpu_abi_core_barrier(pipe);
}

/* The word has the mode in bits 4 and 5, and the flag's id in bits 8 to 11. */
template <int = 0>
__AICORE_CALL void ffts_cross_core_sync(pipe_t pipe, uint64_t word)
{
    __AICORE_USES(AICORE_USES_BLOCK_FLAGS);
    aicpu_abi_core_cross_set(word >> 4 & 3, pipe, word >> 8 & 15);
}
template <int = 0>
__AICORE_CALL void wait_flag_dev(int64_t id)
{
    aicpu_abi_core_cross_wait(0, PIPE_S, uint32_t(id));
}

/* Caches. */

enum cache_line_t {
    SINGLE_CACHE_LINE,
    ENTIRE_DATA_CACHE
};
enum dcci_dst_t {
    CACHELINE_ALL,
    CACHELINE_UB,
    CACHELINE_OUT,
    CACHELINE_ATOMIC
};
enum mem_dsb_t {
    DSB_ALL,
    DSB_DDR,
    DSB_UB,
    DSB_SEQ
};

template <int = 0>
__AICORE_CALL void dcci(const volatile void *address, uint64_t lines,
                        uint64_t target = CACHELINE_ALL)
{
    if (target != CACHELINE_UB)
        aicpu_abi_core_clean(const_cast<const void *>(address), lines == ENTIRE_DATA_CACHE);
}

template <int = 0>
__AICORE_CALL void dsb(mem_dsb_t)
{
    aicpu_abi_core_barrier(PIPE_S);
    aicpu_abi_store_barrier();
}

/* Preloading instructions changes only the speed. */
template <int = 0>
void icache_preload(int64_t)
{
}

#ifndef PRELOAD
#define PRELOAD(length) ::icache_preload(length)
#endif

/* The rest. */

template <int = 0>
constexpr uint64_t get_imm(uint64_t value)
{
    return value;
}

template <typename T>
constexpr T convert_from_bytes(const uint8_t *from)
{
    struct {
        uint8_t bytes[sizeof(T)];
    } copy = {};
    for (size_t i = 0; i < sizeof(T); i++)
        copy.bytes[i] = from[i];
    return __builtin_bit_cast(T, copy);
}

/* The vendor has macros for the next three. As functions, they let a program define its own macros
 * with no warning. They take an empty pack, so that a program's own templates are preferred too. */

template <typename T, typename... None>
constexpr bool(likely)(const T &condition, None...)
{
    return __builtin_expect(bool(condition), true);
}

template <typename T, typename... None>
constexpr bool(unlikely)(const T &condition, None...)
{
    return __builtin_expect(bool(condition), false);
}

template <typename T>
constexpr void(ASSERT)(const T &condition, const char *file = __builtin_FILE(),
                       uint32_t line = __builtin_LINE())
{
    if (!condition)
        aicpu_abi_core_warn_of_assertion(file, line);
}

} // namespace aicpu_builtins

/* trap() makes an object of this class. Any function or kernel of the same name hides a class. */
struct trap {
    [[noreturn]] trap() { aicpu_abi_core_stop(nullptr); }
};

/* The block after the condition only logs, and only in the vendor's debugger. */
#ifndef ASCENDC_ASSERT
#define ASCENDC_ASSERT(condition, ...) (::aicpu_builtins::ASSERT)(bool(condition))
#endif

#endif
