/* wrap_heap.c: marks what kernels allocate, which tells their heap from the host's. */
#include <malloc.h>
#include <stdlib.h>

#include "check/redirect.h"
#include "check/shadow.h"
#include "check/thread.h"

static void *claim(void *block)
{
    if (block && (check_self.is_kernel || check_self.device_depth))
        check_set_kernels((uintptr_t)block, malloc_usable_size(block), true);
    return block;
}

static void disown(void *block)
{
    if (block && check_is_kernels((uintptr_t)block))
        check_set_kernels((uintptr_t)block, malloc_usable_size(block), false);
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

static int wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    const int error = posix_memalign(block, alignment, size);
    if (!error)
        claim(*block);
    return error;
}

static void *wrap_realloc(void *block, size_t size)
{
    disown(block);
    void *moved = realloc(block, size);
    return claim(moved);
}

static void wrap_free(void *block)
{
    disown(block);
    free(block);
}

const struct check_wrapper check_heap_wrappers[] = {
    CHECK_WRAPS(malloc),         CHECK_WRAPS(calloc),
    CHECK_WRAPS(aligned_alloc),  CHECK_WRAPS(memalign),
    CHECK_WRAPS(posix_memalign), CHECK_WRAPS(realloc),
    CHECK_WRAPS(free),           { NULL, NULL },
};
