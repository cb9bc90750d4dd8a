/* link_check.h: checks how the host's objects and the device's fit together, before they are
 * linked. */
#ifndef AICPU_DRIVER_ELF_LINK_CHECK_H
#define AICPU_DRIVER_ELF_LINK_CHECK_H

#include "findings/finding.h"

/* What no object supplies. A library that only the linker finds may still have it. */
struct unresolved {
    const char *name;
    struct aicpu_finding finding;
};

/* `objects` holds struct object, and `unresolved` struct unresolved. What is wrong for sure goes to
 * `errors`. */
void link_check(const GPtrArray *objects, GArray *errors, GArray *unresolved);

#endif
