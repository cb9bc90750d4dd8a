/* got_patch.h: sends loaded modules' calls of the C library through the checker.
 *
 * Interposing symbols would not reach a process that loads the checker late, as Python does, so the
 * modules' tables of addresses are rewritten instead. The checker's own stays as it is.
 */
#ifndef AICPU_CHECK_INTERCEPT_GOT_PATCH_H
#define AICPU_CHECK_INTERCEPT_GOT_PATCH_H

/* A table of these ends with a null name. */
struct check_wrapper {
    const char *name;
    void (*function)(void);
};

#define CHECK_WRAPS(name)                                                                          \
    {                                                                                              \
#name, (void (*)(void))wrap_##name                                                         \
    }

extern const struct check_wrapper check_heap_wrappers[];   /* for every module */
extern const struct check_wrapper check_thread_wrappers[]; /* for all but the runtime and libc */
extern const struct check_wrapper check_memory_wrappers[]; /* these three for instrumented ones */
extern const struct check_wrapper check_string_wrappers[];
extern const struct check_wrapper check_stdio_wrappers[];

/* May be called again when more modules have been loaded. */
void check_patch_gots(void);

#endif
