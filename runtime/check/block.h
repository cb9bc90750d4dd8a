/* block.h: allocations, copies of arguments, and registered ranges. All of it needs the lock. */
#ifndef AICPU_CHECK_BLOCK_H
#define AICPU_CHECK_BLOCK_H

#include "check/history.h"
#include "check/shadow.h"
#include "core/base/list.h"

enum check_block_kind {
    CHECK_ALLOCATION,
    CHECK_ARGUMENTS,
    CHECK_REGISTRATION, /* outside the arena */
};

struct check_block {
    uintptr_t start;
    size_t size;
    enum check_block_kind kind;
    enum check_place place;
    const struct aicpu_site *made_at;
    struct check_use freed; /* its moment is NULL while the block lives */
    uint8_t *is_filled;     /* for each page: whether its cells have been set up */
    struct aicpu_link link; /* among the live ones, or in quarantine */
    struct check_block *next_idle;
};

/* The live blocks, oldest first. */
extern struct aicpu_link check_blocks;

/* NULL if it is too large. */
struct check_block *check_block_new(enum check_block_kind kind, enum check_place place, size_t size,
                                    size_t alignment, const struct aicpu_site *made_at);

/* Reports what the free races with. Accesses from now on find the block freed. */
void check_block_free(struct check_block *block, struct check_use use);

/* Lets a freed block's addresses be reused, once many later ones have been freed too. */
void check_block_retire(struct check_block *block);

/* A range that aclrtHostRegister names, in a pinned block or in none. */
void check_block_register(uintptr_t start, size_t size, enum check_place place,
                          const struct aicpu_site *made_at);
void check_block_unregister(uintptr_t start, size_t size, struct check_use use);

/* The block, live, freed or unregistered, that the address is in or next to; or NULL. */
struct check_block *check_block_near(uintptr_t address);

/* Sets up the cells around an address in a live block, unless that has been done. */
void check_block_fill(struct check_block *block, uintptr_t address);

/* Frees the histories and moments that no cell or memo has any more, if enough have piled up. */
void check_collect_garbage(void);

#endif
