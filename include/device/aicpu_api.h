/* aicpu_api.h: what an AI CPU kernel can call: printf, assert and DataStoreBarrier.
 *
 * Host files may use them too. This header needs C++11.
 */
#ifndef AICPU_DEVICE_AICPU_API_H
#define AICPU_DEVICE_AICPU_API_H

#include "aicpu_printf.h"

extern "C++" {

/* Existing kernels use these headers without including them. */
#ifndef AICPU_NO_STANDARD_HEADERS
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#endif

namespace AscendC
{

/* Other threads see the caller's earlier stores before anything that it does later. */
inline void DataStoreBarrier()
{
    aicpu_abi_store_barrier();
}

} // namespace AscendC

} // extern "C++"

/* This replaces the assert of <assert.h>, and NDEBUG does not turn it off. */
#ifndef AICPU_ASCEND_C_DEBUG_H
#undef assert
#define assert(expression)                                                                         \
    (static_cast<bool>(expression) ? void()                                                        \
                                   : aicpu_abi_assert_failed(#expression, __FILE__, __LINE__))
#endif

#endif
