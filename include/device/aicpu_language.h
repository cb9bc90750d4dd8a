/* aicpu_language.h: the dialect. The tools put this header ahead of every file that is in it. */
#ifndef AICPU_LANGUAGE_H
#define AICPU_LANGUAGE_H
#pragma GCC system_header

#if __cplusplus < 201402L
#error "aicpu-cc needs -std=c++14 or later"
#endif

#include <aicpu/abi.h>
#include <exception>

/* g++ objects only to the first `$` that it meets, which is in this system header. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdollar-in-identifier-extension"
#endif

#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __kfc_workspace__
#define __schedmode__(mode)
#define __vector__ __mix__(0, 1)
#define __cube__ __mix__(1, 0)

/* What printf is rewritten to, inside an AI Core function. */
#define $rintf ::AscendC::printf

/* Each AI Core kernel declares one of its own. This one stands for the rest of the file. */
namespace
{
struct __aicore_scope;
}

#pragma GCC visibility push(hidden)
namespace __aicpu
{

/* What is known before any kernel runs: statements that are merely compiled set these bits. */
template <class _Scope>
struct __facts {
    static unsigned __bits;
};

template <class _Scope>
unsigned __facts<_Scope>::__bits;

template <class _Scope, unsigned _Bits>
struct __fact {
    static const unsigned __holds;
};

template <class _Scope, unsigned _Bits>
const unsigned __fact<_Scope, _Bits>::__holds = __facts<_Scope>::__bits |= _Bits;

} // namespace __aicpu
#pragma GCC visibility pop

#ifdef __AICPU_LINT__
#include <device/aicpu_lint.h>
#else
#include <device/aicpu_launch.h>
#ifdef __AICPU_HAS_CORES__
#include <device/aicpu_core_launch.h>
#endif

#define __global__
#define __host__
#define __aicore__
/* It has no effect, but shows in the kernel's head, where the runtime reads it. */
#define __mix__(cubes, vectors) __attribute__((__aligned__(__aicore_kind_(cubes, vectors))))
constexpr int __aicore_kind_(int, int)
{
    return 16;
}

#ifdef __AICPU_DEVICE_FILE__
/* The driver knows kernels by this visibility, and makes every other symbol local. */
#define __aicpu__ __attribute__((__visibility__("protected")))
#else
#define __aicpu__
#endif
#endif

#endif
