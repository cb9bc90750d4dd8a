/* overloads.h: macros with which the softmax family and the norms write their overloads. */
#ifndef AICPU_ASCEND_C_LIB_OVERLOADS_H
#define AICPU_ASCEND_C_LIB_OVERLOADS_H

#include "common.h"

/* Makes `define` write the overloads without and with a sharedTmpBuffer. Its first argument is the
 * call's scratch, and the rest is that parameter with its comma, or nothing. */
#define __AICORE_EITHER_SCRATCH(define)                                                            \
    define(aicpu_ascendc::scratch_from_pipe(), ) define(                                           \
        aicpu_ascendc::scratch_of(sharedTmpBuffer), const LocalTensor<uint8_t> &sharedTmpBuffer, )

#define __AICORE_OPERAND aicpu_ascendc::operand_of

#endif
