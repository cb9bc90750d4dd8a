/* debug.h: printing, assertions and the other aids to debugging, for AI Core kernels. */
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

template <typename T>
__AICORE_CALL void dump(const char *call, const aicore_tensor_view &view, uint32_t description,
                        uint32_t count, const uint32_t *shape = nullptr, uint32_t dimensions = 0)
{
    static_assert(dtype_of<T>() != AICORE_DTYPE_OTHER, "DumpTensor takes numbers");
    __AICORE_TOLERATES(__AICPU_ARCH__ != 1001, call, "this call");
    __AICORE_TOLERATES(dtype_of<T>() != AICORE_DTYPE_INT4, call, "int4b_t");
    const aicore_dump arguments = { call,  &view, dtype_of<T>(), description,
                                    count, shape, dimensions };
    aicpu_abi_core_dump(&arguments);
}

} // namespace aicpu_ascendc

#define ascendc_assert(condition, ...)                                                             \
    (static_cast<bool>(condition)                                                                  \
         ? void()                                                                                  \
         : ::aicpu_ascendc::fail_assertion(#condition, __FILE__, __LINE__, ##__VA_ARGS__))

#include <assert.h>

namespace AscendC
{

__AICORE_CALL void Trap()
{
    aicpu_abi_core_stop(nullptr);
}

template <typename... Args>
void PRINTF(const char *format, Args... args)
{
    AscendC::printf(format, args...);
}

template <typename T>
__AICORE_CALL void DumpTensor(const aicpu_ascendc::any_tensor<T> &tensor, uint32_t desc,
                              uint32_t count)
{
    aicpu_ascendc::dump<PrimT<T>>("DumpTensor", tensor.__view, desc, count);
}

template <typename T>
__AICORE_CALL void DumpTensor(const aicpu_ascendc::any_tensor<T> &tensor, uint32_t desc,
                              uint32_t count, const ShapeInfo &shape)
{
    aicpu_ascendc::dump<PrimT<T>>("DumpTensor", tensor.__view, desc, count, shape.shape,
                                  shape.shapeDim);
}

template <typename T>
__AICORE_CALL void DumpAccChkPoint(const aicpu_ascendc::any_tensor<T> &tensor, uint32_t index,
                                   uint32_t countOff, uint32_t dumpSize)
{
    __AICORE_NEEDS(T, __AICORE_IS_SPLIT || __AICPU_ARCH__ == 2002, "DumpAccChkPoint");
    const int64_t offset = int64_t(aicpu_ascendc::bytes_of<T>(countOff));
    aicore_tensor_view view = tensor.__view;
    view.address += offset;
    view.bytes_left -= offset;
    aicpu_ascendc::dump<PrimT<T>>("DumpAccChkPoint", view, index, dumpSize);
}

template <typename None = void>
__AICORE_CALL void PrintTimeStamp([[maybe_unused]] uint32_t descId)
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT || __AICPU_ARCH__ == 3002, "PrintTimeStamp");
#ifdef ASCENDC_TIME_STAMP_ON
    aicpu_abi_core_time_stamp(descId);
#endif
}

/* These two mark a range for the vendor's profiler. Without that tool, they have no effect. */
template <typename None = void>
void MetricsProfStart()
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "MetricsProfStart");
}

template <typename None = void>
void MetricsProfStop()
{
    __AICORE_NEEDS(None, __AICORE_IS_SPLIT, "MetricsProfStop");
}

struct CheckLocalMemoryIAParam {
    uint8_t enableBit;
    uint32_t startAddr, endAddr;
    bool isScalarRead, isScalarWrite, isVectorRead, isVectorWrite, isMteRead, isMteWrite, isEnable;
    uint32_t reserved = 0;

    CheckLocalMemoryIAParam(uint8_t number = 0, uint32_t start = 0, uint32_t end = 0,
                            bool scalar_read = false, bool scalar_write = false,
                            bool vector_read = false, bool vector_write = false,
                            bool copy_read = false, bool copy_write = false, bool is_on = false)
        : enableBit(number), startAddr(start), endAddr(end), isScalarRead(scalar_read),
          isScalarWrite(scalar_write), isVectorRead(vector_read), isVectorWrite(vector_write),
          isMteRead(copy_read), isMteWrite(copy_write), isEnable(is_on)
    {
    }
};

template <typename None = void>
__AICORE_CALL void CheckLocalMemoryIA(const CheckLocalMemoryIAParam &params)
{
    __AICORE_NEEDS(None, __AICORE_BY_PRODUCT(true, false, true, true, false), "CheckLocalMemoryIA");
    const uint32_t accesses = params.isScalarRead * AICORE_WATCH_SCALAR_READ |
                              params.isScalarWrite * AICORE_WATCH_SCALAR_WRITE |
                              params.isVectorRead * AICORE_WATCH_VECTOR_READ |
                              params.isVectorWrite * AICORE_WATCH_VECTOR_WRITE |
                              params.isMteRead * AICORE_WATCH_COPY_READ |
                              params.isMteWrite * AICORE_WATCH_COPY_WRITE;
    const aicore_watch watch = { params.startAddr, params.endAddr, params.isEnable ? accesses : 0 };
    aicpu_abi_core_watch(params.enableBit, &watch);
}

} // namespace AscendC

#endif
