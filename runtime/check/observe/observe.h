/* observe.h: the parts of the checker's observer. Each fills in its own hooks. */
#ifndef AICPU_CHECK_OBSERVE_OBSERVE_H
#define AICPU_CHECK_OBSERVE_OBSERVE_H

#include "check/order/actor.h"
#include "core/state/observer.h"

void check_observe_streams(struct aicpu_observer *observer);
void check_observe_latches(struct aicpu_observer *observer);
void check_observe_memory(struct aicpu_observer *observer);
void check_observe_leaks(struct aicpu_observer *observer);

extern const struct aicpu_allocator check_allocator;

/* Needs the lock. */
struct check_actor *check_stream_actor(struct aicpu_stream *stream);

/* Has this thread act as the stream, or with NULL as itself again. Takes the lock itself. */
void check_act_as(struct aicpu_stream *stream);

#endif
