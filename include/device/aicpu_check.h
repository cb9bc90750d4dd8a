/* aicpu_check.h: helps the checker to see what a file does. aicpu-cc --check includes this header
 * before every C and C++ file. */
#ifndef AICPU_CHECK_H
#define AICPU_CHECK_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* g++ expands these builtins inline after it has instrumented the code, so the checker would miss
 * their accesses. We turn them into ordinary calls, which the checker intercepts. */
void *__aicpu_memcpy(void *, const void *, __SIZE_TYPE__) __asm__("memcpy");
void *__aicpu_memmove(void *, const void *, __SIZE_TYPE__) __asm__("memmove");
void *__aicpu_memset(void *, int, __SIZE_TYPE__) __asm__("memset");
#ifndef __clang__
#define __builtin_memcpy __aicpu_memcpy
#define __builtin_memmove __aicpu_memmove
#define __builtin_memset __aicpu_memset
#endif

/* Tells the checker that kernels may use this memory, because it is not the host's. */
void aicpu_abi_check_own(const char *__start, const char *__end);

#pragma GCC visibility pop

#if defined(__clang__) && defined(__OPTIMIZE__) && !defined(__AICPU_LINT__)
/* clang calls one of these after the real hook of each ordinary access, and they have nothing to
 * do. The checker's library has them too, but a copy in the same file is cheaper to call. */
#define __AICPU_NO_HOOK(name)                                                                      \
    static void __aicpu_##name(__UINTPTR_TYPE__) __asm__("aicpu_abi_check_" #name);                \
    __attribute__((__used__)) static void __aicpu_##name(__UINTPTR_TYPE__ __address) {}
#define __AICPU_NO_HOOKS(size) __AICPU_NO_HOOK(load##size) __AICPU_NO_HOOK(store##size)
__AICPU_NO_HOOKS(1)
__AICPU_NO_HOOKS(2)
__AICPU_NO_HOOKS(4)
__AICPU_NO_HOOKS(8)
#endif

#if defined(__AICPU_DEVICE_FILE__) && !defined(__AICPU_LINT__)
/* aicpu-cc moves the variables of a .aicpu file into three sections of their own. The linker
 * defines symbols for their bounds, and a constructor passes those to the checker. The three
 * variables below make sure that no section is empty, since it would then have no such symbols. */
#define __AICPU_OWN(name)                                                                          \
    extern const char __start_##name[] __attribute__((__visibility__("hidden")));                  \
    extern const char __stop_##name[] __attribute__((__visibility__("hidden")));                   \
    __attribute__((__constructor__(101))) static void __own_##name(void)                           \
    {                                                                                              \
        aicpu_abi_check_own(__start_##name, __stop_##name);                                        \
    }
__attribute__((__used__)) static char __aicpu_in_data = 1;
__attribute__((__used__)) static char __aicpu_in_bss;
__attribute__((__used__)) static const char __aicpu_in_rodata = 1;
__AICPU_OWN(aicpu_data)
__AICPU_OWN(aicpu_bss)
__AICPU_OWN(aicpu_rodata)
#endif

#ifdef __cplusplus
}
#endif

#endif
