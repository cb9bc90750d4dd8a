/* event.h: events and notifies, with which streams wait for each other. Both are made of latches
 * (latch.h). The kinds differ in which latch a record sets, and which one a wait waits for. */
#ifndef AICPU_CORE_CONTEXT_EVENT_H
#define AICPU_CORE_CONTEXT_EVENT_H

#include "core/tasks/latch.h"
#include "core/wait/host_wait.h"

#define AICPU_EVENTS_PER_DEVICE 65536
#define AICPU_NOTIFIES_PER_DEVICE 8192

enum aicpu_event_kind {
    /* Each record has a latch of its own, and a wait takes the latest; with none, it passes. */
    AICPU_EVENT_SNAPSHOT,
    /* The same, but a reset clears that latch, and makes later waits take the next record's. */
    AICPU_EVENT_PLAIN,
    /* One latch for good, so a wait may come before its record. */
    AICPU_EVENT_FLAG,
    AICPU_EVENT_NOTIFY,
};

struct aicpu_event_traits {
    enum aicpu_event_kind kind;
    int device;
    bool can_be_awaited; /* by a stream */
    bool has_time;
    bool is_external; /* to every graph */
};

struct aicpu_event {
    struct aicpu_object object;
    struct aicpu_event_traits traits;
    uint32_t id;
    _Atomic uint64_t unfinished_waits; /* it is not reused while there are any */

    pthread_mutex_t lock; /* taken before a stream's */
    struct aicpu_latch *latch;
    bool is_armed;             /* the latch awaits its record */
    struct aicpu_point record; /* the latest; has no stream if there is none */

    /* Under the captures' lock. */
    _Atomic(void *) captured_in; /* the handle of the graph that took its latest record */
    uint32_t edge;
    enum {
        AICPU_EVENT_UNUSED,
        AICPU_EVENT_INTERNAL,
        AICPU_EVENT_EXTERNAL
    } captured_as;
};

extern struct aicpu_table aicpu_events;
extern struct aicpu_table aicpu_notifies;

static inline aclError aicpu_event_find(const struct aicpu_table *table, void *handle,
                                        struct aicpu_event **event)
{
    *event = (struct aicpu_event *)aicpu_table_find(table, handle);
    return *event ? ACL_SUCCESS : aicpu_table_refuse(table, handle);
}

aclError aicpu_event_create(struct aicpu_event_traits traits, void **handle);
aclError aicpu_event_destroy(struct aicpu_table *table, void *handle);

/* How many more of those that count against the limit the device can have. */
uint32_t aicpu_events_available(int device);

enum aicpu_event_action {
    AICPU_RECORD,
    AICPU_WAIT,
    AICPU_RESET,
};

/* `seconds` is a wait's limit, or 0 for none. */
aclError aicpu_event_submit(struct aicpu_event *event, enum aicpu_event_action action,
                            struct aicpu_stream *stream, uint32_t seconds);

struct aicpu_event_state {
    struct aicpu_point record;
    bool is_complete;
    int64_t time;
};

struct aicpu_event_state aicpu_event_query(struct aicpu_event *event);

/* Waits for its latest record. */
aclError aicpu_event_wait(struct aicpu_event *event, struct aicpu_wait wait);

/* At once, and in no stream's order. */
void aicpu_event_clear(struct aicpu_event *event);

#endif
