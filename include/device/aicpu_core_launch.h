/* aicpu_core_launch.h: defines and launches AI Core kernels. Only files that have any include it.
 *
 * Through a function pointer, a launch cannot see whether the kernel is __vector__, __cube__ or
 * __mix__. So aicpu-cc begins each kernel's body with a prologue, __AICORE_BEGIN. The runtime first
 * calls the kernel once, only to learn from the prologue which cores it needs. Then it calls the
 * kernel once for each of those cores.
 */
#ifndef AICPU_CORE_LAUNCH_H
#define AICPU_CORE_LAUNCH_H
#pragma GCC system_header

#include <device/aicpu_workspace.h>

#define __AICORE_QUOTE(...) #__VA_ARGS__

#ifdef __AICPU_NO_AUTO_SYNC__
#define __AICORE_LACKS_AUTO_SYNC 1
#else
#define __AICORE_LACKS_AUTO_SYNC 0
#endif

#ifdef __AICPU_NO_DCACHE_FLUSH__
#define __AICORE_FLUSHES 0
#else
#define __AICORE_FLUSHES 1
#endif

/* The kinds of core that this pass compiles for. */
#ifdef __AICPU_HOST_PASS__
#define __AICORE_CORES 0
#elif defined __AICPU_CORE_TYPE__
#define __AICORE_CORES __AICPU_CORE_TYPE__
#else
#define __AICORE_CORES 3
#endif

/* The passes share their variables, so clang must not assume that it sees every use of a static
 * one. An annotation has that effect. aicpu-cc ends the main file with the macro below. */
#ifdef __AICPU_SHARES_VARIABLES__
#pragma clang diagnostic ignored "-Wpragma-clang-attribute"
#pragma clang attribute __aicpu.push(__attribute__((annotate("shared"))),                          \
                                     apply_to = variable(is_global))
#define __AICORE_END_OF_FILE _Pragma("clang attribute __aicpu.pop")
#else
#define __AICORE_END_OF_FILE
#endif

/* The arguments are a copy of the kernel's head. The host's pass emits no code for the body. */
#define __AICORE_BEGIN(...)                                                                        \
    struct __aicore_scope;                                                                         \
    if (::__aicpu::__announce<__aicore_scope>(__AICORE_QUOTE(__VA_ARGS__),                         \
                                              __AICORE_QUOTE_VALUE(ASCENDC_DUMP),                  \
                                              &::__aicpu::__summary_of<__aicore_scope>::__word) || \
        !__AICORE_CORES)                                                                           \
        return;
#define __AICORE_QUOTE_VALUE(name) __AICORE_QUOTE(name)

#pragma GCC visibility push(hidden)

namespace __aicpu
{

/* aicpu-cc finds a kernel by its reference to this word, and stores the kernel's summary in it. */
template <class _Scope>
struct __summary_of {
    static unsigned __word;
};

template <class _Scope>
unsigned __summary_of<_Scope>::__word = AICORE_NO_SUMMARY;

/* `__dump` is the text of ASCENDC_DUMP. Only 0 and false turn printing off. */
template <class _Scope>
__attribute__((__always_inline__)) static inline bool
__announce(const char *__head, const char *__dump, const unsigned *__summary)
{
    const aicpu_abi_core_kernel __kernel = { __head,
                                             __traits_of<_Scope>::__bits,
                                             __traits_of<__aicore_scope>::__bits,
                                             __AICPU_ARCH__,
                                             __AICORE_FLUSHES,
                                             *__dump != '0' && *__dump != 'f',
                                             __AICORE_LACKS_AUTO_SYNC };
    return aicpu_abi_core_begin(&__kernel, __summary, __AICORE_CORES);
}

/* The type to which a launch casts an argument: only a void * becomes the parameter's pointer. */
template <class _Param, class _Arg>
struct __launch_cast {
    using __type = _Arg;
    static constexpr bool __is_needed = false;
};

template <class _Element>
struct __launch_cast<_Element *, void *> {
    using __type = _Element *;
    static constexpr bool __is_needed = !__is_same(const volatile _Element, const volatile void);
};

/* What the runtime calls: see struct aicpu_abi_signature. */
template <class... _Params>
__AICPU_WORKSPACE_TAG long long __core_trampoline(void (*__kernel)(_Params...),
                                                  __address<_Params>... __arguments)
{
#ifdef __cpp_exceptions
    try {
#endif
        __AICPU_CALL_KERNEL(__kernel, *(_Params *)__arguments...);
#ifdef __cpp_exceptions
    } catch (...) {
        aicpu_abi_uncaught_exception("an AI Core has no exceptions");
    }
#endif
    return 0;
}

/* A kernel that returns void is an AI Core kernel. Its arguments are always passed by value.
 * Its launch gives a status, which is always 0: errors show at the next synchronize. */
template <class... _Params>
struct __call<true, true, void, _Params...> {
    /* The vendor's stubs take void * for every pointer, and real hosts pass that with no cast. */
    template <class... _Args, class = char[(__launch_cast<_Params, _Args>::__is_needed || ...)]>
    __AICPU_WORKSPACE_TAG auto operator()(_Args... __arguments) const
    {
        return (*this)(static_cast<typename __launch_cast<_Params, _Args>::__type>(__arguments)...);
    }

    __target __to;
    __AICPU_WORKSPACE_TAG int operator()(_Params... __arguments) const
    {
        static const aicpu_abi_param __params[] = { { sizeof(_Params), alignof(_Params) }..., {} };
        static const aicpu_abi_signature __signature = { (void (*)())__core_trampoline<_Params...>,
                                                         __params, sizeof...(_Params) };
        const void *const __values[] = { (const void *)__builtin_addressof(__arguments)...,
                                         nullptr };
        aicpu_abi_core_launch(__to.__site, &__signature, __to.__kernel, __to.__blocks,
                              __to.__stream, __values);
        return 0;
    }
};

} // namespace __aicpu

#pragma GCC visibility pop

#endif
