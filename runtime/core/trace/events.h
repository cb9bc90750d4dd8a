/* events.h: writes events in Chrome's trace format to the timeline's file. Any thread may call
 * these functions, but not while its run can be cancelled. */
#ifndef AICPU_CORE_TRACE_EVENTS_H
#define AICPU_CORE_TRACE_EVENTS_H

#include <jansson.h>
#include <stdint.h>

#include "core/state/call_site.h"

/* One row of the timeline. The format calls it a thread, and a group of them a process. */
struct aicpu_lane {
    int group;
    int number;
};

/* A time on a lane, where an arrow starts or ends. */
struct aicpu_moment {
    struct aicpu_lane lane;
    int64_t time;
};

/* Returns an errno value. */
int aicpu_trace_open(const char *name);
void aicpu_trace_flush(void);

/* Each function takes over the JSON values that it is given. */
void aicpu_trace_emit(struct aicpu_moment at, const char *phase, json_t *event);
void aicpu_trace_name_group(int group, json_t *name);
void aicpu_trace_name_lane(struct aicpu_lane lane, json_t *name);

/* The slice gets the site's name, and shows the site's line among the details. */
void aicpu_trace_slice(struct aicpu_moment start, int64_t end, const char *category,
                       const struct aicpu_site *site, json_t *details);

/* A slice that goes on. Only the next write shows it, and the one after that takes it away. */
void aicpu_trace_unfinished(struct aicpu_moment start, const struct aicpu_site *site,
                            json_t *details);

/* The phase is "s" for the start of the arrow, and "f" for its finish. An id must be odd. */
void aicpu_trace_arrow_end(struct aicpu_moment at, const char *phase, const char *kind,
                           uint64_t id);

/* Both ends of an arrow, with a new even id. */
void aicpu_trace_arrow(struct aicpu_moment from, struct aicpu_moment to, const char *kind);

#endif
