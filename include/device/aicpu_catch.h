/* aicpu_catch.h: the cross compiler includes this header before every file of a kernel library.
 *
 * The runtime is written in C, and cannot catch a C++ exception. So it calls the library's kernels
 * through this trampoline, if the library exports it. See struct aicpu_abi_signature.
 */
#ifndef AICPU_CATCH_H
#define AICPU_CATCH_H
#ifdef __cpp_exceptions
#pragma GCC system_header

#include <aicpu/abi.h>
#include <cxxabi.h>
#include <exception>

extern "C" __attribute__((__used__, __visibility__("default"))) inline long long
aicpu_abi_trampoline(unsigned (*__kernel)(void *), void *__arguments)
{
    try {
        return __kernel(__arguments);
    } catch (const std::exception &__caught) {
        aicpu_abi_uncaught_exception(__caught.what());
    } catch (abi::__forced_unwind &) {
        throw; /* pthread_exit, which the runtime handles */
    } catch (...) {
        aicpu_abi_uncaught_exception(0);
    }
    return 0;
}

#endif
#endif
