/* call_site.h: a site is a line of the user's program that submits a task or waits for one. Every
 * task points to its site, so that a report can name that line. */
#ifndef AICPU_CORE_STATE_CALL_SITE_H
#define AICPU_CORE_STATE_CALL_SITE_H

#include <aicpu/reports.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/state/observer.h"

/* Interned and never freed, so that a report can name a launch after its library is unloaded. */
struct aicpu_site {
    const char *name; /* of the kernel, or of the public function */
    const char *file; /* empty for a call, and for a launch from a binary */
    uint32_t line;
    const struct aicpu_thunk *thunk;     /* NULL for a call */
    const struct aicpu_engine *engine;   /* NULL unless it launches on one */
    const void *caller;                  /* the return address, if there is no file */
    const struct aicpu_object *function; /* NULL unless the kernel is from a binary */
    /* The host's own line for it, which has a site of its own; NULL if there is no line finder. */
    const struct aicpu_site *host_line;
    const char *callers; /* only in the site of a host's line */
    _Atomic(char *) place;
    _Atomic uint32_t reported_in; /* the round of its latest report */
};

/* Finds or makes the lasting copy of `wanted`. Finding it again takes no lock. */
aclError aicpu_site_intern(const struct aicpu_site *wanted, const struct aicpu_site **site);

/* The store in aicpu_set_line_finder() pairs with the load in aicpu_site_add_line(). */
extern _Atomic(aicpu_line_finder *) aicpu_site_line_finder;

__attribute__((cold)) const struct aicpu_site *aicpu_site_add_line(const struct aicpu_site *site);

/* The site that is the same, but also has the line at which the host program is now, if any. Only
 * a run that something observes pays for finding it. */
static inline const struct aicpu_site *aicpu_site_with_host_line(const struct aicpu_site *site)
{
    return aicpu_observers ? aicpu_site_add_line(site) : site;
}

/* The site of the public function that this thread is in. */
const struct aicpu_site *aicpu_site_of_call(void);

/* "file:line", of the host's line if it has one. The first time for a call, this may read the
 * program's debug information. */
const char *aicpu_site_place(const struct aicpu_site *site);

/* Returns true only to the first caller in each round of the log. */
bool aicpu_site_claim_report(const struct aicpu_site *site);

#endif
