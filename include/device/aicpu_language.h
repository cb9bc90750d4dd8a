/* aicpu_language.h: defines the keywords that Ascend adds to C++, such as __global__ and __gm__.
 * aicpu-cc and aicpu-lint include this header before every file that is written with them. */
#ifndef AICPU_LANGUAGE_H
#define AICPU_LANGUAGE_H
#pragma GCC system_header

#if __cplusplus < 201402L
#error "aicpu-cc needs -std=c++14 or later"
#endif

#include <aicpu/abi.h>
#include <exception>

/* aicpu-cc rewrites a launch to a macro whose name is `$`. g++ needs no pragma for that: it warns
 * only of the first `$` that it meets, and that is in this system header. */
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

#define __forceinline__ inline

/* aicpu-cc rewrites [aicore] and [host, aicore] to these. A program may define __aicore__ as the
 * first of them, and then only repeats our definition. */
#define __aicore__ $core
#define $both __host__ $core

/* aicpu-cc writes `$` over the first letter of printf inside an AI Core function, and of `return`
 * where a function without a result returns a launch. */
#define $rintf ::AscendC::printf
#define $eturn return (void)

/* Only device passes define this macro. Code that uses it as a number must compile for the host
 * too. aicpu's own headers use __AICPU_ARCH__, which is the same in every pass. */
#if defined __AICPU_ARCH__ && !defined __NPU_ARCH__
constexpr int __NPU_ARCH__ = __AICPU_ARCH__;
#endif

/* The scope to which a trait belongs (see below). Each AI Core kernel declares a type of this name
 * in its body. Everywhere else in the file, the name means this one. */
namespace
{
struct __aicore_scope;
}

#pragma GCC visibility push(hidden)
namespace __aicpu
{

/* A trait is something that must be known before a kernel runs, such as the type that
 * KERNEL_TASK_TYPE_DEFAULT gives it. A statement records one by mentioning __trait<>::__holds. That
 * variable's initialiser then sets the bits at program start, even if the statement never runs. */
template <class _Scope>
struct __traits_of {
    static unsigned __bits;
};

template <class _Scope>
unsigned __traits_of<_Scope>::__bits;

template <class _Scope, unsigned _Bits>
struct __trait {
    static const unsigned __holds;
};

template <class _Scope, unsigned _Bits>
const unsigned __trait<_Scope, _Bits>::__holds = __traits_of<_Scope>::__bits |= _Bits;

/* A mark records that a function needs something, such as the cube unit. aicpu-cc finds the marks
 * that each kernel can reach in the object. The bits are those of a summary (aicpu/abi.h). */
template <unsigned _Bits>
struct __mark {
    static char __byte;
};

template <unsigned _Bits>
char __mark<_Bits>::__byte;

template <unsigned _Bits>
__attribute__((__always_inline__)) inline void __uses()
{
    __asm__ volatile("" : : "r"(&__mark<_Bits>::__byte));
}

} // namespace __aicpu
#pragma GCC visibility pop

/* Whether a launch moves the workspace parameter past the system's part. If it does not, a kernel
 * begins with __AICORE_WORKSPACE for its parameter with __kfc_workspace__. */
#if defined __AICPU_KERNEL_LIBRARY__ && defined HAVE_WORKSPACE
#define __AICORE_MOVES_WORKSPACE true
#define __AICORE_WORKSPACE(name)
#else
#define __AICORE_MOVES_WORKSPACE false
#define __AICORE_WORKSPACE(name) aicpu_abi_core_set_system_workspace((void *)(name));
#endif

#ifdef __AICPU_EDITOR__
#include <device/aicpu_editor.h>
#elif defined __AICPU_LINT__
#include <device/aicpu_lint.h>
#else
#include <device/aicpu_launch.h>
#ifdef __AICPU_HAS_CORES__
#include <device/aicpu_core_launch.h>
#endif

/* An AI Core kernel must stay one whole function in each pass, even if nothing there calls it. The
 * host must also pass it every argument, although the host's copy reads none. */
#ifndef __AICPU_HAS_CORES__
#define __global__
#elif defined __clang__ && defined __AICPU_HOST_PASS__
#define __global__ __attribute__((__noinline__, __used__, __optnone__))
#elif defined __clang__
#define __global__ __attribute__((__noinline__, __used__))
#else
#define __global__ __attribute__((__noipa__, __used__))
#endif
#define __host__
#define $core

/* aicpu-cc reads a kernel's kind from its alignment, so the two numbers may be any constants. */
#define __mix__(cubes, vectors) __attribute__((__aligned__(__aicore_kind_(cubes, vectors))))
constexpr int __aicore_kind_(int __cubes, int __vectors)
{
    return AICORE_QUALIFIER_ALIGNMENT
           << (__cubes == 0 && __vectors == 1                     ? 0
               : __cubes == 1 && __vectors >= 0 && __vectors <= 2 ? 1 + __vectors
                                                                  : 4);
}

/* These two have the same cores as __mix__(0, 1) and __mix__(1, 0), but no flags between them. The
 * runtime tells them apart by the name of this function, in the text of the kernel's head. */
#define __vector__ __attribute__((__aligned__(__aicore_unscheduled_(__aicore_kind_(0, 1)))))
#define __cube__ __attribute__((__aligned__(__aicore_unscheduled_(__aicore_kind_(1, 0)))))
constexpr int __aicore_unscheduled_(int __alignment)
{
    return __alignment;
}

#ifdef __AICPU_DEVICE_FILE__
/* aicpu-cc finds the kernels in an object by this visibility, and makes every other symbol local.
 */
#define __aicpu__ __attribute__((__visibility__("protected")))
#else
#define __aicpu__
#endif
#endif

#endif
