/* joints.h: checks how the host's objects and the device's fit together, before they are linked. */
#ifndef AICPU_DRIVER_JOINTS_H
#define AICPU_DRIVER_JOINTS_H

#include "findings/finding.h"

/* What no object supplies. A library that only the linker finds may still have it. */
struct gap {
    const char *name;
    struct aicpu_finding finding;
};

/* `objects` holds struct object, and `gaps` struct gap. What is wrong for sure goes to `errors`. */
void joints_check(const GPtrArray *objects, GArray *errors, GArray *gaps);

#endif
