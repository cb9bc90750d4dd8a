#include "core/stream/queue.h"

#include <stdlib.h>
#include <string.h>

struct aicpu_chunk {
    struct aicpu_chunk *newer;
    size_t bytes;
    /* The reader leaves a chunk only on its way to the next task, so this is one more than the
     * tasks published before the chunk ended. 0 while it is being written. */
    uint64_t free_at;
    uint64_t first; /* the number of its first task */
    _Alignas(AICPU_APART) struct aicpu_task cells[];
};

const struct aicpu_task_type aicpu_queue_jump = { 0 };

uint64_t aicpu_queue_oldest_needs(const struct aicpu_queue_writer *writer)
{
    return writer->oldest ? writer->oldest->free_at : 0;
}

static struct aicpu_chunk *take_oldest(struct aicpu_queue_writer *writer)
{
    struct aicpu_chunk *chunk = writer->oldest;
    writer->oldest = chunk->newer;
    writer->bytes -= chunk->bytes;
    return chunk;
}

static struct aicpu_chunk *obtain_chunk(struct aicpu_queue_writer *writer, size_t bytes,
                                        uint64_t retired)
{
    while (aicpu_queue_oldest_needs(writer) && aicpu_queue_oldest_needs(writer) <= retired) {
        struct aicpu_chunk *chunk = take_oldest(writer);
        if (chunk->bytes >= bytes && chunk->bytes / 2 <= bytes) {
            /* The reader had these lines last. Taken back in one sweep they travel together; taken
             * one task at a time, each stalls a launch. */
            memset(chunk->cells, 0, AICPU_CHUNK_SIZE - sizeof *chunk);
            return chunk;
        }
        free(chunk);
    }
    struct aicpu_chunk *chunk = aligned_alloc(AICPU_APART, bytes);
    if (chunk)
        chunk->bytes = bytes;
    return chunk;
}

bool aicpu_queue_extend(struct aicpu_queue_writer *writer, struct aicpu_queue_reader *reader,
                        size_t cells, uint64_t published, uint64_t retired)
{
    const size_t needed = sizeof(struct aicpu_chunk) + (cells + 1) * AICPU_CELL;
    const size_t bytes = (needed + AICPU_CHUNK_SIZE - 1) / AICPU_CHUNK_SIZE * AICPU_CHUNK_SIZE;
    struct aicpu_chunk *chunk = obtain_chunk(writer, bytes, retired);
    if (!chunk)
        return false;
    chunk->newer = NULL;
    chunk->free_at = 0;
    chunk->first = published + 1;
    /* Relaxed: the release below, or the scheduler's lock for a first chunk, covers it. */
    atomic_store_explicit(&chunk->cells[0].type, NULL, memory_order_relaxed);

    if (writer->newest) {
        writer->newest->newer = chunk;
        writer->newest->free_at = published + 1;
        *(struct aicpu_task **)aicpu_task_operands(writer->next) = chunk->cells;
        /* Release: pairs with aicpu_queue_peek(). */
        atomic_store_explicit(&writer->next->type, &aicpu_queue_jump, memory_order_release);
    } else {
        writer->oldest = chunk;
        reader->next = chunk->cells;
    }
    writer->newest = chunk;
    writer->bytes += chunk->bytes;
    writer->next = chunk->cells;
    writer->room = (chunk->bytes - sizeof *chunk) / AICPU_CELL;
    return true;
}

struct aicpu_task *aicpu_queue_find(const struct aicpu_queue_writer *writer, uint64_t number)
{
    struct aicpu_chunk *chunk = writer->oldest;
    while (chunk->newer && chunk->newer->first <= number)
        chunk = chunk->newer;
    struct aicpu_task *task = chunk->cells;
    for (uint64_t at = chunk->first; at < number; at++)
        task += task->cells;
    return task;
}

void aicpu_queue_release(struct aicpu_queue_writer *writer)
{
    while (writer->oldest)
        free(take_oldest(writer));
    *writer = (struct aicpu_queue_writer){ 0 };
}
