/* arm_acle.h: the common intrinsics of the Arm C Language Extensions, for device code on x86-64.
 * aicpu_arm.h defines the builtins that they use. */
#ifndef AICPU_ARM_ACLE_H
#define AICPU_ARM_ACLE_H
#pragma GCC system_header

#include <stdint.h>

#define __dmb(option) __builtin_arm_dmb(option)
#define __dsb(option) __builtin_arm_dsb(option)
#define __isb(option) __builtin_arm_isb(option)

#define __yield() __builtin_arm_yield()
#define __wfe() __builtin_arm_wfe()
#define __wfi() __builtin_arm_wfi()
#define __sev() __builtin_arm_sev()
#define __sevl() __builtin_arm_sevl()
#define __nop() __builtin_arm_nop()

#define __pld(address) __builtin_arm_prefetch(address, 0)
#define __pldx(kind, level, policy, address) __builtin_arm_prefetch(address, 0)
#define __pli(address) ((void)(address))
#define __plix(level, policy, address) ((void)(address))

#define __arm_rsr(name) __builtin_arm_rsr(name)
#define __arm_rsr64(name) __builtin_arm_rsr64(name)
#define __arm_wsr(name, value) __builtin_arm_wsr(name, value)
#define __arm_wsr64(name, value) __builtin_arm_wsr64(name, value)

#define __rev(value) __builtin_bswap32(value)
#define __revl(value) __builtin_bswap64(value)
#define __revll(value) __builtin_bswap64(value)

/* Unlike __builtin_clz, these are defined for 0. */
static __inline__ unsigned __clzll(uint64_t __value)
{
    return __value ? (unsigned)__builtin_clzll(__value) : 64;
}

#define __clzl(value) __clzll(value)
#define __clz(value) (__clzll((uint32_t)(value)) - 32)

static __inline__ uint64_t __rbitll(uint64_t __value)
{
    uint64_t __result = 0;
    int __i;
    for (__i = 0; __i < 64; __i++)
        __result = __result << 1 | (__value >> __i & 1);
    return __result;
}

#define __rbitl(value) __rbitll(value)
#define __rbit(value) ((uint32_t)(__rbitll((uint32_t)(value)) >> 32))

/* Adds the lowest `__bits` bits of the data to a CRC, whose polynomial is given in reversed form.
 */
static __inline__ uint32_t __aicpu_crc32(uint32_t __crc, uint64_t __data, int __bits,
                                         uint32_t __polynomial)
{
    for (; __bits > 0; __bits--, __data >>= 1)
        __crc = __crc >> 1 ^ ((__crc ^ __data) & 1 ? __polynomial : 0);
    return __crc;
}

#define __crc32b(crc, data) __aicpu_crc32(crc, data, 8, 0xEDB88320)
#define __crc32h(crc, data) __aicpu_crc32(crc, data, 16, 0xEDB88320)
#define __crc32w(crc, data) __aicpu_crc32(crc, data, 32, 0xEDB88320)
#define __crc32d(crc, data) __aicpu_crc32(crc, data, 64, 0xEDB88320)
#define __crc32cb(crc, data) __aicpu_crc32(crc, data, 8, 0x82F63B78)
#define __crc32ch(crc, data) __aicpu_crc32(crc, data, 16, 0x82F63B78)
#define __crc32cw(crc, data) __aicpu_crc32(crc, data, 32, 0x82F63B78)
#define __crc32cd(crc, data) __aicpu_crc32(crc, data, 64, 0x82F63B78)

#endif
