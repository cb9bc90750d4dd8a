/* event.h: events, each of which names the point in a stream where it was last recorded. */
#ifndef AICPU_CORE_EVENT_H
#define AICPU_CORE_EVENT_H

#include "core/stream.h"

struct aicpu_event_traits {
    int device;
    bool can_be_awaited;      /* by a stream */
    bool unrecorded_complete; /* what a query says before the first record */
};

struct aicpu_event {
    struct aicpu_object object;
    struct aicpu_event_traits traits;
    pthread_mutex_t lock;
    struct aicpu_point record; /* has no stream before the first record */
};

extern struct aicpu_table aicpu_events;

aclError aicpu_event_create(struct aicpu_event_traits traits, void **handle);

aclError aicpu_event_destroy(void *handle);

void aicpu_event_record(struct aicpu_event *event, struct aicpu_stream *stream);

struct aicpu_point aicpu_event_latest_record(struct aicpu_event *event);

/* Holds the stream's later tasks until the event's latest record is reached. */
aclError aicpu_event_submit_wait(struct aicpu_event *event, struct aicpu_stream *stream);

#endif
