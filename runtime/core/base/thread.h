/* thread.h: the runtime's thread-local state. */
#ifndef AICPU_CORE_BASE_THREAD_H
#define AICPU_CORE_BASE_THREAD_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

/* Signal handlers read thread-locals, which the initial-exec model allows. It takes from a small
 * reserve when the library is loaded by dlopen, so they stay few. */
#define AICPU_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

struct aicpu_thread {
    const char *call;   /* the public function that it is in */
    const void *caller; /* where that returns to; NULL in <<<>>>, which prints its own errors */
    const struct aicpu_site *replayed; /* used in place of both during a replay */
    uint64_t last_task;                /* its id plus 1, or 0 */
    uint32_t id;                       /* 0 until it is asked for */
    int capture_mode;
    bool is_in_callback;
    struct aicpu_watchdog_slot *watchdog_slot; /* if it is a worker, or runs a kernel */
    void *context; /* the handle of its current context, which may have died since */
    int last_error;
    struct aicpu_run *run;  /* the kernel that it is running */
    sigjmp_buf *copy_guard; /* where a faulting copy escapes to */
};

extern AICPU_THREAD_LOCAL struct aicpu_thread aicpu_thread;

static inline uint32_t aicpu_thread_id(void)
{
    if (__builtin_expect(!aicpu_thread.id, 0))
        aicpu_thread.id = (uint32_t)gettid();
    return aicpu_thread.id;
}

#endif
