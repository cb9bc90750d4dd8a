/* got_patch.h: redirects the calls that loaded modules make to the C library, so that they go
 * through the checker's wrappers.
 *
 * Symbol interposition does not work in a process that loads the checker late, as Python does. So
 * the checker rewrites the entries in each module's GOT (global offset table). It leaves its own
 * GOT alone, which is how a wrapper reaches the real function.
 */
#ifndef AICPU_CHECK_INTERCEPT_GOT_PATCH_H
#define AICPU_CHECK_INTERCEPT_GOT_PATCH_H

/* A table of wrappers ends with a NULL name. */
struct check_wrapper {
    const char *name;
    void (*function)(void);
};

#define CHECK_WRAPS(name)                                                                          \
    {                                                                                              \
#name, (void (*)(void))wrap_##name                                                         \
    }

extern const struct check_wrapper check_heap_wrappers[];      /* for every module */
extern const struct check_wrapper check_exception_wrappers[]; /* the same */
extern const struct check_wrapper check_thread_wrappers[];    /* for all but the runtime and libc */
/* The last three for instrumented modules. */
extern const struct check_wrapper check_memory_wrappers[];
extern const struct check_wrapper check_string_wrappers[];
extern const struct check_wrapper check_stdio_wrappers[];

/* Patches every loaded module. Call it again when more have been loaded. */
void check_patch_gots(void);

#endif
