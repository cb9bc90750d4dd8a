/* kept_access.h: an access that the checker remembers after its call, to compare later ones with.
 */
#ifndef AICPU_AICORE_ISSUE_KEPT_ACCESS_H
#define AICPU_AICORE_ISSUE_KEPT_ACCESS_H

#include "aicore/issue/footprint.h"

/* Its addresses are those of the host, and its strides are not negative. */
struct kept_access {
    uintptr_t start, end; /* of all of it */
    size_t run;           /* in bytes */
    struct footprint_loop loops[FOOTPRINT_LOOPS];
    enum access access;
    const char *call;
    const struct check_origin *origin;
};

/* Keeps an operand of the running call. Returns false if it is empty, or is more than plain loops
 * over whole bytes. */
bool kept_access_make(struct kept_access *kept, const struct aicore *core,
                      const struct footprint *operand);

static inline bool kept_access_writes(const struct kept_access *kept)
{
    return kept->access >= ACCESS_UPDATE;
}

/* How many bytes it touches, for a report. */
uint32_t kept_access_size(const struct kept_access *kept);

/* Returns a byte that both touch, if their order matters. Otherwise it returns NULL. */
const char *kept_access_conflict(const struct kept_access *kept, const struct footprint *operand);

#endif
