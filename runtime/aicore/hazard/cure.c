#include "aicore/hazard/cure.h"

#include <stdio.h>

#include "aicore/memory/handover.h"
#include "aicore/order/events.h"

#define PRINT(buffer, ...) ((void)snprintf(buffer, sizeof(buffer), __VA_ARGS__))

/* The vendor keeps the ids 6 and 7 for itself. */
#define LAST_FREE_ID 5

static unsigned event_of(const struct race *race)
{
    return event_between(race->earlier.pipe, race->later.pipe);
}

/* Looks for a flag between the right pipes that was set too early, or is waited for too late. */
static bool hint_at_flag(const struct aicore *core, struct race *race, uint64_t tick)
{
    const unsigned event = event_of(race);
    for (unsigned id = 0; id < EVENT_IDS; id++) {
        const struct pipe_flag *flag = &core->clocks->flags[event][id];
        const bool is_set = core->set_flags[event] >> id & 1;
        if (is_set ? flag->set_at < tick : flag->set_at >= tick || flag->waited_at < tick)
            continue;
        char place[AICPU_PLACE_SIZE];
        aicore_check_hooks()->place_of(flag->origin, place);
        if (is_set)
            PRINT(race->hint, "wait before that %s for the flag that is set at %.800s",
                  race->later.site.call, place);
        else
            PRINT(race->hint, "move the SetFlag at %.800s to after the %s", place,
                  race->earlier.site.call);
        return true;
    }
    return false;
}

/* The queue in UB that passes a tensor from one pipe to the other, or NULL. */
static const char *queue_between(enum pipe source, enum pipe target)
{
    if (source == PIPE_MTE2 && target == PIPE_V)
        return "TQue<TPosition::VECIN, 1>";
    if (source == PIPE_V && target == PIPE_MTE3)
        return "TQue<TPosition::VECOUT, 1>";
    if (source == PIPE_MTE2 && target == PIPE_MTE3)
        return "TQueBind<TPosition::VECIN, TPosition::VECOUT, 1>";
    return NULL;
}

static void hint_at_queue(const struct handover *handover, struct race *race, uint64_t tick)
{
    const struct route_pipes pipes = route_pipes(handover->route);
    const struct race_side *earlier = &race->earlier, *later = &race->later;
    const bool is_same_tensor = handover->ticks[HANDOVER_ALLOCATE] <= tick;
    const char *queue = queue_between(earlier->pipe, later->pipe);
    if (is_same_tensor && pipes.fillers >> earlier->pipe & pipes.drainers >> later->pipe & 1)
        PRINT(race->hint, "EnQue the tensor after the %s, and DeQue it before the %s",
              earlier->site.call, later->site.call);
    else if (pipes.drainers >> earlier->pipe & pipes.fillers >> later->pipe & 1)
        PRINT(race->hint, "call FreeTensor after the %s, and AllocTensor before the %s",
              earlier->site.call, later->site.call);
    else if (is_same_tensor && queue && race->buffer == BUFFER_UB && earlier->is_write)
        PRINT(race->hint,
              "pass the tensor through a %s, because its own queue does not order these pipes",
              queue);
}

void cure_prepare(const struct aicore *core, struct race *race, uint64_t tick)
{
    race->has_tpipe = core->tpipe.owner;
    race->taken_ids = core->tpipe.taken_ids[event_of(race)];
    if (race->earlier.pipe == race->later.pipe || hint_at_flag(core, race, tick))
        return;
    const struct handover *handover =
        handover_find(core, race->buffer, race->address, core->hazards->start);
    if (handover)
        hint_at_queue(handover, race, tick);
}

/* dav-3002 has flags only in a TQueSync. */
static bool has_event(const struct aicore *core, unsigned event)
{
    if (core->launch->has_both_units)
        return core->arch != 3002 &&
               (unit_has_event(UNIT_CUBE, event) || unit_has_event(UNIT_VECTOR, event));
    return core->arch != 3002 && unit_has_event(core->unit, event);
}

/* Returns false if no id is free. Kernels and queues take ids from 0 up, so the highest is the one
 * least likely to be in use on a path that this core has not taken. */
static bool word_id(const struct aicore *core, const struct race *race, const char *event_name,
                    char *text, size_t size)
{
    const unsigned event = event_of(race);
    const unsigned held = core->clocks->held_ids[event] | core->set_flags[event];
    const unsigned ids = core->arch == 1001 ? EVENT_IDS / 2 : LAST_FREE_ID + 1;
    const unsigned free_ids = ((1U << ids) - 1) & ~(held | race->taken_ids);
    if (!free_ids)
        return false;
    /* FetchEventID avoids the ids of queues, but not those that the kernel has chosen itself. */
    if (race->has_tpipe && !(held & ~race->taken_ids))
        (void)snprintf(text, size, "GetTPipePtr()->FetchEventID(%s)", event_name);
    else
        (void)snprintf(text, size, "EVENT_ID%d", 31 - __builtin_clz(free_ids));
    return true;
}

void cure_word(const struct aicore *core, const struct race *race, char cure[CURE_SIZE])
{
    const enum pipe source = race->earlier.pipe, target = race->later.pipe;
    char event[32], id[64], code[256], place[AICPU_PLACE_SIZE];
    PRINT(event, "HardEvent::%s_%s", pipe_name(source), pipe_name(target));
    if (source != target && has_event(core, event_of(race)) &&
        word_id(core, race, event, id, sizeof id))
        PRINT(code, "SetFlag<%s>(%s); WaitFlag<%s>(%s);", event, id, event, id);
    else
        PRINT(code, "PipeBarrier<PIPE_%s>();", pipe_name(source == target ? source : PIPE_ALL));
    aicore_check_hooks()->place_of(race->later.site.origin, place);
    (void)snprintf(cure, CURE_SIZE, "put `%s` before the %.64s at %.640s%s%s", code,
                   race->later.site.call, place, *race->hint ? "; or " : "", race->hint);
}
