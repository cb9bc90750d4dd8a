/* allocation.h: the ranges of memory that the checker tracks. They are the results of aclrtMalloc
 * and aclrtMallocHost, the copy of each launch's arguments, and the ranges that aclrtHostRegister
 * names. Everything here needs the lock. */
#ifndef AICPU_CHECK_SHADOW_ALLOCATION_H
#define AICPU_CHECK_SHADOW_ALLOCATION_H

#include "check/shadow/history.h"
#include "check/shadow/shadow.h"
#include "core/base/list.h"

enum check_allocation_kind {
    CHECK_FROM_MALLOC,
    CHECK_ARGUMENTS,
    CHECK_REGISTRATION, /* the program's own memory, outside the arena */
};

/* A byte that an AI Core has stored undefined. See detect/undefined.h. */
struct check_stored_byte {
    uint16_t cause;
    uint8_t value;
    bool has_value;
};

struct check_allocation {
    uintptr_t start;
    size_t size;
    enum check_allocation_kind kind;
    enum check_memory_kind memory_kind;
    const struct aicpu_site *made_at;
    struct check_access_record freed; /* the free; its epoch is NULL while the allocation is live */
    uint8_t *is_filled;               /* for each page: whether its cells have been set up */
    struct check_stored_byte *stored; /* for each byte; NULL until one is stored undefined */
    struct aicpu_link link;           /* in the list of live allocations, or in a quarantine */
    struct check_allocation *next_idle;
};

/* The live allocations, oldest first. */
extern struct aicpu_link check_allocations;

/* Allocates in the arena. Returns NULL if the size is too large. */
struct check_allocation *check_allocation_new(enum check_allocation_kind kind,
                                              enum check_memory_kind memory_kind, size_t size,
                                              size_t alignment, const struct aicpu_site *made_at);

/* For aclrtHostRegister. The range is either the program's own memory, which becomes a new
 * allocation, or lies inside pinned memory, which only changes its kind. */
void check_allocation_register(uintptr_t start, size_t size, enum check_memory_kind memory_kind,
                               const struct aicpu_site *made_at);

/* The allocation that contains the address, or whose red zone does; or NULL. It may have been freed
 * or unregistered. */
struct check_allocation *check_allocation_near(uintptr_t address);

/* Sets up the cells of the page that holds this address of a live allocation, unless that has been
 * done. A large allocation thus costs only for the pages that are used. */
void check_allocation_fill(struct check_allocation *allocation, uintptr_t address);

/* Whether the whole range lies in one live allocation of the arena. */
bool check_is_in_live_allocation(uintptr_t start, size_t size);

/* Changes the kind of memory in each word of the range, and keeps the words' records. */
void check_set_memory_kind(uintptr_t at, uintptr_t end, enum check_memory_kind memory_kind);

/* Notes the free, after the caller has cleared the cells. For a registration, the pointer is no
 * longer valid afterwards. */
void check_allocation_end(struct check_allocation *allocation, struct check_access_record record);

/* For the garbage collector: marks the histories in all cells, and the epochs of the frees. */
void check_allocations_mark(void);

/* The number of pages whose cells are set up. The cost of a collection grows with it. */
extern size_t check_filled_pages;

static inline size_t check_page_count(const struct check_allocation *allocation)
{
    return (allocation->size + CHECK_PAGE - 1) / CHECK_PAGE;
}

static inline uintptr_t check_page_end(const struct check_allocation *allocation, size_t page)
{
    return allocation->start + ((page + 1) * CHECK_PAGE < allocation->size ? (page + 1) * CHECK_PAGE
                                                                           : allocation->size);
}

#endif
