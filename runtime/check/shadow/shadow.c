#include "check/shadow/shadow.h"

#include <string.h>
#include <sys/mman.h>

/* The size classes below this one hold small allocations, far apart. Huge pages would waste
 * memory. */
#define FIRST_HUGE_CLASS 16

uintptr_t check_arena = (uintptr_t)1 << 63;
_Atomic(struct check_region *) *check_regions;
_Atomic bool check_tracks_host_memory;

void check_shadow_start(void)
{
    char *arena = check_reserve(2 * CHECK_ARENA_SIZE);
    for (size_t half = 0; half < 2; half++)
        madvise(arena + half * CHECK_ARENA_SIZE, (size_t)FIRST_HUGE_CLASS << CHECK_CLASS_BITS,
                MADV_NOHUGEPAGE);
    check_regions = check_reserve(CHECK_REGION_COUNT * sizeof *check_regions);
    check_arena = (uintptr_t)arena;
}

struct check_region *check_make_region(uintptr_t address)
{
    struct check_region *region = check_region_at(address);
    if (region)
        return region;
    struct check_region *fresh = check_reserve(sizeof *fresh);
    madvise(fresh, sizeof *fresh, MADV_NOHUGEPAGE);
    if (atomic_compare_exchange_strong(
            &check_regions[(address >> CHECK_REGION_BITS) % CHECK_REGION_COUNT], &region, fresh))
        return fresh;
    munmap(fresh, sizeof *fresh);
    return region;
}

void check_set_kernel_owned(uintptr_t start, size_t size, bool is_kernel_owned)
{
    for (const uintptr_t end = start + size; start < end;) {
        const uintptr_t region_end = (start | (CHECK_REGION_SIZE - 1)) + 1;
        const uintptr_t stop = end < region_end ? end : region_end;
        memset(
            &check_make_region(start)->is_kernel_owned[start % CHECK_REGION_SIZE / CHECK_GRANULE],
            is_kernel_owned, (stop - 1) / CHECK_GRANULE - start / CHECK_GRANULE + 1);
        start = stop;
    }
}
