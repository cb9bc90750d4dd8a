/* observe.h: the checker's side of the runtime's observer hooks. Each check_observe function
 * fills in the hooks of one file. */
#ifndef AICPU_CHECK_OBSERVE_OBSERVE_H
#define AICPU_CHECK_OBSERVE_OBSERVE_H

#include "check/order/actor.h"
#include "core/state/observer.h"

void check_observe_streams(struct aicpu_observer *observer);
void check_observe_latches(struct aicpu_observer *observer);
void check_observe_memory(struct aicpu_observer *observer);
void check_observe_leaks(struct aicpu_observer *observer);
void check_observe_libraries(struct aicpu_observer *observer);
void check_observe_native_tasks(struct aicpu_observer *observer);
void check_observe_operators(struct aicpu_observer *observer);

/* Makes the runtime take device memory and pinned memory from the arena. */
extern const struct aicpu_allocator check_allocator;

/* Needs the lock. */
struct check_actor *check_stream_actor(struct aicpu_stream *stream);

/* From now on, this thread's accesses count as the stream's; or, with NULL, as its own again. Takes
 * the lock itself. */
void check_act_as(struct aicpu_stream *stream);

/* Warns if the kernel's library was built without --check. */
void check_warn_if_unchecked(const struct aicpu_site *launch, void (*kernel)(void));

#endif
