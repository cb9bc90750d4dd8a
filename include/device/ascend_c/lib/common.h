/* common.h: what the headers of the high-level calls share. */
#ifndef AICPU_ASCEND_C_LIB_COMMON_H
#define AICPU_ASCEND_C_LIB_COMMON_H

#include <aicpu/aicore/lib/scratch_abi.h>

#include "../vector/forms.h"

namespace aicpu_ascendc
{

constexpr uint32_t wide_integer_types = AICORE_I32 | AICORE_U32 | AICORE_I64 | AICORE_U64;
constexpr uint32_t number_types = wide_integer_types | AICORE_I8 | AICORE_U8 | AICORE_I16 |
                                  AICORE_U16 | AICORE_F16 | AICORE_BF16 | AICORE_F32;

/* The type of sharedTmpBuffer in most calls. */
using scratch_tensor = AscendC::LocalTensor<uint8_t>;

template <typename T>
constexpr aicore_scratch scratch_of(const tensor<T> &scratch, bool reuses_source = false)
{
    return { &scratch.__view, bytes_of<T>(scratch.__count), reuses_source };
}

/* For an overload with no sharedTmpBuffer. */
constexpr aicore_scratch scratch_from_pipe(bool reuses_source = false)
{
    return { nullptr, 0, reuses_source };
}

} // namespace aicpu_ascendc

#endif
