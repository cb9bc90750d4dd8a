/* link_check.h: checks that the objects of host files and of device files fit together, before they
 * are linked. */
#ifndef AICPU_DRIVER_ELF_LINK_CHECK_H
#define AICPU_DRIVER_ELF_LINK_CHECK_H

#include "findings/finding.h"

/* A symbol that no object defines. A library that only the linker finds may still define it. */
struct unresolved {
    const char *name;
    struct aicpu_finding finding;
};

/* `objects` holds struct object. Certain errors are added to `errors`, and a struct unresolved for
 * each undefined symbol is added to `unresolved`. */
void link_check(const GPtrArray *objects, GArray *errors, GArray *unresolved);

#endif
