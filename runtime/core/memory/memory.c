#include "core/memory/memory.h"

#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory/quarantine.h"
#include "core/state/error.h"
#include "core/state/observer.h"
#include "core/state/sanitizer.h"
#include "core/state/settings.h"

#define ALIGNMENT 64
#define GRANULE 32

static void *take_from_heap(enum aicpu_memory_kind kind, size_t size, size_t padded)
{
    (void)kind;
    void *start;
    if (posix_memalign(&start, ALIGNMENT, padded))
        return NULL;
    aicpu_sanitizer_forbid((char *)start + size, padded - size);
    return start;
}

const struct aicpu_allocator *aicpu_memory_allocator =
    &(const struct aicpu_allocator){ take_from_heap, free };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations;
static void *registrations;
static uint64_t device_bytes[AICPU_MAX_DEVICES];

#define FREES_REMEMBERED 256
static struct aicpu_allocation freed[FREES_REMEMBERED];
static unsigned free_count;

static const struct {
    const char *noun;
    const char *allocator;
    const char *deallocator;
} names[] = {
    [AICPU_PINNED] = { "pinned host memory", "aclrtMallocHost", "aclrtFreeHost" },
    [AICPU_ON_DEVICE] = { "device memory", "aclrtMalloc", "aclrtFree" },
};

/* Ranges that overlap are equal, so a search for one byte finds the allocation around it. */
static int compare_ranges(const void *left, const void *right)
{
    const struct aicpu_allocation *a = left;
    const struct aicpu_allocation *b = right;
    if ((uintptr_t)a->start < (uintptr_t)b->start)
        return (uintptr_t)b->start - (uintptr_t)a->start >= a->padded ? -1 : 0;
    return (uintptr_t)a->start - (uintptr_t)b->start >= b->padded ? 1 : 0;
}

static struct aicpu_allocation *find(void *const *tree, const void *address)
{
    const struct aicpu_allocation key = { .start = (char *)address, .padded = 1 };
    struct aicpu_allocation *const *entry = tfind(&key, tree, compare_ranges);
    return entry ? *entry : NULL;
}

static aclError check_capacity(int device, size_t size)
{
    const uint64_t capacity = aicpu_settings.chip->memory;
    const uint64_t left = device_bytes[device] < capacity ? capacity - device_bytes[device] : 0;
    if (size > left)
        return aicpu_fail_expected(ACL_ERROR_RT_MEMORY_ALLOCATION,
                                   "%zu bytes were asked for, and device %d has %" PRIu64
                                   " of its %" PRIu64 " left; check the size, or free some",
                                   size, device, left, capacity);
    return ACL_SUCCESS;
}

static aclError add(enum aicpu_memory_kind kind, int device, size_t size, bool is_tight,
                    void **start)
{
    size_t padded = size;
    if (kind == AICPU_ON_DEVICE) {
        AICPU_TRY(check_capacity(device, size));
        padded = (size + GRANULE - 1) / GRANULE * GRANULE + (is_tight ? 0 : GRANULE);
    }

    *start = NULL;
    struct aicpu_allocation *allocation = malloc(sizeof *allocation);
    if (allocation && size <= PTRDIFF_MAX &&
        (*start = aicpu_memory_allocator->take(kind, size, padded))) {
        *allocation = (struct aicpu_allocation){ kind, device, *start, size, padded, false, false };
        if (tsearch(allocation, &allocations, compare_ranges)) {
            device_bytes[device] += kind == AICPU_ON_DEVICE ? padded : 0;
            return ACL_SUCCESS;
        }
        AICPU_OBSERVE(memory_freed, *start, size);
        aicpu_memory_allocator->give_back(*start);
    }
    free(allocation);
    return aicpu_fail_expected(
        ACL_ERROR_RT_MEMORY_ALLOCATION,
        "this machine cannot provide %zu bytes; check the size, or free some", size);
}

aclError aicpu_memory_allocate(enum aicpu_memory_kind kind, int device, size_t size, bool is_tight,
                               void **pointer)
{
    aicpu_quarantine_sweep();
    void *start;
    pthread_mutex_lock(&lock);
    const aclError error = add(kind, device, size, is_tight, &start);
    pthread_mutex_unlock(&lock);
    if (error)
        return error;
    if (aicpu_settings.has_fill)
        memset(start, aicpu_settings.fill, size);
    else
        memset(start, AICPU_FRESH_BYTE, size < AICPU_FRESH_FILL ? size : AICPU_FRESH_FILL);
    *pointer = start;
    return ACL_SUCCESS;
}

static aclError check_free(enum aicpu_memory_kind kind, const void *pointer,
                           const struct aicpu_allocation *allocation)
{
    if (!allocation)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p is not from %s, or was freed before; free each block once", pointer,
                          names[kind].allocator);
    if (allocation->kind != kind)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM, "%p is %s; free it with %s", pointer,
                          names[allocation->kind].noun, names[allocation->kind].deallocator);
    if (allocation->start != pointer)
        return aicpu_fail(ACL_ERROR_INVALID_PARAM,
                          "%p is %td bytes into a block; pass the address that %s gave", pointer,
                          (const char *)pointer - allocation->start, names[kind].allocator);
    return ACL_SUCCESS;
}

static void drop_registrations(const struct aicpu_allocation *range)
{
    for (struct aicpu_allocation *const *entry;
         (entry = tfind(range, &registrations, compare_ranges));) {
        struct aicpu_allocation *registration = *entry;
        AICPU_OBSERVE(memory_unregistered, registration);
        tdelete(registration, &registrations, compare_ranges);
        free(registration);
    }
}

aclError aicpu_memory_free(enum aicpu_memory_kind kind, void *pointer)
{
    AICPU_OBSERVE(range_named, pointer, 0, true);
    pthread_mutex_lock(&lock);
    struct aicpu_allocation *allocation = find(&allocations, pointer);
    const aclError error = check_free(kind, pointer, allocation);
    if (!error) {
        tdelete(allocation, &allocations, compare_ranges);
        drop_registrations(allocation);
        if (kind == AICPU_ON_DEVICE)
            freed[free_count++ % FREES_REMEMBERED] = *allocation;
        device_bytes[allocation->device] -= kind == AICPU_ON_DEVICE ? allocation->padded : 0;
    }
    pthread_mutex_unlock(&lock);
    if (error)
        return error;

    AICPU_OBSERVE(memory_freed, allocation->start, allocation->size);
    aicpu_quarantine_add(allocation->start, allocation->padded);
    free(allocation);
    return ACL_SUCCESS;
}

struct aicpu_allocation aicpu_memory_find(const void *address)
{
    pthread_mutex_lock(&lock);
    const struct aicpu_allocation *found = find(&allocations, address);
    if (!found)
        found = find(&registrations, address);
    const struct aicpu_allocation allocation = found ? *found : (struct aicpu_allocation){ 0 };
    pthread_mutex_unlock(&lock);
    return allocation;
}

bool aicpu_memory_was_freed(const void *address)
{
    bool is_found = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < FREES_REMEMBERED; i++)
        is_found |= (uintptr_t)address - (uintptr_t)freed[i].start < freed[i].size;
    pthread_mutex_unlock(&lock);
    return is_found;
}

uint64_t aicpu_memory_in_use(int device)
{
    pthread_mutex_lock(&lock);
    const uint64_t bytes = device_bytes[device];
    pthread_mutex_unlock(&lock);
    return bytes;
}

static aclError add_registration(struct aicpu_allocation range)
{
    if (tfind(&range, &registrations, compare_ranges))
        return aicpu_fail(ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED,
                          "the range at %p overlaps one that is registered; unregister that first",
                          (void *)range.start);
    struct aicpu_allocation *kept = malloc(sizeof *kept);
    if (kept)
        *kept = range;
    if (kept && tsearch(kept, &registrations, compare_ranges)) {
        AICPU_OBSERVE(memory_registered, kept);
        return ACL_SUCCESS;
    }
    free(kept);
    return aicpu_fail_no_memory("a registration");
}

aclError aicpu_memory_register(void *start, size_t size, bool is_mapped)
{
    pthread_mutex_lock(&lock);
    const aclError error = add_registration(
        (struct aicpu_allocation){ AICPU_PINNED, 0, start, size, size, true, is_mapped });
    pthread_mutex_unlock(&lock);
    return error;
}

aclError aicpu_memory_unregister(void *start)
{
    pthread_mutex_lock(&lock);
    const struct aicpu_allocation *found = find(&registrations, start);
    const bool is_registered = found && found->start == start;
    if (is_registered)
        drop_registrations(&(struct aicpu_allocation){ .start = start, .padded = 1 });
    pthread_mutex_unlock(&lock);
    return is_registered
               ? ACL_SUCCESS
               : aicpu_fail(
                     ACL_ERROR_HOST_MEMORY_NOT_REGISTERED,
                     "no registered range starts at %p; pass the address that was registered",
                     start);
}

bool aicpu_memory_is_mapped(const void *address)
{
    pthread_mutex_lock(&lock);
    const struct aicpu_allocation *found = find(&registrations, address);
    const bool is_mapped = found && found->is_mapped;
    pthread_mutex_unlock(&lock);
    return is_mapped;
}
