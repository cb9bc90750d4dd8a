#include "core/memory/quarantine.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/memory/memory.h"
#include "core/state/sanitizer.h"
#include "core/stream/stream.h"

/* Past this total, held allocations keep their addresses but give their pages back. */
#define RESIDENT_LIMIT ((size_t)256 << 20)

struct quarantined {
    struct aicpu_link link;
    char *start;
    size_t size;
    struct aicpu_point *pending;
    size_t pending_count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Oldest first. What an older allocation still waits for, each newer one waits for too. */
static struct aicpu_link entries = LIST_INITIALIZER(entries);
static size_t held_bytes;

static bool is_safe_to_free(struct quarantined *held)
{
    while (held->pending_count && aicpu_point_is_reached(held->pending[held->pending_count - 1]))
        aicpu_sanitizer_acquire(held->pending[--held->pending_count].stream);
    return held->pending_count == 0;
}

static void drop_pages(char *start, size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t head = -(uintptr_t)start & (page - 1);
    if (size >= head + page)
        madvise(start + head, (size - head) / page * page, MADV_DONTNEED);
}

void aicpu_quarantine_sweep(void)
{
    pthread_mutex_lock(&lock);
    list_for_each(link, &entries) {
        struct quarantined *held = container_of(link, struct quarantined, link);
        if (!is_safe_to_free(held))
            break;
        list_remove(link);
        held_bytes -= held->size;
        aicpu_memory_allocator->give_back(held->start);
        free(held->pending);
        free(held);
    }
    pthread_mutex_unlock(&lock);
}

void aicpu_quarantine_add(void *start, size_t size)
{
    /* With no memory left to keep track of the allocation, losing it is the safe way out. */
    struct quarantined *held = malloc(sizeof *held);
    if (!held || !aicpu_streams_pending(&held->pending, &held->pending_count)) {
        free(held);
        return;
    }
    held->start = start;
    held->size = size;

    pthread_mutex_lock(&lock);
    list_append(&entries, &held->link);
    held_bytes += size;
    if (held->pending_count && held_bytes > RESIDENT_LIMIT)
        drop_pages(start, size);
    pthread_mutex_unlock(&lock);
    aicpu_quarantine_sweep();
}
