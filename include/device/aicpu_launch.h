/* aicpu_launch.h: turns a kernel launch into a call of the runtime. aicpu-cc rewrites the first
 * line below into the second:
 *
 *     kernel<<<blocks, reserved, stream>>>(arguments)
 *   $(kernel) (blocks, reserved, stream)  (arguments)
 *
 * `$(kernel)` gives a __configuration. Calling that with the launch values gives a __call, and
 * calling that with the arguments launches the kernel.
 *
 * The macro's name is one character long, so that error messages keep their column numbers. Every
 * other name here is a reserved identifier, so that it cannot clash with a user's macro.
 */
#ifndef AICPU_LAUNCH_H
#define AICPU_LAUNCH_H
#pragma GCC system_header

#define $(...) ::__aicpu::__take_only_kernel(__AICPU_SITE(__VA_ARGS__))(__VA_ARGS__)

/* For a kernel that may be overloaded, or a template. If the name means exactly one function, the
 * first lambda gives its address. Otherwise the second lambda lets the arguments choose among them.
 * aicpu-cc uses `$` where it can, because a mistake gets a clearer error message there. */
#define $$(...)                                                                                    \
    ::__aicpu::__launch(                                                                           \
        [&](auto __take) -> decltype(__take(__VA_ARGS__)) { return __take(__VA_ARGS__); },         \
        [&](auto &...__values) -> decltype(__VA_ARGS__(__values...)) {                             \
            return __VA_ARGS__(__values...);                                                       \
        },                                                                                         \
        __AICPU_SITE(__VA_ARGS__), 0)

/* Gives each launch in the source a static aicpu_abi_site of its own. */
#define __AICPU_SITE(...)                                                                          \
    [] {                                                                                           \
        static ::aicpu_abi_site __site = { #__VA_ARGS__, __FILE__, __LINE__, nullptr };            \
        return &__site;                                                                            \
    }()

/* Unlike a static_assert, this puts the error on the user's line. */
#if __has_attribute(__unavailable__)
#define __AICPU_REFUSED(why) __attribute__((__unavailable__(why)))
#else
#define __AICPU_REFUSED(why) __attribute__((__error__(why)))
#endif

/* If the static variables here were exported, they would be STB_GNU_UNIQUE symbols. A shared
 * library that has such symbols cannot be unloaded. */
#pragma GCC visibility push(hidden)

namespace __aicpu
{

template <class _Result>
long long __status(_Result __result)
{
    /* A floating result such as 0.5 is a failure, although it converts to 0. */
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
    } catch (const std::exception &__caught) {
        aicpu_abi_uncaught_exception(__caught.what());
    } catch (...) {
        /* If this is not a C++ exception, it is pthread_exit, which the runtime handles. */
        if (!std::current_exception())
            throw;
        aicpu_abi_uncaught_exception(nullptr);
    }
    return 0;
#endif
}

/* Everything about a launch except for the kernel's arguments. */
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

/* Takes the kernel's arguments, and launches it. Each specialisation is for one kind of kernel. */
template <bool _IsVoid, bool _IsCopyable, class _Result, class... _Params>
struct __call {
    __target __to;
#ifdef __AICPU_LAUNCH_BY_VALUE__
    void operator()(_Params... __arguments) const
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

template <bool _IsVoid, class _Result, class... _Params>
struct __call<_IsVoid, false, _Result, _Params...> {
    __target __to;
    __AICPU_REFUSED("a kernel's parameters are copied to the device byte by byte, so each must be "
                    "trivially copyable, and no reference")
    void operator()(...) const;
};

#ifndef __AICPU_HAS_CORES__
template <class... _Params>
struct __call<true, true, void, _Params...> {
    __target __to;
    __AICPU_REFUSED("an AI CPU kernel cannot return void; return uint32_t, with 0 for success")
    void operator()(...) const;
};
#endif

template <class _Result, class... _Params>
struct __call_for {
    using __type =
        __call<__is_same(_Result, void), __are_copyable<_Params...>::__value, _Result, _Params...>;
};

template <class _Type>
_Type &__any();

/* Serves as the kernel, and calls the function that the lambda `_Overloads` picks for these types.
 * The lambda captures nothing, so any address can stand for its object. */
template <class _Overloads, class... _Params>
auto __chosen(_Params... __arguments) -> decltype(__any<_Overloads>()(__arguments...))
{
    const char __nothing = 0;
    return (*(const _Overloads *)&__nothing)(__arguments...);
}

/* Like __call, for a kernel that is chosen by its arguments. It tries a launch by value first, and
 * then a buffer launch. */
template <class _Overloads>
struct __deducing_call {
    __target __to;

    template <class... _Params>
    auto __of() const ->
        typename __call_for<decltype(__chosen<_Overloads>(__any<_Params>()...)), _Params...>::__type
    {
        return { { __to.__site, (void (*)())__chosen<_Overloads, _Params...>, __to.__blocks,
                   __to.__stream } };
    }

    template <class... _Params>
    auto __attempt(int, _Params... __arguments) const
        -> decltype(__of<_Params...>()(__arguments...))
    {
        return __of<_Params...>()(__arguments...);
    }

    template <class _Pointee>
    auto __attempt(long, _Pointee *__bytes, __SIZE_TYPE__ __size) const
        -> decltype(__of<_Pointee *>()(__bytes, __size))
    {
        __of<_Pointee *>()(__bytes, __size);
    }

    template <class... _Params>
    auto operator()(_Params... __arguments) const -> decltype(__attempt(0, __arguments...))
    {
        return __attempt(0, __arguments...);
    }
};

/* The second launch value, which has no effect. */
struct __reserved {
    template <class _Any>
    __reserved(_Any)
    {
    }
};

/* Takes the launch values, which are what stands between <<< and >>>. */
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

struct __take_address {
    explicit __take_address(aicpu_abi_site *__at) : __site(__at) {}

    template <class _Result, class... _Params>
    auto operator()(_Result (*__kernel)(_Params...)) const
        -> __configuration<typename __call_for<_Result, _Params...>::__type>
    {
        return { __site, (void (*)())__kernel };
    }

    aicpu_abi_site *__site;
};

/* For a name that the program has not overloaded. aicpu may still have functions of that name, such
 * as max. Those have a result and take no pointer, so the two forms here skip them. */
struct __take_only_kernel : __take_address {
    using __take_address::__take_address;
    using __take_address::operator();

    template <class... _Params>
    auto operator()(void (*__kernel)(_Params...)) const
        -> __configuration<typename __call_for<void, _Params...>::__type>
    {
        return { __site, (void (*)())__kernel };
    }

    template <class _Result, class _Pointee, char (*)[__is_same(_Result, void) ? -1 : 1] = nullptr>
    auto operator()(_Result (*__kernel)(_Pointee *)) const
        -> __configuration<typename __call_for<_Result, _Pointee *>::__type>
    {
        return { __site, (void (*)())__kernel };
    }
};

template <class _Address, class _Overloads>
auto __launch(_Address __address, _Overloads, aicpu_abi_site *__site, int)
    -> decltype(__address(__take_address(__site)))
{
    return __address(__take_address(__site));
}

template <class _Address, class _Overloads>
__configuration<__deducing_call<_Overloads>> __launch(_Address, _Overloads, aicpu_abi_site *__site,
                                                      long)
{
    return { __site, nullptr };
}

} // namespace __aicpu

#pragma GCC visibility pop

#endif
