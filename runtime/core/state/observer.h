/* observer.h: hooks through which the tracer, the checker and the sanitizer support follow what
 * streams do. With no observer attached, a hook costs one branch. */
#ifndef AICPU_CORE_STATE_OBSERVER_H
#define AICPU_CORE_STATE_OBSERVER_H

#include <acl/acl_rt_kernel.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "core/state/operator_run.h"
#include "core/state/point.h"

struct aicpu_allocation;
struct aicpu_copy;
struct aicpu_latch;
struct aicpu_object;
struct aicpu_table;
struct aicpu_task;

/* One run of a kernel. An observer may move the arguments, and must then fill their placeholders.
 */
struct aicpu_block_run {
    uint32_t index;
    uint32_t count;
    bool is_probe;   /* see core/stream/engine.h */
    void *arguments; /* the launch's own copy, or NULL if it has made none */
    size_t size;
    const aclrtPlaceHolderInfo *placeholders;
    uint32_t placeholder_count;
    void (*compiled_kernel)(void); /* NULL unless <<<>>> has launched it */
};

/* Makes each placeholder in this copy of the run's arguments point to its data in the same copy. */
static inline void aicpu_fill_placeholders(const struct aicpu_block_run *run, char *copy)
{
    for (uint32_t i = 0; i < run->placeholder_count; i++) {
        const char *data = copy + run->placeholders[i].dataOffset;
        memcpy(copy + run->placeholders[i].addrOffset, &data, sizeof data);
    }
}

/* A call in which an AI Core waits for another one. */
struct aicpu_core_wait {
    const char *call;
    const void *caller; /* its return address in the kernel */
    int flag;           /* the id of the cross-core flag, or -1 */
};

/* What a native task declares: a read, a write, or with both addresses a copy. */
struct aicpu_native_access {
    void *to;
    const void *from;
    size_t size;
    bool may_be_undefined; /* the checker's answer about the bytes of a read */
};

/* Each hook is optional. */
struct aicpu_observer {
    /* On the submitting thread, under submit_lock, before the task can start. */
    void (*task_submitted)(struct aicpu_point point, struct aicpu_task *task);
    /* On workers. Every task gets both, even one that is dropped. */
    void (*task_begins)(struct aicpu_stream *stream, struct aicpu_task *task);
    void (*task_ends)(struct aicpu_stream *stream, struct aicpu_task *task, bool has_run);
    void (*task_failed)(struct aicpu_stream *stream, const char *text);
    void (*block_begins)(struct aicpu_stream *stream, struct aicpu_block_run *run);
    void (*block_ends)(struct aicpu_stream *stream);
    /* Before a host function that a worker calls for the stream, and with NULL after it. */
    void (*worker_calls_back)(struct aicpu_stream *stream);
    /* With no stream, the calling thread makes the copy. */
    void (*copy_begins)(struct aicpu_stream *stream, const struct aicpu_copy *copy);
    void (*copy_ends)(struct aicpu_stream *stream, const struct aicpu_copy *copy);
    void (*native_accesses)(struct aicpu_stream *stream, struct aicpu_native_access *access);
    void (*native_gets_causes)(struct aicpu_stream *stream, uint16_t *causes, const void *start,
                               size_t size);
    void (*native_sets_causes)(struct aicpu_stream *stream, const void *start,
                               const uint16_t *causes, size_t size);

    /* printf is about to read a string, or at most `limit` bytes of it, for the code that called.
     */
    void (*string_printed)(const char *string, size_t limit, uintptr_t code);

    /* Inside a kernel's run, which cannot be cancelled meanwhile. Each end comes even if the run
     * fails. A range's hooks are called on the thread that runs it. */
    void (*operator_begins)(struct aicpu_operator_run *run);
    void (*operator_ends)(struct aicpu_operator_run *run);
    void (*loop_begins)(struct aicpu_loop_run *loop);
    void (*loop_ends)(struct aicpu_loop_run *loop);
    void (*range_begins)(struct aicpu_loop_run *loop, const struct aicpu_range_run *range);
    void (*range_ends)(struct aicpu_loop_run *loop);
    /* A library of ours is about to copy memory for a kernel, whose code called it. `code` is 0 if
     * the whole kernel is ours. */
    void (*kernel_copies)(void *to, const void *from, size_t size, uintptr_t code);

    /* On the thread of an AI Core, whose run cannot be cancelled meanwhile. A core that is
     * cancelled while it waits does not resume. `run` is that of a waiting core of the same launch.
     */
    void (*core_waits)(const struct aicpu_core_wait *wait);
    void (*core_releases)(uint32_t run);
    void (*core_resumes)(void);
    /* Likewise, again and again while the core keeps polling one address. */
    void (*core_polls)(const struct aicpu_core_wait *wait, bool is_first);

    /* Under the scheduler's lock. */
    void (*value_written)(struct aicpu_stream *stream, const uint64_t *word);
    void (*value_awaited)(struct aicpu_stream *stream, const uint64_t *word);
    void (*value_seen)(struct aicpu_stream *stream, const uint64_t *word);
    /* A callback for a subscribed thread; the last two are on that thread. */
    void (*callback_posted)(struct aicpu_stream *stream);
    void (*callback_taken)(struct aicpu_stream *stream);
    void (*callback_lets_go)(struct aicpu_stream *stream);
    void (*latch_set)(struct aicpu_stream *stream, struct aicpu_latch *latch);
    void (*latch_reset)(struct aicpu_stream *stream, struct aicpu_latch *latch);
    void (*latch_passed)(struct aicpu_stream *stream, struct aicpu_latch *latch);
    /* On the timer's thread, at least once a second while any stream has tasks. */
    void (*timer_ticks)(int64_t now);

    /* On a host thread. The point has been reached, unless the wait has failed. */
    void (*host_waited)(struct aicpu_point point, int64_t since);
    /* On a host thread that has learnt, by a wait or a query, that the point was reached. */
    void (*host_saw)(struct aicpu_point point);
    /* On a host thread that has learnt that the latch was set. */
    void (*host_saw_latch)(struct aicpu_latch *latch);
    /* In the call that does it. A range is named before the call judges it. */
    void (*range_named)(const void *start, size_t size, bool is_write);
    void (*memory_freed)(void *start, size_t size);
    void (*memory_registered)(const struct aicpu_allocation *range);
    void (*memory_unregistered)(const struct aicpu_allocation *range);
    /* Around dlopen, for a library of kernels. `handle` is its result. */
    void (*library_loads)(void);
    void (*library_loaded)(void *handle, const char *name);
    void (*handle_made)(const struct aicpu_table *table, const struct aicpu_object *object);

    void (*latch_ends)(struct aicpu_latch *latch);
    void (*reports_wanted)(void); /* the host is about to take them */
    void (*process_ends)(void);

    const struct aicpu_observer *next;
};

extern const struct aicpu_observer *aicpu_observers;

/* Whether one of them is the checker. Pairs with itself. */
extern _Atomic bool aicpu_checker_is_attached;

/* Only before the first stream exists. */
void aicpu_observer_attach(struct aicpu_observer *observer);

#define AICPU_OBSERVE(hook, ...) AICPU_TELL_OBSERVERS(aicpu_observers, hook, __VA_ARGS__)

#define AICPU_TELL_OBSERVERS(first, hook, ...)                                                     \
    do {                                                                                           \
        for (const struct aicpu_observer *observer = (first);                                      \
             __builtin_expect(observer != NULL, 0); observer = observer->next)                     \
            if (observer->hook)                                                                    \
                observer->hook(__VA_ARGS__);                                                       \
    } while (0)

#endif
