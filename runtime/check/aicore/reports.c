/* reports.c: turns the bugs that the AI Core library finds inside one core into findings. */
#include <stdio.h>

#include "check/aicore/aicore.h"
#include "check/order/thread.h"
#include "check/report/finding.h"

static const struct check_origin *origin_of(uintptr_t code)
{
    struct check_thread *thread = check_self.thread;
    const uint64_t key = check_origin_key(code, thread->context);
    const struct check_origin **slot =
        &thread->recent_origins[key * CHECK_MIX >> (64 - CHECK_ORIGIN_BITS)];
    if (*slot && (*slot)->key == key)
        return *slot;
    CHECK_LOCKED
    *slot = check_access_record_of(&(struct check_access){ .code = code }).origin;
    return *slot;
}

static void place_of(const struct check_origin *origin, char *place)
{
    CHECK_LOCKED
    check_services->symbolize(place, origin->frames, origin->frame_count);
}

static struct check_access_record record_of(const struct aicpu_core_side *side)
{
    return (struct check_access_record){ .epoch = check_actor_epoch(check_acting_thread()->actor),
                                         .origin = side->origin,
                                         .size = side->size,
                                         .kind = side->is_write ? CHECK_WRITE : CHECK_READ };
}

static bool is_new(const struct aicpu_core_report *report)
{
    bool is_first = false;
    CHECK_LOCKED
    {
        const struct check_access_record one = record_of(&report->sides[0]);
        const struct check_access_record other = record_of(&report->sides[1]);
        is_first = check_is_new_pair(report->rule ? report->rule : report->kind, &one, &other);
    }
    return is_first;
}

static void emit(const struct aicpu_core_report *report)
{
    struct check_finding *finding = check_finding_begin(report->kind, (uintptr_t)report->global);
    struct check_access_record records[2];
    struct check_epoch epochs[2];
    for (size_t i = 0; i < 2 && report->sides[i].origin; i++) {
        records[i] = record_of(&report->sides[i]);
        if (report->sides[i].core_kind) {
            epochs[i] = *records[i].epoch;
            epochs[i].work.aicore_kind = report->sides[i].core_kind;
            epochs[i].work.aicore_index = report->sides[i].core_index;
            records[i].epoch = &epochs[i];
        }
        check_finding_add(finding, &records[i]);
        finding->sides[i].verb = report->sides[i].verb;
    }
    char bug[CHECK_TEXT_SIZE];
    CHECK_PRINT(bug, "%s %p %s", report->kind, report->rule,
                check_actor_epoch(check_acting_thread()->actor)->work.task->name);
    if (!check_is_new_bug(bug, finding->sides[0].place, finding->sides[1].place))
        return;
    finding->is_warning = report->is_warning;
    finding->buffer = report->buffer;
    finding->buffer_offset = report->offset;
    CHECK_PRINT(finding->message, "%s", report->message);
    CHECK_PRINT(finding->cure, "%s", report->cure);
    check_finding_emit(finding);
}

static void reports(const struct aicpu_core_report *report)
{
    CHECK_LOCKED
    emit(report);
}

void check_observe_reports(struct aicpu_aicore_hooks *hooks)
{
    hooks->origin_of = origin_of;
    hooks->place_of = place_of;
    hooks->is_new = is_new;
    hooks->reports = reports;
}
