/* task.h: a task is one entry in a stream's queue, such as a launch, a copy or a wait for an event.
 * Its type holds the function that runs it. */
#ifndef AICPU_CORE_STREAM_TASK_H
#define AICPU_CORE_STREAM_TASK_H

#include <acl/acl_base.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Queues are made of cells of one cache line. A task takes one, and its payload the next ones. */
#define AICPU_CELL 64
#define AICPU_OPERANDS_SIZE 32

struct aicpu_stream;
struct aicpu_task;

enum aicpu_outcome {
    AICPU_DONE,
    /* Another thread will resume the stream, perhaps at once, so the caller must leave it alone. */
    AICPU_SUSPENDED,
};

/* Why a task has failed. */
struct aicpu_failure {
    aclError code;
    const char *kind;
    bool is_quiet;
    bool was_printed; /* by aicpu_stream_print_failure() */
    bool was_shown;   /* as in its run */
    /* For a kernel. */
    void (*kernel)(void);
    const struct aicpu_object *function; /* as in its site */
    void *args;
    uint32_t args_size;
    uintptr_t body; /* an address in the kernel's code, for when `kernel` is only a stub; or 0 */
};

/* A graph replays a task by copying its cells, so none holds an address inside itself. */
struct aicpu_task_type {
    enum aicpu_outcome (*run)(struct aicpu_stream *stream, struct aicpu_task *task);
    /* Optional. Comes last for every task, also for one that is dropped. */
    void (*finish)(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run);
    /* It can end other streams' waits, and its operands start with their key: see suspend.h. */
    bool is_setter;
};

struct aicpu_task {
    _Alignas(AICPU_CELL) _Atomic(const struct aicpu_task_type *) type; /* NULL until published */
    const struct aicpu_site *site;
    void *checker_data;
    uint32_t cells;
    uint32_t thread : 24; /* that submitted it; Linux has 22 bits of thread ids */
    uint32_t streak : 8;  /* tasks since a host last waited for the stream, up to 255 */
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

/* Of a setter. */
static inline void *aicpu_task_key(struct aicpu_task *task)
{
    return *(void **)aicpu_task_operands(task);
}

static inline void *aicpu_task_payload(struct aicpu_task *task)
{
    return task + 1;
}

#endif
