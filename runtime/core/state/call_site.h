/* call_site.h: a site is a line of the user's program that submits a task or waits for one. Every
 * task points to its site, so that a report can name that line. */
#ifndef AICPU_CORE_STATE_CALL_SITE_H
#define AICPU_CORE_STATE_CALL_SITE_H

#include <acl/acl_base.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Interned and never freed, so that a report can name a launch after its library is unloaded. */
struct aicpu_site {
    const char *name; /* of the kernel, or of the public function */
    const char *file; /* empty for a call, and for a launch from a binary */
    uint32_t line;
    const struct aicpu_thunk *thunk;     /* NULL for a call */
    const struct aicpu_engine *engine;   /* NULL unless it launches on one */
    const void *caller;                  /* the return address, if there is no file */
    const struct aicpu_object *function; /* NULL unless the kernel is from a binary */
    _Atomic(char *) place;
    _Atomic bool was_reported;
};

/* Finds or makes the lasting copy of `wanted`. Finding it again takes no lock. */
aclError aicpu_site_intern(const struct aicpu_site *wanted, const struct aicpu_site **site);

/* The site of the public function that this thread is in. */
const struct aicpu_site *aicpu_site_of_call(void);

/* "file:line". The first time for a call, this reads the program's debug information. */
const char *aicpu_site_place(const struct aicpu_site *site);

/* Returns true to the first caller only. */
bool aicpu_site_claim_report(const struct aicpu_site *site);

#endif
