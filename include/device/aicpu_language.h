/* aicpu_language.h: the qualifiers, and what a launch becomes. aicpu-cc puts this header ahead of
 * every .aicpu, .asc and .cce file, and rewrites
 *
 *     kernel<<<blocks, reserved, stream>>>(arguments)
 *   $(kernel) (blocks, reserved, stream)  (arguments)
 *
 * The macro's name is one character, so that the columns stay. No system header may come before
 * the user's own feature macros, so none is included; and every name is a reserved one, so that
 * no -D can reach it.
 */
#ifndef AICPU_LANGUAGE_H
#define AICPU_LANGUAGE_H
#pragma GCC system_header

#include <aicpu/abi.h>

#define __global__
#ifdef __AICPU_DEVICE_FILE__
/* The driver knows kernels by this visibility, and makes every other symbol local. */
#define __aicpu__ __attribute__((__visibility__("protected")))
#else
#define __aicpu__
#endif

/* g++ objects only to the first `$` that it meets, which is in this system header. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdollar-in-identifier-extension"
#endif

#define $(...)                                                                                     \
    ::__aicpu::__launch(__VA_ARGS__, [] {                                                          \
        static ::aicpu_abi_site __site = { __AICPU_TEXT(__VA_ARGS__), __FILE__, __LINE__,          \
                                           nullptr };                                              \
        return &__site;                                                                            \
    }())
#define __AICPU_TEXT(...) #__VA_ARGS__

/* Unlike a static_assert, this puts the error on the user's line. */
#if __has_attribute(__unavailable__)
#define __AICPU_REFUSED(why) __attribute__((__unavailable__(why)))
#else
#define __AICPU_REFUSED(why) __attribute__((__error__(why)))
#endif

namespace __aicpu
{

/* Stands in for std::exception, whose header cannot be included. The C++ ABI fixes the order of
 * the virtual functions, and __report_exception makes the two type_info objects one. */
struct __attribute__((__visibility__("default"))) __exception {
    virtual ~__exception();
    virtual const char *__what() const noexcept;
};

#ifdef __cpp_exceptions
/* Call it only from a handler. */
__attribute__((__noinline__, __cold__, __no_sanitize__("vptr"))) inline void __report_exception()
{
#ifdef __cpp_rtti
    __asm__(".set _ZTIN7__aicpu11__exceptionE, _ZTISt9exception");
    try {
        throw;
    } catch (const __exception &__caught) {
        aicpu_abi_uncaught_exception(__caught.__what());
    } catch (...) {
        aicpu_abi_uncaught_exception(nullptr);
    }
#else
    aicpu_abi_uncaught_exception("(its text is lost with -fno-rtti)");
#endif
}
#endif

template <class _Result>
long long __status(_Result __result)
{
    /* A fraction must not round to success. */
    return (long long)__result ? (long long)__result : __result != _Result();
}

template <class>
using __address = void *;

/* What the runtime calls: see struct aicpu_abi_signature. */
template <bool _ByValue, class _Result, class... _Params>
long long __trampoline(_Result (*__kernel)(_Params...), __address<_Params>... __arguments)
{
#ifdef __cpp_exceptions
    try {
#endif
        return __aicpu::__status(__kernel(
            static_cast<_Params &&>(*(_Params *)(_ByValue ? __arguments : &__arguments))...));
#ifdef __cpp_exceptions
    } catch (...) {
        __report_exception();
        return 0;
    }
#endif
}

/* A launch that lacks only its arguments. */
struct __target {
    aicpu_abi_site *__site;
    void (*__kernel)();
    long long __blocks;
    void *__stream;
};

template <class _Result, class _Pointer>
void __launch_buffer(const __target &__to, const volatile void *__bytes, __SIZE_TYPE__ __size)
{
    static const aicpu_abi_signature __signature = {
        (void (*)())__trampoline<false, _Result, _Pointer>, nullptr, 0
    };
    aicpu_abi_launch_buffer(__to.__site, &__signature, __to.__kernel, __to.__blocks, __to.__stream,
                            (const void *)__bytes, __size);
}

template <class _Result, class... _Params>
void __launch_values(const __target &__to, const _Params &...__arguments)
{
    /* The last element of each array keeps it from being empty. */
    static const aicpu_abi_param __params[] = { { sizeof(_Params), alignof(_Params) }..., {} };
    static const aicpu_abi_signature __signature = {
        (void (*)())__trampoline<true, _Result, _Params...>, __params, sizeof...(_Params)
    };
    const void *const __values[] = { (const void *)__builtin_addressof(__arguments)..., nullptr };
    aicpu_abi_launch_values(__to.__site, &__signature, __to.__kernel, __to.__blocks, __to.__stream,
                            __values);
}

template <bool...>
struct __list;

template <class... _Params>
struct __are_copyable {
    static constexpr bool __value = __is_same(__list<true, __is_trivially_copyable(_Params)...>,
                                              __list<__is_trivially_copyable(_Params)..., true>);
};

/* The argument list of a launch. Each specialisation is one kind of kernel. */
template <bool _IsVoid, bool _IsCopyable, class _Result, class... _Params>
struct __call {
    __target __to;
#ifdef __AICPU_LAUNCH_BY_VALUE__
    void operator()(const _Params &...__arguments) const
    {
        __aicpu::__launch_values<_Result, _Params...>(__to, __arguments...);
    }
#else
    __AICPU_REFUSED("a kernel takes exactly one pointer, unless it is compiled with "
                    "--cce-aicpu-launch-with-interface")
    void operator()(...) const;
#endif
};

template <class _Result, class _Pointee>
struct __call<false, true, _Result, _Pointee *> {
    __target __to;
    void operator()(const volatile void *__bytes, __SIZE_TYPE__ __size) const
    {
        __aicpu::__launch_buffer<_Result, _Pointee *>(__to, __bytes, __size);
    }
#ifdef __AICPU_LAUNCH_BY_VALUE__
    void operator()(_Pointee *__argument) const
    {
        __aicpu::__launch_values<_Result, _Pointee *>(__to, __argument);
    }
#else
    __AICPU_REFUSED("a launch takes a pointer and the number of bytes to copy from it, as in "
                    "(&args, sizeof args), unless it is compiled with "
                    "--cce-aicpu-launch-with-interface")
    void operator()(const volatile void * = nullptr) const;
#endif
};

template <class _Result, class... _Params>
struct __call<false, false, _Result, _Params...> {
    __target __to;
    __AICPU_REFUSED("a kernel's parameters are copied to the device byte by byte, so each must be "
                    "trivially copyable, and no reference")
    void operator()(...) const;
};

template <bool _IsCopyable, class... _Params>
struct __call<true, _IsCopyable, void, _Params...> {
    __target __to;
    __AICPU_REFUSED("an AI CPU kernel cannot return void; return uint32_t, with 0 for success")
    void operator()(...) const;
};

/* The second launch value, which has no effect. */
struct __reserved {
    template <class _Any>
    __reserved(_Any)
    {
    }
};

/* The launch values. */
template <class _Call>
struct __configuration {
    aicpu_abi_site *__site;
    void (*__kernel)();

    __attribute__((__warn_unused_result__)) _Call operator()(long long __blocks, __reserved = 0,
                                                             void *__stream = nullptr) const
    {
        return { { __site, __kernel, __blocks, __stream } };
    }
};

template <class _Result, class... _Params>
__configuration<
    __call<__is_same(_Result, void), __are_copyable<_Params...>::__value, _Result, _Params...>>
__launch(_Result (*__kernel)(_Params...), aicpu_abi_site *__site)
{
    return { __site, (void (*)())__kernel };
}

} // namespace __aicpu

#endif
