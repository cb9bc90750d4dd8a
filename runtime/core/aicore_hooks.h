/* aicore_hooks.h: how the AI Core library tells the checker's library what a core does. Neither is
 * linked to the other, so the runtime passes the table between them. */
#ifndef AICPU_CORE_AICORE_HOOKS_H
#define AICPU_CORE_AICORE_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum aicpu_transfer {
    AICPU_DMA_READ,
    AICPU_DMA_WRITE,
    AICPU_DMA_UPDATE, /* atomic */
};

/* A point in the life of a core, a stream or a host thread, as the checker numbers them. */
struct aicpu_epoch {
    uint64_t actor;
    uint64_t tick;
};

/* What an AI Core tells the checker, from inside its run. `code` is where the kernel called. */
struct aicpu_aicore_hooks {
    void (*begins)(bool is_cube, uint32_t index, size_t cache_size);
    void (*ends)(bool flushes);
    /* These two make the access themselves. With no value, the line is only loaded. */
    void (*cached)(void *address, void *value, size_t size, bool is_write, uintptr_t code);
    void (*uncached)(void *address, void *value, size_t size, bool is_write, uintptr_t code);
    void (*cleans)(const void *address, bool is_entire);
    void (*transfers)(const void *address, size_t size, enum aicpu_transfer kind, uintptr_t code);
    /* A DMA read that may be polling. It makes the copy itself. */
    void (*fetches)(void *to, const void *from, size_t size, uintptr_t code);
    /* A call breaks a rule, and goes on. `rule` is the same pointer for each use of one rule. The
     * cure comes after the last "; " in the text. */
    void (*breaks_rule)(const void *rule, const char *text, bool is_warning, uintptr_t code);
    void (*releases)(uintptr_t key);
    void (*acquires)(uintptr_t key);
    /* Before a wait. The result stands for the end of that wait. */
    struct aicpu_epoch (*waits)(void);
    /* The sets that released `key` fit in the flag's counter only after that wait, which is all
     * zeros if it has yet to be made. */
    void (*needs_wait)(uintptr_t key, struct aicpu_epoch wait, uint32_t flag, uintptr_t code);
};

#endif
