/* memory.h: allocates device memory and pinned host memory, and finds the allocation that holds an
 * address. */
#ifndef AICPU_CORE_MEMORY_MEMORY_H
#define AICPU_CORE_MEMORY_MEMORY_H

#include <acl/acl_base.h>
#include <stdbool.h>
#include <stddef.h>

enum aicpu_memory_kind {
    AICPU_PAGEABLE, /* any memory that is not ours */
    AICPU_PINNED,
    AICPU_ON_DEVICE,
};

struct aicpu_allocation {
    enum aicpu_memory_kind kind;
    int device;
    char *start;
    size_t size;        /* that was asked for */
    size_t padded;      /* that the device would give */
    bool is_registered; /* and not allocated by us */
    bool is_mapped;
};

/* Fresh memory is filled, so that code which counts on zeros fails here too. Filling all of a large
 * allocation would cost real memory for pages that may never be used. AICPU_FILL replaces
 * the byte, and removes the limit. */
#define AICPU_FRESH_BYTE 0xA5
#define AICPU_FRESH_FILL ((size_t)1 << 20)

/* Where allocations come from: the C heap, unless the checker has put in its own. */
struct aicpu_allocator {
    void *(*take)(enum aicpu_memory_kind kind, size_t size, size_t padded);
    void (*give_back)(void *start);
};

extern const struct aicpu_allocator *aicpu_memory_allocator;

/* Device memory is rounded up to a granule, and gets one more unless it `is_tight`. */
aclError aicpu_memory_allocate(enum aicpu_memory_kind kind, int device, size_t size, bool is_tight,
                               void **pointer);

uint64_t aicpu_memory_in_use(int device);

/* Makes a range of the host's own memory count as pinned. */
aclError aicpu_memory_register(void *start, size_t size, bool is_mapped);
aclError aicpu_memory_unregister(void *start);

/* Whether kernels may use this address of the host's. */
bool aicpu_memory_is_mapped(const void *address);

/* Returns at once. Queued tasks may still touch the memory without harm to anything else. */
aclError aicpu_memory_free(enum aicpu_memory_kind kind, void *pointer);

/* The live allocation that holds the address; all zero if there is none. */
struct aicpu_allocation aicpu_memory_find(const void *address);

/* Whether the address was in one of the latest allocations of device memory to be freed. */
bool aicpu_memory_was_freed(const void *address);

#endif
