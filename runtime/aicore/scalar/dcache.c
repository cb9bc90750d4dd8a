/* cache.c: a line may be evicted at any time, so coherent memory is one legal behaviour of the
 * scalar cache, and plain builds have it. The checker models the others. */
#include <sched.h>
#include <string.h>

#include "aicore/state/launch.h"

/* A core that goes round the cache this often may be polling, and lets other cores run. */
#define POLLS_BEFORE_YIELDING 16

/* It fails if no thread could be had for the other cores at this many yields. */
#define MAX_REFUSED_YIELDS 65536

void core_note_poll(struct core *core, const void *address)
{
    /* Pairs with the same fence on other cores, and with DataStoreBarrier. */
    atomic_thread_fence(memory_order_seq_cst);
    core->repeated_polls = address == core->last_polled ? core->repeated_polls + 1 : 0;
    core->last_polled = address;
    if (core->repeated_polls == POLLS_BEFORE_YIELDING)
        core->gang->is_polling = true;
    if (++core->polls % POLLS_BEFORE_YIELDING)
        return;
    const int error = gang_stand_aside(core);
    if (error && ++core->refused_yields == MAX_REFUSED_YIELDS)
        gang_fail_without_thread(error);
    core_runtime->cancel_disable();
    sched_yield();
    core_runtime->cancel_enable();
}

static void access_directly(void *address, void *value, size_t size, bool is_write)
{
    memcpy(is_write ? address : value, is_write ? value : address, size);
}

void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write)
{
    const struct core *core = CORE_ENTER(is_write ? "SetValue" : "GetValue");
    if (core_watcher())
        core_watcher()->cached(address, value, size, is_write, core->caller);
    else
        access_directly(address, value, size, is_write);
}

void aicpu_abi_core_uncached(void *address, void *value, uint64_t size, bool is_write)
{
    struct core *core = CORE_ENTER(is_write ? "WriteGmByPassDCache" : "ReadGmByPassDCache");
    core_note_poll(core, address);
    if (core_watcher())
        core_watcher()->uncached(address, value, size, is_write, core->caller);
    else
        access_directly(address, value, size, is_write);
    /* Pairs as the one above does. */
    atomic_thread_fence(memory_order_seq_cst);
}

void aicpu_abi_core_clean(const void *address, bool is_entire)
{
    struct core *core = CORE_ENTER("DataCacheCleanAndInvalid");
    CORE_NEED(address || is_entire, "the tensor has no memory; set it first");
    if (core_watcher())
        core_watcher()->cleans(address, is_entire);
    core_note_poll(core, address);
}

void aicpu_abi_core_preload(const void *address)
{
    const struct core *core = CORE_ENTER("DataCachePreload");
    if (core_watcher())
        core_watcher()->cached((void *)address, NULL, 1, false, core->caller);
}
