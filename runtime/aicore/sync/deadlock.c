#include "aicore/sync/deadlock.h"

#include <inttypes.h>
#include <stdio.h>

/* Of the cores that do the same thing, the report names only so many. */
#define NAMED_CORES 4

/* Ends a list of `count` cores by saying what they do. */
static void describe_wait(FILE *out, const struct core_sync_state *state, uint32_t count)
{
    fputs(count > NAMED_CORES ? " and more" : "", out);
    if (!state->waits_in)
        fputs(count > 1 ? " have ended" : " has ended", out);
    else if (state->awaited < CROSS_CORE_FLAGS)
        fprintf(out, " wait%s for flag %" PRIu32, count > 1 ? "" : "s", flag_id(state->awaited));
    else
        fprintf(out, " wait%s in %s", count > 1 ? "" : "s", state->waits_in);
}

/* What the core waits for, or WAIT_KINDS if it has ended. */
static uint32_t awaited_by(const struct core_sync_state *state)
{
    return state->waits_in ? state->awaited : WAIT_KINDS;
}

/* For example: "AIV 1, AIV 2 wait in SyncAll; AIV 0 has ended". */
static void describe_deadlock(const struct aicore_launch *launch, FILE *out)
{
    const char *separator = "";
    for (uint32_t counter = 0; counter <= WAIT_KINDS; counter++) {
        const struct core_sync_state *last = NULL;
        uint32_t count = 0;
        for (uint32_t run = 0; run < launch_core_count(launch); run++) {
            if (awaited_by(&launch->sync->cores[run]) != counter)
                continue;
            last = &launch->sync->cores[run];
            if (count++ < NAMED_CORES)
                fprintf(out, "%s%s %" PRIu32, count > 1 ? ", " : separator,
                        aicore_unit_name(launch_unit_of(launch, run)),
                        launch_index_of(launch, run));
        }
        if (last) {
            describe_wait(out, last, count);
            separator = "; ";
        }
    }
}

struct core_sync_state *cross_core_find_deadlock(struct aicore_launch *launch)
{
    struct cross_core_sync *sync = launch->sync;
    if (!sync || !sync->waiting || sync->waiting + launch->ended < launch_core_count(launch))
        return NULL;
    FILE *out = fmemopen(sync->deadlock, sizeof sync->deadlock - 1, "w");
    if (out) {
        describe_deadlock(launch, out);
        fclose(out);
    }
    struct core_sync_state *first = sync->cores;
    while (!first->waits_in)
        first++;
    return first;
}
