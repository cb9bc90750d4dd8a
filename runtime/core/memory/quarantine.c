#include "core/memory/quarantine.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/memory/memory.h"
#include "core/state/sanitizer.h"
#include "core/stream/stream.h"

/* Past this total, held blocks keep their addresses but give their pages back. */
#define RESIDENT_LIMIT ((size_t)256 << 20)

struct held_block {
    struct aicpu_link link;
    char *block;
    size_t size;
    struct aicpu_point *pending;
    size_t pending_count;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Oldest first. What an older block still waits for, each newer one waits for too. */
static struct aicpu_link held_blocks = LIST_INITIALIZER(held_blocks);
static size_t held_bytes;

static bool is_safe_to_free(struct held_block *held)
{
    while (held->pending_count && aicpu_point_is_reached(held->pending[held->pending_count - 1]))
        aicpu_sanitizer_acquire(held->pending[--held->pending_count].stream);
    return held->pending_count == 0;
}

static void drop_pages(char *block, size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t head = -(uintptr_t)block & (page - 1);
    if (size >= head + page)
        madvise(block + head, (size - head) / page * page, MADV_DONTNEED);
}

void aicpu_quarantine_sweep(void)
{
    pthread_mutex_lock(&lock);
    list_for_each(link, &held_blocks) {
        struct held_block *held = container_of(link, struct held_block, link);
        if (!is_safe_to_free(held))
            break;
        list_remove(link);
        held_bytes -= held->size;
        aicpu_memory_provider->give_back(held->block);
        free(held->pending);
        free(held);
    }
    pthread_mutex_unlock(&lock);
}

void aicpu_quarantine_add(void *block, size_t size)
{
    /* With no memory left to keep track of the block, losing it is the safe way out. */
    struct held_block *held = malloc(sizeof *held);
    if (!held || !aicpu_streams_pending(&held->pending, &held->pending_count)) {
        free(held);
        return;
    }
    held->block = block;
    held->size = size;

    pthread_mutex_lock(&lock);
    list_append(&held_blocks, &held->link);
    held_bytes += size;
    if (held->pending_count && held_bytes > RESIDENT_LIMIT)
        drop_pages(block, size);
    pthread_mutex_unlock(&lock);
    aicpu_quarantine_sweep();
}
