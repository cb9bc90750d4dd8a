/* value_wait.h: tasks that write a word of memory, and that wait for one to have a value. */
#ifndef AICPU_CORE_STREAM_VALUE_WAIT_H
#define AICPU_CORE_STREAM_VALUE_WAIT_H

#include "core/stream/stream.h"

aclError aicpu_value_submit_write(struct aicpu_stream *stream, uint64_t *word, uint64_t value);

/* `test` is one of the ACL_STREAM_WAIT_VALUE_ constants. */
aclError aicpu_value_submit_wait(struct aicpu_stream *stream, uint64_t *word, uint64_t value,
                                 uint32_t test);

/* Any store may end a wait, and nobody is told of it. So the words are looked at after each task,
 * and on the clock. The first two need the scheduler's lock. */
void aicpu_values_poll(void);
int64_t aicpu_values_tick(int64_t now);
void aicpu_values_lock_and_poll(void);

/* Relaxed: a hint, written under the scheduler's lock. The clock makes up for a stale one. */
extern _Atomic bool aicpu_values_are_awaited;

static inline void aicpu_values_may_have_changed(void)
{
    if (atomic_load_explicit(&aicpu_values_are_awaited, memory_order_relaxed))
        aicpu_values_lock_and_poll();
}

#endif
