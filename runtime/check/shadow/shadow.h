/* shadow.h: what lies beside the program's memory. None of it needs the lock.
 *
 * Each tracked word has a cell: the number of its history, above a bit for each byte that nobody
 * has written. All changes of a cell are relaxed atomics, which pair with each other; the lock
 * orders the histories themselves.
 */
#ifndef AICPU_CHECK_SHADOW_SHADOW_H
#define AICPU_CHECK_SHADOW_SHADOW_H

#include "check/base/base.h"

#define CHECK_WORD 4
#define CHECK_ALL_BYTES 0xFU
#define CHECK_NUMBER_SHIFT 4

/* The arena holds all device and pinned memory, and its cells follow it. */
#define CHECK_CLASS_BITS 38
#define CHECK_ARENA_SIZE ((uintptr_t)32 << CHECK_CLASS_BITS)

/* Other memory is shadowed by regions, which are made when they are first needed. */
#define CHECK_REGION_BITS 26
#define CHECK_REGION_SIZE ((uintptr_t)1 << CHECK_REGION_BITS)
#define CHECK_REGION_COUNT ((uintptr_t)1 << (48 - CHECK_REGION_BITS))
#define CHECK_GRANULE 16 /* malloc's */

typedef uint32_t check_cell;

struct check_region {
    uint8_t is_kernel_owned[CHECK_REGION_SIZE / CHECK_GRANULE];
    check_cell cells[CHECK_REGION_SIZE / CHECK_WORD];
};

extern uintptr_t check_arena; /* beyond every address while the checker is off */
extern _Atomic(struct check_region *) *check_regions;

/* Relaxed: a hint, which is raised before the first such range is tracked. */
extern _Atomic bool check_tracks_host_memory;

void check_shadow_start(void);

static inline bool check_in_arena(uintptr_t address)
{
    return address - check_arena < CHECK_ARENA_SIZE;
}

static inline check_cell *check_arena_cell(uintptr_t address)
{
    return (check_cell *)((address & -(uintptr_t)CHECK_WORD) + CHECK_ARENA_SIZE);
}

static inline struct check_region *check_region_at(uintptr_t address)
{
    /* Relaxed: pairs with check_make_region(). A fresh mapping has nothing to publish. */
    return atomic_load_explicit(&check_regions[(address >> CHECK_REGION_BITS) % CHECK_REGION_COUNT],
                                memory_order_relaxed);
}

struct check_region *check_make_region(uintptr_t address);

/* NULL if the address has none. */
static inline check_cell *check_cell_at(uintptr_t address)
{
    if (check_in_arena(address))
        return check_arena_cell(address);
    struct check_region *region = check_region_at(address);
    return region ? &region->cells[address % CHECK_REGION_SIZE / CHECK_WORD] : NULL;
}

static inline check_cell check_cell_load(const check_cell *cell)
{
    return cell ? __atomic_load_n(cell, __ATOMIC_RELAXED) : 0;
}

/* Those of the word at `address` that lie between it and `end`, as bits. */
static inline unsigned check_bytes_from(uintptr_t address, uintptr_t end)
{
    const uintptr_t count = end - address < CHECK_WORD ? end - address : CHECK_WORD;
    return ((1U << count) - 1) << address % CHECK_WORD & CHECK_ALL_BYTES;
}

static inline uintptr_t check_next_word(uintptr_t address)
{
    return (address | (CHECK_WORD - 1)) + 1;
}

/* Memory outside the arena that kernels may use: their heap, their statics, the C library's data.
 */
static inline bool check_is_kernel_owned(uintptr_t address)
{
    const struct check_region *region = check_region_at(address);
    return region && region->is_kernel_owned[address % CHECK_REGION_SIZE / CHECK_GRANULE];
}

void check_set_kernel_owned(uintptr_t start, size_t size, bool is_kernel_owned);

#endif
