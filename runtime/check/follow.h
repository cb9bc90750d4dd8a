/* follow.h: the parts of the checker's observer. Each fills in its own hooks. */
#ifndef AICPU_CHECK_FOLLOW_H
#define AICPU_CHECK_FOLLOW_H

#include "check/actor.h"
#include "core/state/observer.h"

void check_follow_streams(struct aicpu_observer *observer);
void check_follow_latches(struct aicpu_observer *observer);
void check_follow_memory(struct aicpu_observer *observer);
void check_follow_leaks(struct aicpu_observer *observer);

extern const struct aicpu_allocator check_provider;

/* Whether a stream other than the actor's has tasks that have not ended. Needs the lock. */
bool check_others_have_work(uint64_t key);

/* Needs the lock. */
struct check_actor *check_stream_actor(struct aicpu_stream *stream);

/* Has this thread act as the stream, or with NULL as itself again. Takes the lock itself. */
void check_act_as(struct aicpu_stream *stream);

#endif
