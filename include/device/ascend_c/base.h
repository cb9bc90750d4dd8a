/* base.h: what all of Ascend C builds on: the product that is compiled for, the positions in
 * memory, and the calls that tell a kernel which core it runs on. */
#ifndef AICPU_ASCEND_C_BASE_H
#define AICPU_ASCEND_C_BASE_H

#ifndef __AICPU_ARCH__
#error "Ascend C is for .asc files, or for files that are compiled with -x asc"
#elif __cplusplus < 201703L
#error "Ascend C needs -std=c++17 or later"
#endif

#include <aicpu/aicore/core_abi.h>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <type_traits>
#include <utility>

#if __AICPU_ARCH__ == 2201
#define __AICORE_PRODUCT "Atlas A2 and A3 (dav-2201)"
#elif __AICPU_ARCH__ == 3510
#define __AICORE_PRODUCT "Ascend 950, Atlas 350 (dav-3510)"
#elif __AICPU_ARCH__ == 3002
#define __AICORE_PRODUCT "Atlas 200I/500 A2 (dav-3002)"
#elif __AICPU_ARCH__ == 2002
#define __AICORE_PRODUCT "the Atlas inference product (dav-2002)"
#else
#define __AICORE_PRODUCT "the Atlas training product (dav-1001)"
#endif

/* Refuses a call that the product does not have. T is any type parameter of the enclosing template.
 * It delays the error until a program really uses that template. */
#define __AICORE_NEEDS(T, is_supported, what)                                                      \
    static_assert(sizeof(T *) && (is_supported), what " is not supported on " __AICORE_PRODUCT)

/* Whether the product has cube cores and vector cores, and not one kind of core with both units. */
#define __AICORE_IS_SPLIT (__AICPU_ARCH__ == 2201 || __AICPU_ARCH__ == 3510)

/* For a form that the product does not have, but that a release of aicpu ran. It still runs. */
#define __AICORE_TOLERATES(is_supported, call, form)                                               \
    ((is_supported) ? (void)0 : aicpu_abi_core_warn_of_form(call, form))

/* Picks the entry of the product that is compiled for, from a row of a table. */
#define __AICORE_BY_PRODUCT(on_2201, on_3510, on_3002, on_2002, on_1001)                           \
    (__AICPU_ARCH__ == 2201   ? (on_2201)                                                          \
     : __AICPU_ARCH__ == 3510 ? (on_3510)                                                          \
     : __AICPU_ARCH__ == 3002 ? (on_3002)                                                          \
     : __AICPU_ARCH__ == 2002 ? (on_2002)                                                          \
                              : (on_1001))

/* For each function that calls into the library. The return address is then in the kernel itself,
 * even without optimisation, and so tells one line of the kernel from another.
 *
 * A line such as `queue.EnQue(x);` then has no code of its own, and a breakpoint on it would move
 * to a later line. With nodebug, clang gives the inlined code to that line. For g++, aicpu-cc
 * passes a flag. */
#if defined(__clang__) && !defined(__OPTIMIZE__)
#define __AICORE_CALL __attribute__((__always_inline__, __nodebug__)) inline
#else
#define __AICORE_CALL __attribute__((__always_inline__)) inline
#endif

/* Records that a call needs a part of the core. That gives a kernel with only __aicore__ its kind.
 * aicpu_language.h explains marks. */
#define __AICORE_USES(bits) ::__aicpu::__uses<(bits)>()

#define GM_ADDR uint8_t *

/* The vendor's built-in variables are read-only names for the library's own. */
extern __thread const int64_t block_idx __asm__("aicpu_abi_core_block_idx");
extern __thread const int64_t block_num __asm__("aicpu_abi_core_block_num");

/* A file that names these is compiled for each kind of core. In any other file one compile serves
 * both kinds, so aicpu's own headers must ask aicpu_abi_core_type instead. */
#ifdef __AICPU_CORE_TYPE__
constexpr int32_t g_coreType = __AICPU_CORE_TYPE__;
#else
extern __thread const int32_t g_coreType __asm__("aicpu_abi_core_type");
#endif

/* An editor reads text that aicpu-cc has not rewritten, and may ask for the form below. */
#ifdef __AICPU_EDITOR_IF_CONSTEXPR__
#define ASCEND_IS_AIC constexpr(g_coreType == ::AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == ::AscendC::AIV)
#else
#define ASCEND_IS_AIC (g_coreType == ::AscendC::AIC)
#define ASCEND_IS_AIV (g_coreType == ::AscendC::AIV)
#endif

/* What aicpu-cc makes of those two where they follow an `if` directly. */
#define $SCEND_IS_AIC constexpr ASCEND_IS_AIC
#define $SCEND_IS_AIV constexpr ASCEND_IS_AIV

enum KernelMetaType {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
};

#define KERNEL_TASK_TYPE_DEFAULT(type)                                                             \
    ((void)::__aicpu::__trait<__aicore_scope, 1U << (type)>::__holds, __AICORE_USES(1U << (type)))

enum pipe_t {
    PIPE_S,
    PIPE_V,
    PIPE_M,
    PIPE_MTE1,
    PIPE_MTE2,
    PIPE_MTE3,
    PIPE_FIX,
    PIPE_ALL
};

namespace AscendC
{

constexpr int32_t AIC = 1;
constexpr int32_t AIV = 2;

constexpr int32_t BLOCK_CUBE = 16;
constexpr int32_t ONE_BLK_SIZE = 32;
constexpr int32_t DEFAULT_C0_SIZE = 32;
constexpr int32_t PAD_SIZE = 4;

enum class TPosition : uint8_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    C2PIPE2GM,
    C2PIPE2LOCAL,
    MAX
};
using QuePosition = TPosition;

enum class Hardware : uint8_t {
    GM,
    UB,
    L1,
    L0A,
    L0B,
    L0C,
    BIAS,
    FIXBUF,
    MAX
};

template <typename A, typename B>
using IsSameType = std::is_same<A, B>;

inline int64_t GetBlockNum()
{
    return aicpu_abi_core_block_num;
}
inline int64_t GetSubBlockNum()
{
    return aicpu_abi_core_sub_block_num;
}
inline int64_t GetTaskRatio()
{
    return GetSubBlockNum();
}
inline int64_t GetTaskRation()
{
    return GetSubBlockNum();
}
inline int64_t GetSubBlockIdx()
{
    return aicpu_abi_core_sub_block_idx;
}
inline int64_t GetBlockIdx()
{
    return aicpu_abi_core_block_idx * GetSubBlockNum() + GetSubBlockIdx();
}

__AICORE_CALL void InitSocState()
{
    __AICORE_TOLERATES(__AICORE_IS_SPLIT || __AICPU_ARCH__ == 2002, "InitSocState", "this call");
    aicpu_abi_core_reset_state();
}

} // namespace AscendC

constexpr uint64_t ASC_UB_SIZE = __AICPU_ARCH__ == 3510   ? 248 * 1024
                                 : __AICPU_ARCH__ == 2201 ? 192 * 1024 - 256
                                                          : 256 * 1024 - 256;
constexpr uint64_t ASC_L1_SIZE = 512 * 1024 - (__AICPU_ARCH__ == 3510 ? 0 : 256);
constexpr uint64_t ASC_L0A_SIZE = 64 * 1024;
constexpr uint64_t ASC_L0B_SIZE = 64 * 1024;
constexpr uint64_t ASC_L0C_SIZE = (__AICPU_ARCH__ == 2201 ? 128 : 256) * 1024;
constexpr uint64_t ASC_BT_SIZE = (__AICPU_ARCH__ == 2201 ? 1 : 4) * 1024;

namespace AscendC
{
using ::ASC_BT_SIZE, ::ASC_L0A_SIZE, ::ASC_L0B_SIZE, ::ASC_L0C_SIZE, ::ASC_L1_SIZE, ::ASC_UB_SIZE;
}

#endif
