/* cast_abi.h: the calls that convert between types. The rules in core_abi.h apply. */
#ifndef AICPU_AICORE_CAST_ABI_H
#define AICPU_AICORE_CAST_ABI_H

#include <aicpu/aicore/vector_abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* The values are those of AscendC::RoundMode. */
enum aicore_rounding {
    AICORE_ROUND_NONE, /* as the next, but a cast to the same type changes nothing */
    AICORE_ROUND_EVEN, /* to the nearest, and a tie to the even neighbour */
    AICORE_ROUND_DOWN,
    AICORE_ROUND_UP,
    AICORE_ROUND_AWAY, /* to the nearest, and a tie away from zero */
    AICORE_ROUND_TO_ZERO,
    AICORE_ROUND_ODD /* an inexact value goes to the odd neighbour */
};

void aicpu_abi_core_cast(const struct aicore_vector_call *call, enum aicore_rounding rounding);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
