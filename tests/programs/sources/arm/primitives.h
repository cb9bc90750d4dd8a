// ARM primitives as real projects write them: in a header, and built from macros.
#pragma once

#include <stdint.h>

#define ASM __asm__ __volatile__
#define dmb(option) ASM("dmb " #option : : : "memory")
#define dsb(option) ASM("DSB\t" #option : : : "memory")
#define read_register(name)                                                                        \
    __extension__({                                                                                \
        uint64_t value;                                                                            \
        ASM("mrs %x[to], " #name : [to] "=r"(value));                                              \
        value;                                                                                     \
    })

// Nothing calls these, so they are not refused.
static inline uint32_t load_exclusive(const uint32_t *at)
{
    uint32_t value;
    ASM("ldaxr %w0, %1" : "=r"(value) : "Q"(*at) : "memory");
    return value;
}

static inline float round_to_even(float value)
{
    __asm__("frintn %s0, %s0" : "+w"(value) : : "v1");
    return value;
}
