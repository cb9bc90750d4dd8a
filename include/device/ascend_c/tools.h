/* tools.h: the lower-case calls for the vendor's debugging and profiling tools. */
#ifndef AICPU_ASCEND_C_TOOLS_H
#define AICPU_ASCEND_C_TOOLS_H

#include "debug.h"

/* A pointer to local memory holds an offset in its buffer, as GetPhyAddr returns it. */
#define __AICORE_DUMP_POINTER(name, position)                                                      \
    template <typename T>                                                                          \
    __AICORE_CALL void name(const T *input, uint32_t desc, uint32_t count)                         \
    {                                                                                              \
        const aicore_tensor_view view = { uintptr_t(input), AICORE_UNLIMITED, position };          \
        aicpu_ascendc::dump<T>(#name, view, desc, count);                                          \
    }

namespace aicpu_builtins
{

__AICORE_DUMP_POINTER(asc_dump_gm, AICORE_POSITION_GM)
__AICORE_DUMP_POINTER(asc_dump_ubuf, AICORE_POSITION_VECCALC)
__AICORE_DUMP_POINTER(asc_dump_l1buf, AICORE_POSITION_A1)
__AICORE_DUMP_POINTER(asc_dump_cbuf, AICORE_POSITION_CO1)

template <typename None = void>
__AICORE_CALL void asc_time_stamp(uint32_t id)
{
    AscendC::PrintTimeStamp<None>(id);
}

template <typename None = void>
void asc_prof_start()
{
    AscendC::MetricsProfStart<None>();
}

template <typename None = void>
void asc_prof_stop()
{
    AscendC::MetricsProfStop<None>();
}

} // namespace aicpu_builtins

/* These mark a range for the vendor's simulator. Without that tool, they have no effect. */
#ifndef TRACE_START
#define TRACE_START(...) ((void)0)
#endif
#ifndef TRACE_STOP
#define TRACE_STOP(...) ((void)0)
#endif

#endif
