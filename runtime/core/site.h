/* site.h: the places where kernels are launched. */
#ifndef AICPU_CORE_SITE_H
#define AICPU_CORE_SITE_H

#include <stdatomic.h>

#include "core/thunk.h"

/* Interned and never freed, so that a report can name a launch after its library is unloaded. */
struct aicpu_site {
    const char *kernel;
    const char *file;
    uint32_t line;
    const struct aicpu_thunk *thunk;
    _Atomic bool was_reported;
};

/* Finds or makes the lasting copy of `wanted`. Finding it again takes no lock. */
aclError aicpu_site_intern(const struct aicpu_site *wanted, const struct aicpu_site **site);

/* Returns true to the first caller only. */
bool aicpu_site_claim_report(const struct aicpu_site *site);

#endif
