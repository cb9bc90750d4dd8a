/* task.h: one operation in a stream's queue. */
#ifndef AICPU_CORE_TASK_H
#define AICPU_CORE_TASK_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

/* Queues are made of cells of one cache line. A task takes one, and its payload the next ones. */
#define AICPU_CELL 64
#define AICPU_OPERANDS_SIZE 48

struct aicpu_stream;
struct aicpu_task;

enum aicpu_outcome {
    AICPU_DONE,
    /* Someone will call aicpu_stream_resume(), perhaps at once: the stream is no longer ours. */
    AICPU_SUSPENDED,
};

struct aicpu_task_type {
    enum aicpu_outcome (*run)(struct aicpu_stream *stream, struct aicpu_task *task);
};

struct aicpu_task {
    _Alignas(AICPU_CELL) _Atomic(const struct aicpu_task_type *) type; /* NULL until published */
    uint32_t cells;
    uint8_t streak; /* tasks since a host last waited for the stream, up to 255 */
    _Alignas(8) unsigned char operands[AICPU_OPERANDS_SIZE];
};

_Static_assert(sizeof(struct aicpu_task) == AICPU_CELL, "a task is one cell");

/* Each type of task keeps a struct of its own in the operands. */
#define AICPU_ASSERT_OPERANDS(type)                                                                \
    _Static_assert(sizeof(type) <= AICPU_OPERANDS_SIZE, "the operands fit in a task")

static inline void *aicpu_task_operands(struct aicpu_task *task)
{
    return task->operands;
}

static inline void *aicpu_task_payload(struct aicpu_task *task)
{
    return task + 1;
}

#endif
