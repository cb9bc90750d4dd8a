/* arm_fp16.h: on x86-64, float16_t and its intrinsics come with those of NEON. */
#ifndef AICPU_ARM_FP16_H
#define AICPU_ARM_FP16_H

#include <arm_neon.h>

#endif
