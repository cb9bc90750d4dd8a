/* thread.h: what the runtime keeps for each thread. */
#ifndef AICPU_CORE_THREAD_H
#define AICPU_CORE_THREAD_H

#include <setjmp.h>
#include <stdint.h>

/* Signal handlers read thread-locals, which the initial-exec model allows. It takes from a small
 * reserve when the library is loaded by dlopen, so they stay few. */
#define AICPU_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

struct aicpu_thread {
    const char *call; /* the public function that it is in */
    void *context;    /* the handle of its current context, which may have died since */
    int last_error;
    struct aicpu_run *run;  /* the kernel that it is running */
    sigjmp_buf *copy_guard; /* where a faulting copy escapes to */
};

extern AICPU_THREAD_LOCAL struct aicpu_thread aicpu_thread;

#endif
