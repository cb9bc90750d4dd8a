/* aicore_hooks.h: how the AI Core library tells the checker's library what a core does. Neither is
 * linked to the other, so the runtime passes the table between them. */
#ifndef AICPU_CORE_AICORE_HOOKS_H
#define AICPU_CORE_AICORE_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/undefined_hooks.h"

enum aicpu_transfer {
    AICPU_DMA_READ,
    AICPU_DMA_WRITE,
    AICPU_DMA_UPDATE, /* atomic */
};

/* Ranges of one size, at equal distances, such as the rows of a tile. */
struct aicpu_bursts {
    uintptr_t address; /* of the first */
    size_t size, count;
    int64_t stride;
};

static inline uintptr_t aicpu_burst_address(const struct aicpu_bursts *bursts, size_t index)
{
    return bursts->address + index * (uintptr_t)bursts->stride;
}

/* A point in the life of a core, a stream or a host thread, as the checker numbers them. */
struct aicpu_epoch {
    uint64_t actor;
    uint64_t tick;
};

/* A call stack in a kernel. The checker has one object for each, and never frees it. */
struct check_origin;

/* One of the calls that a report shows. */
struct aicpu_core_side {
    const struct check_origin *origin;
    const char *verb; /* comes after "AIV 0 of kernel k", and before the size and the place */
    uint32_t size;    /* in bytes, or 0 */
    bool is_write;
    /* "AIC" or "AIV", and the index, if another core of the launch made the call. */
    const char *core_kind;
    uint32_t core_index;
};

/* A bug that the AI Core library has found itself, in the running core. */
struct aicpu_core_report {
    const char *kind;
    const void *rule; /* tells apart the bugs of one kind at one place; may be NULL */
    bool is_warning;
    const char *message, *cure;
    struct aicpu_core_side sides[2]; /* the second may have no origin */
    const void *global;              /* a byte of global memory that it is about, or NULL */
    const char *buffer;              /* or else the name of a local buffer, or NULL */
    uint32_t offset;                 /* in that buffer */
};

/* Is told of a load or a store in a kernel's own code, before that is made. */
typedef void aicpu_pointer_hook(const void *address, size_t size, bool is_write, uintptr_t code);

/* What an AI Core tells the checker, from inside its run. `code` is where the kernel called. */
struct aicpu_aicore_hooks {
    void (*begins)(bool is_cube, uint32_t index, size_t cache_size);
    void (*ends)(bool flushes);
    /* These two make the access themselves. With no value, the line is only loaded. */
    void (*cached)(void *address, void *value, size_t size, bool is_write, uintptr_t code);
    void (*uncached)(void *address, void *value, size_t size, bool is_write, uintptr_t code);
    void (*cleans)(const void *address, bool is_entire);
    /* Whether the core's data cache has yet to write back the line of this address. */
    bool (*is_dirty)(const void *address);
    /* From now on, `hook` is called for each access that this thread makes through a pointer, to
     * global memory or to the `size` bytes at `ub`. Polls are left out. NULL ends that. */
    void (*follows_pointers)(aicpu_pointer_hook *hook, const void *ub, size_t size);
    void (*transfers)(const struct aicpu_bursts *bursts, enum aicpu_transfer kind, uintptr_t code);
    /* A DMA read that may be polling. It makes the copy itself. Without `may_repeat`, it can only
     * be the first read of a polling loop. */
    void (*fetches)(void *to, const void *from, size_t size, bool may_repeat, uintptr_t code);
    /* The call stack of the running call. It takes no lock for a stack that it has seen lately. */
    const struct check_origin *(*origin_of)(uintptr_t code);
    /* Writes the file and line, in up to AICPU_PLACE_SIZE bytes. That is slow. */
    void (*place_of)(const struct check_origin *origin, char *place);
    /* True only the first time for the kind, the rule and the origins. Ask before wording a report.
     */
    bool (*is_new)(const struct aicpu_core_report *report);
    /* Prints and saves it, unless the kernel has had the same report for the same lines. */
    void (*reports)(const struct aicpu_core_report *report);
    void (*releases)(uintptr_t key);
    void (*acquires)(uintptr_t key);
    /* Before a wait. The result stands for the end of that wait. */
    struct aicpu_epoch (*waits)(void);
    /* The latest tick of another actor that happens before what the core does now, or 0. */
    uint64_t (*seen_of)(uint64_t actor);
    /* The sets that released `key` fit in the flag's counter only after that wait, which is all
     * zeros if it has yet to be made. */
    void (*needs_wait)(uintptr_t key, struct aicpu_epoch wait, uint32_t flag, uintptr_t code);
    struct aicpu_undefined_hooks undefined;
};

#endif
