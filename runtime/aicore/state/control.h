/* control.h: the bits of a core's control register, which SetCtrlSpr writes. */
#ifndef AICPU_AICORE_STATE_CONTROL_H
#define AICPU_AICORE_STATE_CONTROL_H

#include <aicpu/aicore/core_abi.h>

/* Bits 6 to 8 turn atomic stores on and give their type, and the next two bits give their
 * operation. control_write() keeps the core's fields for atomic stores in step with them. */
#define ATOMIC_TYPE_SHIFT 6
#define ATOMIC_OPERATION_SHIFT 9
#define ATOMIC_TYPE_BITS (UINT64_C(7) << ATOMIC_TYPE_SHIFT)
#define ATOMIC_BITS (ATOMIC_TYPE_BITS | UINT64_C(3) << ATOMIC_OPERATION_SHIFT)

/* While this is clear, a half or bfloat16_t result that is infinite becomes the largest finite
 * value of its sign, and a NaN becomes 0. A float result never saturates. */
#define CONTROL_KEEPS_INF_NAN (UINT64_C(1) << 48)

/* While this is set, integer arithmetic saturates, and otherwise it wraps. Only dav-3510 has it. */
#define CONTROL_SATURATES_INTEGERS (UINT64_C(1) << 53)

/* While this is set, a cast to an integer keeps the low bits, and otherwise it saturates. */
#define CONTROL_TRUNCATES_CASTS (UINT64_C(1) << 59)

/* While this is clear, each cast of the register API chooses whether it saturates. */
#define CONTROL_IS_GLOBAL (UINT64_C(1) << 60)

/* The vendor's page on SetCtrlSpr gives 0 for bit 48. But its appendix on edge values says that a
 * kernel starts with infinities and NaNs, and we follow that. */
#define DEFAULT_CONTROL (CONTROL_KEEPS_INF_NAN | CONTROL_IS_GLOBAL)

struct aicore;

uint64_t control_read(const struct aicore *core);

/* Replaces the bits that are set in the mask. */
void control_write(struct aicore *core, uint64_t mask, uint64_t bits);

/* The ATOMIC_TYPE_BITS that stand for a type. They are 0 for AICORE_DTYPE_OTHER. */
uint64_t control_atomic_type(enum aicore_dtype dtype);

#endif
