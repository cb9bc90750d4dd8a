#include "check/actor.h"

#include <stdlib.h>

size_t check_moment_count;

static uint64_t last_tick;
static uint32_t last_slot;
static struct check_moment *moments;

uint32_t check_new_slot(void)
{
    return ++last_slot;
}

static void end_moment(struct check_actor *actor)
{
    if (actor->moment)
        actor->moment->is_current = false;
    actor->moment = NULL;
}

void check_actor_renew(struct check_actor *actor)
{
    end_moment(actor);
    actor->tick = ++last_tick;
    const uint64_t bits = actor->tick * CHECK_MIX;
    atomic_store_explicit(&actor->salt, (bits ^ bits >> 29) * CHECK_MIX, memory_order_relaxed);
}

void check_actor_end(struct check_actor *actor)
{
    end_moment(actor);
    check_clock_drop(&actor->clock);
}

void check_actor_acquire(struct check_actor *actor, const struct check_clock *clock)
{
    if (check_clock_join(&actor->clock, clock))
        check_actor_renew(actor);
}

struct check_clock *check_actor_release(struct check_actor *actor)
{
    /* The latest tick, and not its own: a stream's entry also covers the blocks that have ended. */
    check_clock_raise(&actor->clock, actor->key, last_tick);
    check_actor_renew(actor);
    return actor->clock;
}

struct check_moment *check_actor_moment(struct check_actor *actor)
{
    if (actor->moment)
        return actor->moment;
    struct check_moment *moment = check_allocate(sizeof *moment);
    *moment = (struct check_moment){ .key = actor->key,
                                     .tick = actor->tick,
                                     .clock = check_clock_share(actor->clock),
                                     .work = actor->work,
                                     .follows_barrier = actor->has_had_barrier,
                                     .is_current = true,
                                     .next = moments };
    if (!actor->work.task)
        moment->work.submitted = actor->tick;
    check_moment_count++;
    return moments = actor->moment = moment;
}

bool check_actor_follows(const struct check_actor *actor, const struct check_moment *moment)
{
    return check_actor_has_seen(actor, (struct aicpu_epoch){ moment->key, moment->tick });
}

struct aicpu_epoch check_actor_epoch(struct check_actor *actor)
{
    check_actor_renew(actor);
    return (struct aicpu_epoch){ actor->key, actor->tick };
}

bool check_actor_has_seen(const struct check_actor *actor, struct aicpu_epoch epoch)
{
    return epoch.actor == actor->key || check_clock_covers(actor->clock, epoch.actor, epoch.tick);
}

void check_moments_sweep(void)
{
    for (struct check_moment **link = &moments; *link;) {
        struct check_moment *moment = *link;
        if (moment->is_marked || moment->is_current) {
            moment->is_marked = false;
            link = &moment->next;
            continue;
        }
        *link = moment->next;
        check_clock_drop(&moment->clock);
        free(moment);
        check_moment_count--;
    }
}
