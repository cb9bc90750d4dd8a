/* results.h: the registers in which the vector unit leaves results for later calls. */
#ifndef AICPU_AICORE_STATE_RESULTS_H
#define AICPU_AICORE_STATE_RESULTS_H

#include <aicpu/aicore/core_abi.h>

struct reduction_register {
    uint64_t value; /* the bits of one element */
    uint32_t index;
    enum aicore_dtype dtype; /* AICORE_DTYPE_OTHER until a reduction has written it */
    bool is_unreliable;      /* that reduction had a form for which the device promises nothing */
    uint16_t cause;          /* under the checker, the aicpu_cause of a value that is undefined */
};

struct result_registers {
    struct reduction_register sum, extreme;
    uint64_t compare[2]; /* the vendor's CmpMask, with the low word first */
};

#endif
