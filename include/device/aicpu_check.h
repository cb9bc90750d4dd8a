/* aicpu_check.h: aicpu-cc --check puts this header ahead of every C and C++ file. */
#ifndef AICPU_CHECK_H
#define AICPU_CHECK_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* g++ inlines these builtins after it has instrumented the code, and so unseen. */
void *__aicpu_memcpy(void *, const void *, __SIZE_TYPE__) __asm__("memcpy");
void *__aicpu_memmove(void *, const void *, __SIZE_TYPE__) __asm__("memmove");
void *__aicpu_memset(void *, int, __SIZE_TYPE__) __asm__("memset");
#ifndef __clang__
#define __builtin_memcpy __aicpu_memcpy
#define __builtin_memmove __aicpu_memmove
#define __builtin_memset __aicpu_memset
#endif

void aicpu_abi_check_own(const char *__start, const char *__end);

#pragma GCC visibility pop

#if defined(__AICPU_DEVICE_FILE__) && !defined(__AICPU_LINT__)
/* The driver moves a device file's data into these sections, and the linker names their bounds.
 * The variables keep each from being empty. */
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
