/* aicpu_arm.h: what source for the AI CPU expects of an ARM compiler. The tools put this header
 * ahead of all device code, so it includes nothing, and is valid in every version of C and C++.
 *
 * It tests for __x86_64__ and never for __aarch64__, because a user may define the latter.
 */
#ifndef AICPU_ARM_H
#define AICPU_ARM_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The driver replaces ARM instructions with calls of these. */
void aicpu_abi_store_barrier(void);
void aicpu_abi_arm_wait_for_event(void);
unsigned long aicpu_abi_arm_counter(void);
unsigned long aicpu_abi_arm_frequency(void);

/* For clang before 15; see below. A half is passed as its bits. */
float aicpu_abi_arm_half_to_float(unsigned short __half);
unsigned short aicpu_abi_arm_float_to_half(float __value);
unsigned short aicpu_abi_arm_double_to_half(double __value);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#ifdef __x86_64__

/* The builtins of clang for ARM. Each does what the driver makes of its instruction. */
#define __builtin_arm_dmb(option) ((void)(option), aicpu_abi_store_barrier())
#define __builtin_arm_dsb(option) ((void)(option), aicpu_abi_store_barrier())
#define __builtin_arm_isb(option) ((void)(option), __builtin_ia32_lfence())
#define __builtin_arm_yield() __builtin_ia32_pause()
#define __builtin_arm_wfe() aicpu_abi_arm_wait_for_event()
#define __builtin_arm_sev() ((void)0)
#define __builtin_arm_sevl() ((void)0)
#define __builtin_arm_nop() ((void)0)
#define __builtin_arm_prefetch(address, ...) __builtin_prefetch((const void *)(address))

/* These become the instruction itself, which the driver then emulates or refuses by name. */
#define __builtin_arm_rsr64(name)                                                                  \
    __extension__({                                                                                \
        unsigned long __aicpu_value;                                                               \
        __asm__ __volatile__("mrs %0, " name : "=r"(__aicpu_value));                               \
        __aicpu_value;                                                                             \
    })
#define __builtin_arm_rsr(name) ((unsigned)__builtin_arm_rsr64(name))
#define __builtin_arm_wsr64(name, value)                                                           \
    __extension__({ __asm__ __volatile__("msr " name ", %0" : : "r"(value)); })
#define __builtin_arm_wsr(name, value) __builtin_arm_wsr64(name, value)
#define __builtin_arm_wfi() __extension__({ __asm__ __volatile__("wfi"); })
#define __builtin_arm_clrex() __extension__({ __asm__ __volatile__("clrex"); })

/* To convert an __fp16, clang before 15 calls functions that libgcc lacks, or has with another
 * calling convention. */
#if defined(__clang__) && __clang_major__ < 15
__asm__(".set __gnu_h2f_ieee, aicpu_abi_arm_half_to_float\n"
        ".set __gnu_f2h_ieee, aicpu_abi_arm_float_to_half\n"
        ".set __truncdfhf2, aicpu_abi_arm_double_to_half");
#endif

#elif defined(__AICPU_CHECK__) && defined(__clang__)

/* The checker cannot see an instruction, so a call goes with each barrier. */
#define __builtin_arm_dmb(option) (aicpu_abi_store_barrier(), __builtin_arm_dmb(option))
#define __builtin_arm_dsb(option) (aicpu_abi_store_barrier(), __builtin_arm_dsb(option))

#endif

#endif
