#include "aicore/sync/blocking.h"

#include <sched.h>
#include <string.h>

/* After this many accesses that may be polls, a core lets other cores run. */
#define POLLS_BEFORE_YIELDING 16

/* A polling core fails the task once the pool has failed this often to start a thread. */
#define MAX_REFUSED_YIELDS 65536

int aicore_begin_blocking(struct aicore *core)
{
    const struct aicore_launch *launch = core->launch;
    /* While every core that fits on the chip is running, there is no other core to start. */
    if (core->is_blocking ||
        launch->running >= launch_resident_groups(launch) * (launch->cubes + launch->vectors))
        return 0;
    aicore_services->cancel_disable();
    const int error = aicore_services->pool_begin_blocking();
    core->is_blocking = !error;
    aicore_services->cancel_enable();
    return error;
}

void aicore_end_blocking(struct aicore *core)
{
    if (core->is_blocking)
        aicore_services->pool_end_blocking();
    core->is_blocking = false;
}

void aicore_fail_without_thread(int error)
{
    aicore_fail(
        "it waits for another core, and no thread can be started for that one (%s); each "
        "waiting core takes a thread, so raise the limits of this process (ulimit -u and -v)",
        strerror(error));
}

void aicore_note_poll(struct aicore *core, const void *address)
{
    /* Pairs with the same fence on other cores, and with DataStoreBarrier. */
    atomic_thread_fence(memory_order_seq_cst);
    core->repeated_polls = address == core->last_polled ? core->repeated_polls + 1 : 0;
    core->last_polled = address;
    if (core->repeated_polls == POLLS_BEFORE_YIELDING)
        core->launch->is_polling = true;
    if (++core->polls % POLLS_BEFORE_YIELDING)
        return;
    const int error = aicore_begin_blocking(core);
    if (error && ++core->refused_yields == MAX_REFUSED_YIELDS)
        aicore_fail_without_thread(error);
    aicore_services->cancel_disable();
    const struct aicpu_core_wait wait = { core->call, (const void *)core->caller, -1 };
    if (core->repeated_polls >= POLLS_BEFORE_YIELDING)
        AICORE_OBSERVE(core_polls, &wait, core->repeated_polls < 2 * POLLS_BEFORE_YIELDING);
    sched_yield();
    aicore_services->cancel_enable();
}
