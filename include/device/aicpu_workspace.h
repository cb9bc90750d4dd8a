/* aicpu_workspace.h: HAVE_WORKSPACE and HAVE_TILING, in the kernels of ascendc_library and
 * ascendc_fatbin_library.
 *
 * The host passes one workspace, which starts with the system's part. With HAVE_WORKSPACE, the
 * kernel gets the address of the rest. The workspace is the last parameter, or with HAVE_TILING the
 * last but one. It is moved as the kernel is called, so every form of launch behaves alike.
 */
#ifndef AICPU_WORKSPACE_H
#define AICPU_WORKSPACE_H
#pragma GCC system_header

#if defined(__AICPU_KERNEL_LIBRARY__) && defined(HAVE_WORKSPACE)
#include <aicpu/aicore/matmul_abi.h>
#include <utility>

/* Libraries with and without these macros may be linked into one program. The tag gives the launch
 * templates other symbols, so that the linker does not merge them. */
#ifdef HAVE_TILING
#define __AICPU_WORKSPACE_TAG __attribute__((__abi_tag__("workspace_and_tiling")))
#define __AICPU_WORKSPACE_FROM_END 2
#else
#define __AICPU_WORKSPACE_TAG __attribute__((__abi_tag__("workspace")))
#define __AICPU_WORKSPACE_FROM_END 1
#endif

#define __AICPU_CALL_KERNEL(kernel, ...)                                                           \
    ::__aicpu::__call_with_workspace<__AICPU_WORKSPACE_FROM_END>(                                  \
        kernel, ::std::index_sequence_for<_Params...>(), __VA_ARGS__)

#pragma GCC visibility push(hidden)
namespace __aicpu
{

/* A parameter that is no pointer cannot be a workspace, and stays as it is. */
template <class _Type>
_Type &__user_part(_Type &__value, bool)
{
    return __value;
}

template <class _Pointee>
_Pointee *__user_part(_Pointee *&__address, bool __is_workspace)
{
    if (!__is_workspace || !__address)
        return __address;
    aicpu_abi_core_set_system_workspace((void *)__address);
    return (_Pointee *)((char *)__address + AICORE_SYSTEM_WORKSPACE_SIZE);
}

template <unsigned _FromEnd, class... _Params, __SIZE_TYPE__... _Index>
void __call_with_workspace(void (*__kernel)(_Params...), std::index_sequence<_Index...>,
                           _Params &...__values)
{
    __kernel(__aicpu::__user_part(__values, _Index + _FromEnd == sizeof...(_Params))...);
}

} // namespace __aicpu
#pragma GCC visibility pop

#else
#define __AICPU_WORKSPACE_TAG
#define __AICPU_CALL_KERNEL(kernel, ...) kernel(__VA_ARGS__)
#endif

#endif
