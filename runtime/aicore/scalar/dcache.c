/* dcache.c: the data cache through which the scalar unit reaches global memory.
 *
 * The device may evict a line at any time. So a cache that is always up to date is one of its legal
 * behaviours, and plain builds simply access memory. The checker models a real cache.
 */
#include <string.h>

#include "aicore/scalar/element.h"
#include "aicore/sync/blocking.h"

static void access_directly(void *address, void *value, size_t size, bool is_write)
{
    memcpy(is_write ? address : value, is_write ? value : address, size);
}

void aicpu_abi_core_cached(void *address, void *value, uint64_t size, bool is_write)
{
    struct aicore *core = AICORE_ENTER(is_write ? "SetValue" : "GetValue");
    if (core->hazards)
        element_check_global(core, address, size, is_write, true);
    if (aicore_check_hooks())
        aicore_check_hooks()->cached(address, value, size, is_write, core->caller);
    else
        access_directly(address, value, size, is_write);
}

void aicpu_abi_core_uncached(void *address, void *value, uint64_t size, bool is_write)
{
    struct aicore *core = AICORE_ENTER(is_write ? "WriteGmByPassDCache" : "ReadGmByPassDCache");
    aicore_note_poll(core, address);
    /* Such a read is a poll, which may get the old value or the new one. */
    if (core->hazards && is_write)
        element_check_global(core, address, size, true, false);
    if (aicore_check_hooks())
        aicore_check_hooks()->uncached(address, value, size, is_write, core->caller);
    else
        access_directly(address, value, size, is_write);
    /* Pairs with the fence in aicore_note_poll() on other cores, and with DataStoreBarrier. */
    atomic_thread_fence(memory_order_seq_cst);
}

void aicpu_abi_core_clean(const void *address, bool is_entire)
{
    struct aicore *core = AICORE_ENTER("DataCacheCleanAndInvalid");
    AICORE_REQUIRE(address || is_entire, "the tensor has no memory; set it first");
    if (aicore_check_hooks())
        aicore_check_hooks()->cleans(address, is_entire);
    aicore_note_poll(core, address);
}

void aicpu_abi_core_preload(const void *address)
{
    const struct aicore *core = AICORE_ENTER("DataCachePreload");
    if (aicore_check_hooks())
        aicore_check_hooks()->cached((void *)address, NULL, 1, false, core->caller);
}
