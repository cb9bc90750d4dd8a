/* sync.c: addresses are hashed into a fixed table of clocks. Two addresses in one bucket pass on
 * more order than really exists. That can hide a race, but cannot invent one. */
#include "check/detect/sync.h"

#include "check/shadow/dcache_lines.h"
#include "check/shadow/history.h"
#include "check/shadow/old_values.h"

#define BUCKETS 65521

static struct bucket {
    struct check_clock *clock;
    /* Changes with the clock. Written in publish(), and read by check_acquire() without the
     * lock. */
    _Atomic uint64_t version;
} buckets[BUCKETS];

/* What this thread acquired last. Acquiring the same again in the same epoch needs no lock. */
static AICPU_THREAD_LOCAL struct {
    uint64_t version;
    uint64_t epoch_hash;
} latest;

static struct bucket *bucket_of(uintptr_t address)
{
    return &buckets[address / CHECK_WORD % BUCKETS];
}

static void publish(uintptr_t address, const struct check_clock *clock)
{
    static uint64_t last_version;
    struct bucket *bucket = bucket_of(address);
    if (check_clock_join(&bucket->clock, clock))
        bucket->version = ++last_version;
}

void check_acquire(uintptr_t address)
{
    const struct bucket *bucket = bucket_of(address);
    const struct check_thread *known = check_self.thread;
    if (!bucket->version || (known && known->actor && latest.version == bucket->version &&
                             latest.epoch_hash == known->actor->epoch_hash))
        return;
    CHECK_LOCKED
    {
        struct check_actor *actor = check_acting_thread()->actor;
        check_actor_acquire(actor, bucket->clock);
        latest.version = bucket->version;
        latest.epoch_hash = actor->epoch_hash;
    }
}

void check_acquire_flag(uintptr_t address)
{
    check_acquire(address);
    check_acquire(address + CHECK_BY_COPY);
}

void check_poll(uintptr_t address)
{
    if (!check_self.thread)
        return;
    if (check_self.thread->pending_poll)
        check_acquire_flag(check_self.thread->pending_poll);
    check_self.thread->pending_poll = address;
}

void check_acquire_published(struct check_actor *actor, uintptr_t address)
{
    check_actor_acquire(actor, bucket_of(address)->clock);
    check_actor_acquire(actor, bucket_of(address + CHECK_BY_COPY)->clock);
}

bool check_has_published(uintptr_t address, struct aicpu_epoch epoch)
{
    return check_clock_covers(bucket_of(address)->clock, epoch.actor, epoch.tick);
}

void check_acquire_pending_poll(struct check_thread *thread)
{
    if (!thread->pending_poll)
        return;
    check_acquire_published(thread->actor, thread->pending_poll);
    if (check_self.is_aicore)
        check_acquire_word(thread->actor, thread->pending_poll, 1);
}

struct check_actor *check_actor_after_poll(void)
{
    struct check_thread *thread = check_acting_thread();
    check_acquire_pending_poll(thread);
    thread->pending_poll = 0;
    return thread->actor;
}

void check_publish(uintptr_t address, struct check_actor *actor)
{
    publish(address, check_actor_release(actor));
}

void check_release(uintptr_t address)
{
    CHECK_LOCKED
    check_publish(address, check_actor_after_poll());
}

void check_barrier(void)
{
    CHECK_LOCKED
    {
        struct check_actor *actor = check_actor_after_poll();
        actor->has_had_barrier = true;
        actor->has_unfenced_writes = false;
        check_actor_release(actor);
    }
}

void check_flag_store(const struct check_access *access)
{
    const struct check_thread *thread = check_self.thread;
    const bool is_fenced = !check_self.is_kernel || thread->actor->has_had_barrier;
    /* Kernels often count with relaxed atomics. Without a barrier those release nothing, so skip
     * the lock. */
    if (!is_fenced && access->kind == CHECK_UPDATE)
        return;
    CHECK_LOCKED
    {
        struct check_actor *actor = check_actor_after_poll();
        if (check_in_arena(access->address))
            check_old_values_add(access->address, (const void *)access->address, access->size,
                                 (UINT64_C(1) << access->size) - 1);
        /* On the AI CPU, a flag can overtake the writes that no barrier has followed. The store
         * then passes on only what the actor had released before. */
        const bool holds_back =
            check_self.is_kernel && !check_self.is_aicore && actor->has_unfenced_writes;
        publish(access->address, holds_back || (!is_fenced && access->kind == CHECK_BARE_STORE)
                                     ? actor->clock
                                     : check_actor_release(actor));
    }
}

void check_acquire_word(struct check_actor *actor, uintptr_t address, size_t size)
{
    for (uintptr_t at = address; at < address + size; at = check_next_word(at)) {
        check_acquire_published(actor, at);
        const struct check_history *history = check_history_at(at);
        for (const struct check_access_record *record = history->records;
             record < history->records + history->count; record++) {
            const struct check_epoch *epoch = record->epoch;
            if (!check_kind_writes(record->kind) ||
                !(record->bytes & check_bytes_from(at, address + size)) ||
                (record->kind == CHECK_CACHED_WRITE && check_dcache_withholds(at)))
                continue;
            check_actor_acquire(actor, epoch->clock);
            if ((!epoch->work.is_kernel || epoch->follows_barrier) &&
                check_clock_raise(&actor->clock, epoch->key, epoch->tick))
                check_actor_begin_epoch(actor);
        }
    }
}
