/* debug.h: printf, DumpTensor, assert and Trap, for AI Core kernels. */
#ifndef AICPU_ASCEND_C_DEBUG_H
#define AICPU_ASCEND_C_DEBUG_H

#include "../aicpu_printf.h"
#include "tensor.h"

/* Programs write asm("trap"). The host has no such instruction, so we define an assembler macro. */
#ifdef __x86_64__
__asm__(".macro trap\n ud2\n .endm");
#else
__asm__(".macro trap\n brk #0\n .endm");
#endif

namespace aicpu_ascendc
{

/* C's printf cannot print a half. With this, argument-dependent lookup finds ours for such a call.
 */
using AscendC::printf;

template <typename... Args>
[[noreturn]] void fail_assertion(const char *expression, const char *file, unsigned line,
                                 const char *format = "", Args... args)
{
    AscendC::printf("[ASSERT] %s:%u: Assertion `%s' ", file, line, expression);
    AscendC::printf(format, args...);
    aicpu_abi_core_stop(expression);
}

} // namespace aicpu_ascendc

#define ascendc_assert(condition, ...)                                                             \
    (static_cast<bool>(condition)                                                                  \
         ? void()                                                                                  \
         : ::aicpu_ascendc::fail_assertion(#condition, __FILE__, __LINE__, ##__VA_ARGS__))

#include <assert.h>

namespace AscendC
{

inline void Trap()
{
    aicpu_abi_core_stop(nullptr);
}

template <typename... Args>
void PRINTF(const char *format, Args... args)
{
    AscendC::printf(format, args...);
}

template <typename T>
void DumpTensor(const aicpu_ascendc::tensor<T> &tensor, uint32_t desc, uint32_t count)
{
    static_assert(aicpu_ascendc::dtype_of<T>() != AICORE_DTYPE_OTHER, "DumpTensor takes numbers");
    aicpu_abi_core_dump(&tensor.__view, aicpu_ascendc::dtype_of<T>(), desc, count);
}

} // namespace AscendC

#endif
