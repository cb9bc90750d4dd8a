#include "aicore/hazard/races.h"

#include <stdio.h>
#include <stdlib.h>

#include "aicore/hazard/cure.h"
#include "aicore/memory/buffers.h"

#define VERB_SIZE 128

static struct aicpu_core_report outline_of(const struct race *race)
{
    static const char rules[2];
    return (struct aicpu_core_report){
        "pipe-race", &rules[race->is_warning], race->is_warning,
        .sides = { { race->later.site.origin, .is_write = race->later.is_write },
                   { race->earlier.site.origin, .is_write = race->earlier.is_write } }
    };
}

/* A kernel may repeat a race in its inner loop, and asking the checker takes a lock. */
static bool is_recent(struct hazards *hazards, const struct conflict *conflict, uint32_t site)
{
    const uint64_t pair = (uint64_t)site << SITE_BITS | stamp_site(conflict->stamp);
    const uint64_t key = (pair << 1 | conflict->is_warning) + 1;
    uint64_t *slot =
        &hazards->recent_races[(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) % RECENT_RACES];
    const bool was_there = *slot == key;
    *slot = key;
    return was_there;
}

static void keep(struct aicore *core, const struct race *race, const struct conflict *conflict)
{
    struct hazards *hazards = core->hazards;
    struct race *kept = malloc(sizeof *kept);
    if (!kept) {
        aicore_services->log_error("check", "the host has no memory left for the checker");
        abort();
    }
    *kept = *race;
    kept->address = shadow_locate(&hazards->shadow, conflict->operand,
                                  track_of(conflict->pipe, conflict->use), conflict->stamp);
    cure_prepare(core, kept, stamp_tick(conflict->stamp));
    kept->next = hazards->races;
    hazards->races = kept;
}

void races_add(struct aicore *core, const struct conflict *conflict, enum pipe pipe, uint32_t site)
{
    if (is_recent(core->hazards, conflict, site))
        return;
    const struct site *sites = core->hazards->sites.list;
    const struct race race = {
        { sites[stamp_site(conflict->stamp)], conflict->pipe, conflict->use != USE_READ },
        { sites[site], pipe, footprint_writes(conflict->operand) },
        conflict->operand->buffer,
        .is_warning = conflict->is_warning,
    };
    const struct aicpu_core_report outline = outline_of(&race);
    aicore_services->cancel_disable();
    if (aicore_check_hooks()->is_new(&outline)) {
        keep(core, &race, conflict);
        if (aicore_services->debugger_stops_at(race.is_warning ? AICPU_WARNING : AICPU_ERROR))
            races_report(core);
    }
    aicore_services->cancel_enable();
}

static const char *word_verb(const struct race_side *side, char verb[VERB_SIZE])
{
    (void)snprintf(verb, VERB_SIZE, "%s on PIPE_%s with %.64s", side->is_write ? "writes" : "reads",
                   pipe_name(side->pipe), side->site.call);
    return verb;
}

static void report(const struct aicore *core, const struct race *race)
{
    const struct race_side *earlier = &race->earlier, *later = &race->later;
    char message[512], cure[CURE_SIZE], verbs[2][VERB_SIZE];
    (void)snprintf(
        message, sizeof message,
        "%.64s on PIPE_%s %s bytes of %s that an earlier %.64s on PIPE_%s may still be %s",
        later->site.call, pipe_name(later->pipe), later->is_write ? "writes" : "reads",
        buffer_name(race->buffer), earlier->site.call, pipe_name(earlier->pipe),
        earlier->is_write ? "writing" : "reading");
    cure_word(core, race, cure);
    struct aicpu_core_report report = outline_of(race);
    report.message = message;
    report.cure = cure;
    report.sides[0].verb = word_verb(later, verbs[0]);
    report.sides[1].verb = word_verb(earlier, verbs[1]);
    if (race->buffer == BUFFER_GM) {
        report.global = (const void *)(uintptr_t)race->address;
    } else {
        report.buffer = buffer_name(race->buffer);
        report.offset = (uint32_t)race->address;
    }
    aicore_check_hooks()->reports(&report);
}

void races_report(struct aicore *core)
{
    struct race *in_order = NULL;
    for (struct race *race; (race = core->hazards->races); in_order = race) {
        core->hazards->races = race->next;
        race->next = in_order;
    }
    for (struct race *next; in_order; in_order = next) {
        next = in_order->next;
        report(core, in_order);
        free(in_order);
    }
}
