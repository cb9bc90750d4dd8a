/* queue.h: a stream's queue of tasks, for one writer and one reader at a time.
 *
 * Tasks lie one after another in large chunks, each followed by its payload, such as a kernel's
 * arguments. The writer reuses a chunk once it has been read.
 *
 * The writer publishes a task by storing its `type`, and the reader polls that field. There is no
 * shared index, so only the cache lines of the task itself move between the two CPUs. Each poll
 * takes the task's first cell away from the writer, so the writer fills that cell last, in one go.
 *
 * Invariant: the cell after the last published task exists, and has a null type.
 */
#ifndef AICPU_CORE_STREAM_QUEUE_H
#define AICPU_CORE_STREAM_QUEUE_H

#include <stdbool.h>

#include "core/base/tuning.h"
#include "core/stream/task.h"

struct aicpu_chunk;

/* Starts zeroed. */
struct aicpu_queue_writer {
    struct aicpu_task *next;
    size_t room; /* cells from next to the end of its chunk */
    struct aicpu_chunk *oldest;
    struct aicpu_chunk *newest;
    size_t bytes; /* of all chunks */
};

struct aicpu_queue_reader {
    struct aicpu_task *next;
};

/* Ends a chunk. Its operands point to the next task. */
extern const struct aicpu_task_type aicpu_queue_jump;

static inline size_t aicpu_queue_cells(size_t payload)
{
    return 1 + (payload + AICPU_CELL - 1) / AICPU_CELL;
}

static inline bool aicpu_queue_fits(const struct aicpu_queue_writer *writer, size_t cells)
{
    return cells < writer->room;
}

/* How many tasks must have been retired before the oldest chunk can be reused; 0 if that chunk is
 * still being written. */
uint64_t aicpu_queue_oldest_needs(const struct aicpu_queue_writer *writer);

/* Moves on to a chunk where `cells` fit, given how many tasks have been published and retired. The
 * first chunk also positions the reader. Returns false if memory has run out. */
bool aicpu_queue_extend(struct aicpu_queue_writer *writer, struct aicpu_queue_reader *reader,
                        size_t cells, uint64_t published, uint64_t retired);

/* For the writer: the task with this number, which must have been published and not retired. */
struct aicpu_task *aicpu_queue_find(const struct aicpu_queue_writer *writer, uint64_t number);

/* Frees every chunk of a queue that is empty, and that nobody is reading. */
void aicpu_queue_release(struct aicpu_queue_writer *writer);

/* Comes before writer->next is filled in, and ends the queue behind it. */
static inline void aicpu_queue_prepare(struct aicpu_queue_writer *writer, size_t cells)
{
    /* Relaxed: the release in aicpu_queue_publish() covers it. */
    atomic_store_explicit(&writer->next[cells].type, NULL, memory_order_relaxed);
}

/* Publishes writer->next, which has been filled in. */
static inline void aicpu_queue_publish(struct aicpu_queue_writer *writer,
                                       const struct aicpu_task_type *type)
{
    struct aicpu_task *task = writer->next;
    writer->next += task->cells;
    writer->room -= task->cells;
    /* Release: pairs with aicpu_queue_peek(). */
    atomic_store_explicit(&task->type, type, memory_order_release);
}

/* The type of reader->next, or NULL if that task has yet to be published. */
static inline const struct aicpu_task_type *aicpu_queue_peek(struct aicpu_queue_reader *reader)
{
    for (;;) {
        /* Acquire: pairs with aicpu_queue_publish() and aicpu_queue_extend(). */
        const struct aicpu_task_type *type =
            atomic_load_explicit(&reader->next->type, memory_order_acquire);
        if (type != &aicpu_queue_jump)
            return type;
        reader->next = *(struct aicpu_task **)aicpu_task_operands(reader->next);
    }
}

static inline void aicpu_queue_pop(struct aicpu_queue_reader *reader)
{
    reader->next += reader->next->cells;
}

#endif
