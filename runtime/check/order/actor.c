#include "check/order/actor.h"

#include <stdlib.h>

size_t check_epoch_count;

static uint64_t last_tick;
static uint32_t last_timeline;
static struct check_epoch *epochs;

uint32_t check_new_timeline(void)
{
    return ++last_timeline;
}

static void end_epoch(struct check_actor *actor)
{
    if (actor->epoch)
        actor->epoch->is_current = false;
    actor->epoch = NULL;
}

struct aicpu_epoch check_actor_begin_epoch(struct check_actor *actor)
{
    end_epoch(actor);
    actor->tick = ++last_tick;
    const uint64_t bits = actor->tick * CHECK_MIX;
    atomic_store_explicit(&actor->epoch_hash, (bits ^ bits >> 29) * CHECK_MIX,
                          memory_order_relaxed);
    return (struct aicpu_epoch){ actor->key, actor->tick };
}

void check_actor_end(struct check_actor *actor)
{
    end_epoch(actor);
    check_clock_drop(&actor->clock);
}

void check_actor_acquire(struct check_actor *actor, const struct check_clock *clock)
{
    if (check_clock_join(&actor->clock, clock))
        check_actor_begin_epoch(actor);
}

struct check_clock *check_actor_release(struct check_actor *actor)
{
    /* Use the latest tick of all, not the actor's own. A stream's entry must also cover the blocks
     * of its finished launches, whose ticks are later than the stream's. */
    check_clock_raise(&actor->clock, actor->key, last_tick);
    check_actor_begin_epoch(actor);
    return actor->clock;
}

struct check_epoch *check_actor_epoch(struct check_actor *actor)
{
    if (actor->epoch)
        return actor->epoch;
    struct check_epoch *epoch = check_allocate(sizeof *epoch);
    *epoch = (struct check_epoch){ .key = actor->key,
                                   .tick = actor->tick,
                                   .clock = check_clock_share(actor->clock),
                                   .work = actor->work,
                                   .follows_barrier = actor->has_had_barrier,
                                   .is_current = true,
                                   .next = epochs };
    if (!actor->work.task)
        epoch->work.submitted = actor->tick;
    check_epoch_count++;
    return epochs = actor->epoch = epoch;
}

bool check_actor_follows(const struct check_actor *actor, const struct check_epoch *epoch)
{
    return check_actor_has_seen(actor, (struct aicpu_epoch){ epoch->key, epoch->tick });
}

bool check_actor_has_seen(const struct check_actor *actor, struct aicpu_epoch epoch)
{
    return epoch.actor == actor->key || check_clock_covers(actor->clock, epoch.actor, epoch.tick);
}

void check_epochs_sweep(void)
{
    for (struct check_epoch **link = &epochs; *link;) {
        struct check_epoch *epoch = *link;
        if (epoch->is_marked || epoch->is_current) {
            epoch->is_marked = false;
            link = &epoch->next;
            continue;
        }
        *link = epoch->next;
        check_clock_drop(&epoch->clock);
        free(epoch);
        check_epoch_count--;
    }
}
