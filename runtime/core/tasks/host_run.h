/* host_run.h: runs a kernel on the calling thread, with no stream. An operator's unit test does
 * that. The run is guarded and timed like one on a worker. */
#ifndef AICPU_CORE_TASKS_HOST_RUN_H
#define AICPU_CORE_TASKS_HOST_RUN_H

#include <aicpu/aicpu.h>
#include <stdbool.h>

struct aicpu_host_call {
    const char *name;
    const void *caller;  /* the return address of the program's call */
    aicpu_function code; /* any function in the program or library that holds the kernel */
    void (*body)(void *context);
    void *context;
};

/* Returns false, and prints why, if the run fails. Inside a kernel it only calls the body, whose
 * failure is then that kernel's. The runtime must have been initialised. */
bool aicpu_host_run(const struct aicpu_host_call *call);

#endif
