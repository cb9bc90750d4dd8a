/* shadow.h: shadow memory, which holds the checker's data about each word of the program's memory.
 *
 * Each tracked word of 4 bytes has a cell. The low 4 bits of a cell say which of the bytes have
 * never been written. The other bits are the number of the word's history (history.h).
 *
 * Nothing here needs the lock. Cells are read and changed with atomics, which pair with each other.
 * Those can be relaxed, because a history itself is only ever read under the lock. To change a cell
 * that is in use, see cell_runs.h.
 */
#ifndef AICPU_CHECK_SHADOW_SHADOW_H
#define AICPU_CHECK_SHADOW_SHADOW_H

#include "check/base/base.h"
#include "check/base/self.h"

#define CHECK_WORD 4
#define CHECK_ALL_BYTES 0xFU
#define CHECK_NUMBER_SHIFT 4

/* The arena (arena.h) holds all device memory and pinned memory. Its cells lie directly after it,
 * so one addition finds a word's cell. */
#define CHECK_CLASS_BITS 38
#define CHECK_ARENA_SIZE ((uintptr_t)32 << CHECK_CLASS_BITS)

/* The rest of the address space is divided into regions. Each gets its shadow when it needs one. */
#define CHECK_REGION_BITS 26
#define CHECK_REGION_SIZE ((uintptr_t)1 << CHECK_REGION_BITS)
#define CHECK_REGION_COUNT ((uintptr_t)1 << (48 - CHECK_REGION_BITS))
#define CHECK_GRANULE 16 /* the alignment of malloc */

/* The cells of an allocation are set up in pages of this size, each at its first access. */
#define CHECK_PAGE 4096

typedef uint32_t check_cell;

struct check_region {
    uint8_t is_kernel_owned[CHECK_REGION_SIZE / CHECK_GRANULE];
    check_cell cells[CHECK_REGION_SIZE / CHECK_WORD];
    /* See loop_cells.h. */
    check_cell loop_cells[CHECK_REGION_SIZE / CHECK_WORD];
    _Atomic bool has_loop_cells[CHECK_REGION_SIZE / CHECK_PAGE];
};

extern uintptr_t check_arena; /* its start; while the checker is off, no address lies in it */
extern _Atomic(struct check_region *) *check_regions;

/* Whether any memory outside the arena has ever been tracked. Until then, the host's accesses there
 * skip the shadow. Set in check_allocation_register(), and read, relaxed, by the access hooks. */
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

/* Returns NULL if the address has no cell. */
static inline check_cell *check_cell_at(uintptr_t address)
{
    if (check_in_arena(address))
        return check_arena_cell(address);
    struct check_region *region = check_region_at(address);
    if (!region)
        return NULL;
    const size_t index = address % CHECK_REGION_SIZE / CHECK_WORD;
    const bool is_of_loop =
        check_self.range && !__atomic_load_n(&region->cells[index], __ATOMIC_RELAXED);
    return is_of_loop ? &region->loop_cells[index] : &region->cells[index];
}

static inline check_cell check_cell_load(const check_cell *cell)
{
    return cell ? __atomic_load_n(cell, __ATOMIC_RELAXED) : 0;
}

/* A bit for each byte of the word at `address` that lies from there up to `end`. */
static inline unsigned check_bytes_from(uintptr_t address, uintptr_t end)
{
    const uintptr_t count = end - address < CHECK_WORD ? end - address : CHECK_WORD;
    return ((1U << count) - 1) << address % CHECK_WORD & CHECK_ALL_BYTES;
}

static inline uintptr_t check_next_word(uintptr_t address)
{
    return (address | (CHECK_WORD - 1)) + 1;
}

/* Whether this is memory outside the arena that kernels may use: their own heap and statics, or the
 * data of a system library. */
static inline bool check_is_kernel_owned(uintptr_t address)
{
    const struct check_region *region = check_region_at(address);
    return region && region->is_kernel_owned[address % CHECK_REGION_SIZE / CHECK_GRANULE];
}

void check_set_kernel_owned(uintptr_t start, size_t size, bool is_kernel_owned);

#endif
