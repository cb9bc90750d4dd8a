/* arm.c: what device code calls on x86-64 in place of ARM instructions. See aicpu_arm.h. */
#include <aicpu/float16.h>
#include <aicpu_arm.h>
#include <sched.h>
#include <string.h>

#include "core/base/spin.h"

/* The rate that the vendor documents for the system counter of the Atlas A2 products. */
#define COUNTER_HERTZ 50000000
#define NANOSECONDS_PER_TICK (1000000000 / COUNTER_HERTZ)

/* wfe may end at any time, so every correct use of it is a loop that tests a condition. Giving up
 * the CPU lets the thread that will meet that condition run. */
void aicpu_abi_arm_wait_for_event(void)
{
    sched_yield();
}

unsigned long aicpu_abi_arm_counter(void)
{
    return (unsigned long)aicpu_now() / NANOSECONDS_PER_TICK;
}

unsigned long aicpu_abi_arm_frequency(void)
{
    return COUNTER_HERTZ;
}

float aicpu_abi_arm_half_to_float(unsigned short half)
{
    return aicpu_half_to_float(half);
}

unsigned short aicpu_abi_arm_float_to_half(float value)
{
    return aicpu_float_to_half(value);
}

/* Rounding to float and then to half could make a tie of a value that is none. So an inexact float
 * is rounded to its odd neighbour, which is never a tie. */
unsigned short aicpu_abi_arm_double_to_half(double value)
{
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    if (single != value && (bits & INT32_MAX) < AICPU_FLOAT_INFINITY) {
        const bool is_rounded_outwards = value > 0 ? single > value : single < value;
        bits = (bits - is_rounded_outwards) | 1;
    }
    memcpy(&single, &bits, sizeof bits);
    return aicpu_float_to_half(single);
}
