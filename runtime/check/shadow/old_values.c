#include "check/shadow/old_values.h"

#include <stdlib.h>
#include <string.h>

#include "check/order/thread.h"
#include "check/shadow/shadow.h"

/* How many small writes are remembered. A flag that was set longer ago cannot be given its old
 * value. */
#define KEPT 16384

static struct write {
    uintptr_t address;
    uint64_t mask;
    struct aicpu_epoch epoch;
    char old[CHECK_MAX_FLAG_WRITE];
} writes[KEPT]; /* a ring buffer */
static size_t count;

void check_old_values_add(uintptr_t address, const void *bytes, size_t size, uint64_t mask)
{
    const struct check_actor *actor = check_acting_thread()->actor;
    struct write *write = &writes[count++ % KEPT];
    write->address = address;
    write->mask = mask;
    write->epoch = (struct aicpu_epoch){ actor->key, actor->tick };
    memcpy(write->old, bytes, size);
}

void check_old_values_save(uintptr_t address, size_t size)
{
    if (!size || size > CHECK_MAX_FLAG_WRITE || !check_in_arena(address))
        return;
    CHECK_LOCKED
    check_old_values_add(address, (const void *)address, size,
                         UINT64_MAX >> (CHECK_MAX_FLAG_WRITE - size));
}

/* Undoes the writes from the newest to the oldest. For each byte, it stops at the first write that
 * happens before the read, because the reader is certain to see that one. */
bool check_old_values_restore(void *value, uintptr_t address, size_t size)
{
    bool *is_final = check_allocate(size);
    bool has_restored = false;
    for (size_t age = 1; age <= count && age <= KEPT; age++) {
        const struct write *write = &writes[(count - age) % KEPT];
        if (write->address >= address + size || write->address + CHECK_MAX_FLAG_WRITE <= address)
            continue;
        const bool is_seen = check_actor_has_seen(check_self.thread->actor, write->epoch);
        for (size_t i = 0; i < CHECK_MAX_FLAG_WRITE; i++) {
            const size_t offset = write->address + i - address;
            if (offset >= size || !(write->mask >> i & 1) || (is_final[offset] |= is_seen))
                continue;
            ((char *)value)[offset] = write->old[i];
            has_restored = true;
        }
    }
    free(is_final);
    return has_restored;
}
