/* aicpu_stubs.h: what the files that aicpu-stubs writes need, to pass arguments to a kernel. */
#ifndef AICPU_STUBS_H
#define AICPU_STUBS_H
#pragma GCC system_header

#include <stdint.h>
#include <stdio.h>

#define __AICPU_STUB extern "C" __attribute__((__visibility__("default")))

#pragma GCC visibility push(hidden)
namespace __aicpu
{

template <unsigned _Index, class _First, class... _Rest>
struct __nth_parameter : __nth_parameter<_Index - 1, _Rest...> {
};

template <class _First, class... _Rest>
struct __nth_parameter<0, _First, _Rest...> {
    using __type = _First;
};

/* Makes a kernel's argument from its bytes, or from zeros if `__bytes` is null. So a stub need not
 * spell the type, which may have no name outside the kernel's own scope. */
template <unsigned _Index, class... _Params>
typename __nth_parameter<_Index, _Params...>::__type __argument(void (*)(_Params...),
                                                                const void *__bytes)
{
    using _Type = typename __nth_parameter<_Index, _Params...>::__type;
    alignas(_Type) unsigned char __copy[sizeof(_Type)] = {};
    if (__bytes)
        __builtin_memcpy(__copy, __bytes, sizeof __copy);
    return *(_Type *)__copy;
}

/* Few callers read a stub's result, so the refusal is also printed. */
inline uint32_t __refuse_null(const char *__kernel, unsigned __number)
{
    fprintf(stderr,
            "aicpu: error: launch: %s did not run: its argument %u is NULL; pass the struct, or "
            "its address on the host\n",
            __kernel, __number);
    return 100000; /* ACL_ERROR_INVALID_PARAM */
}

} // namespace __aicpu
#pragma GCC visibility pop

#endif
