/* parallel.h: a parallel loop inside a kernel. It cuts the items [0, total) into ranges, which the
 * kernel's own thread and free workers run. */
#ifndef AICPU_CORE_TASKS_PARALLEL_H
#define AICPU_CORE_TASKS_PARALLEL_H

#include <stdint.h>

struct aicpu_loop {
    void (*body)(void *context, int64_t begin, int64_t end);
    void *context;
    int64_t total;      /* above 0 */
    int64_t unit;       /* each range begins at a multiple of it; above 0 */
    const void *caller; /* the return address of the program's call */
};

/* Only inside a run. It returns when every range has ended. A range that fails makes that run
 * fail; one that faults or is cancelled also ends it, so that this function does not return. */
void aicpu_parallel_for(const struct aicpu_loop *loop);

#endif
