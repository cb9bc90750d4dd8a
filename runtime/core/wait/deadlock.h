/* deadlock.h: finds out whether a host's wait can ever end. Everything here needs the scheduler's
 * lock. */
#ifndef AICPU_CORE_WAIT_DEADLOCK_H
#define AICPU_CORE_WAIT_DEADLOCK_H

#include "core/stream/stream.h"

struct aicpu_waiting_host {
    struct aicpu_link link;
    struct aicpu_point point;
    const struct aicpu_site *site;
    bool is_timed;
    bool gives_up;      /* when only a host, or a wait's timeout, could end the wait */
    bool is_deadlocked; /* as this thread or another has found */
    bool was_warned;
    int64_t stuck_since;
};

extern struct aicpu_link aicpu_waiting_hosts;

enum aicpu_prospect {
    AICPU_MOVING,     /* queued work may end it */
    AICPU_STUCK,      /* only a host thread can, and there is one that does not wait in vain */
    AICPU_DEADLOCKED, /* nothing can */
};

enum aicpu_prospect aicpu_assess_wait(const struct aicpu_waiting_host *host);

/* After AICPU_DEADLOCKED, tells the other hosts, and marks the streams as reported. */
void aicpu_declare_deadlock(void);

/* The chain of waits from this host on, or from every host: a line each, to free. May be NULL. */
char *aicpu_describe_waits(const struct aicpu_waiting_host *host, bool of_all_hosts);

#endif
