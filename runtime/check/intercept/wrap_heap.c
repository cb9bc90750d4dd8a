/* wrap_heap.c: wraps malloc and its relatives, to mark the memory that kernels allocate. Kernels
 * and the host share one heap here, but not on the device. */
#include <malloc.h>
#include <stdlib.h>

#include "check/intercept/got_patch.h"
#include "check/order/thread.h"
#include "check/shadow/loop_cells.h"
#include "check/shadow/shadow.h"

/* One range of a ParallelFor may get the memory that another has freed. */
static void forget_ranges(void *memory)
{
    if (memory && atomic_load_explicit(&check_running_loops, memory_order_relaxed))
        check_loop_cells_forget((uintptr_t)memory, malloc_usable_size(memory));
}

static void *claim(void *memory)
{
    forget_ranges(memory);
    if (memory && (check_self.is_kernel || check_self.device_depth))
        check_set_kernel_owned((uintptr_t)memory, malloc_usable_size(memory), true);
    return memory;
}

static void disown(void *memory)
{
    forget_ranges(memory);
    if (memory && check_is_kernel_owned((uintptr_t)memory))
        check_set_kernel_owned((uintptr_t)memory, malloc_usable_size(memory), false);
}

static void *wrap_malloc(size_t size)
{
    return claim(malloc(size));
}

static void *wrap_calloc(size_t count, size_t size)
{
    return claim(calloc(count, size));
}

static void *wrap_aligned_alloc(size_t alignment, size_t size)
{
    return claim(aligned_alloc(alignment, size));
}

static void *wrap_memalign(size_t alignment, size_t size)
{
    return claim(memalign(alignment, size));
}

static int wrap_posix_memalign(void **memory, size_t alignment, size_t size)
{
    const int error = posix_memalign(memory, alignment, size);
    if (!error)
        claim(*memory);
    return error;
}

static void *wrap_realloc(void *memory, size_t size)
{
    disown(memory);
    void *moved = realloc(memory, size);
    return claim(moved);
}

static void wrap_free(void *memory)
{
    disown(memory);
    free(memory);
}

const struct check_wrapper check_heap_wrappers[] = {
    CHECK_WRAPS(malloc),         CHECK_WRAPS(calloc),
    CHECK_WRAPS(aligned_alloc),  CHECK_WRAPS(memalign),
    CHECK_WRAPS(posix_memalign), CHECK_WRAPS(realloc),
    CHECK_WRAPS(free),           { NULL, NULL },
};
