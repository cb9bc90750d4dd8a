/* report_undefined.c: words the reports of undefined data that has passed through an AI Core. */
#include <stdio.h>

#include "check/report/cure.h"
#include "check/report/finding.h"
#include "check/report/report.h"
#include "check/shadow/causes.h"

static const struct {
    const char *deed; /* comes after the name of who does it */
    const char *cure; /* the other one, besides defining the data */
} uses[] = {
    [AICPU_USE_AS_SCALAR] = { "reads an undefined value", "keep this element out of the result" },
    [AICPU_USE_AS_INDEX] = { "uses an undefined index", "give this call a smaller count or mask" },
    [AICPU_USE_AS_PATTERN] = { "chooses elements by an undefined pattern, so their count is "
                               "undefined too",
                               "give this call the count of the valid elements" },
    [AICPU_USE_IN_ATOMIC] = { "stores undefined data atomically", "store only what is valid" },
    [AICPU_USE_BY_HOST] = { "copies undefined data to the host",
                            "store only the valid bytes, as DataCopyPad can" },
};

/* An origin with a call is a native task. */
static const char *place_of(char place[AICPU_PLACE_SIZE], const struct check_origin *origin)
{
    if (origin->call)
        return check_services->site_place(origin->call);
    check_services->symbolize(place, origin->frames, origin->frame_count);
    return place;
}

static void print_place(FILE *out, const struct check_origin *origin)
{
    fprintf(out, " at %s", place_of((char[AICPU_PLACE_SIZE]){ 0 }, origin));
}

static void print_history(FILE *out, const struct check_cause *cause)
{
    fputs("\n  it comes from ", out);
    if (cause->kind == AICPU_UNWRITTEN_LOCAL)
        fprintf(out, "bytes of %s that nothing had written when %s read them", cause->what,
                cause->call);
    else if (cause->kind == AICPU_UNWRITTEN_GLOBAL)
        fprintf(out, "global memory that nothing had written when %s read it", cause->call);
    else if (cause->kind == AICPU_PAST_ALLOCATION)
        fprintf(out, "the padding after an allocation, which %s read", cause->call);
    else
        fprintf(out, "padding or scratch that %s left in %s", cause->call, cause->what);
    print_place(out, cause->origin);
    if (cause->allocated_at)
        fprintf(out, "\n    allocated at %s", check_services->site_place(cause->allocated_at));
    if (!cause->stored_at)
        return;
    const struct aicpu_site *task = cause->stored_at->call;
    fprintf(out, "\n  %s stored it%s", task ? task->name : "a kernel",
            cause->has_spoilt ? " atomically" : "");
    print_place(out, cause->stored_at);
}

static const char *how_to_define(char text[CHECK_TEXT_SIZE], const struct check_cause *cause)
{
    static const char *const cures[] = {
        [AICPU_UNWRITTEN_LOCAL] = "write those bytes first, with Duplicate, Fill or a copy",
        [AICPU_UNWRITTEN_GLOBAL] = "fill that memory first, with aclrtMemset, a copy or an earlier "
                                   "kernel",
        [AICPU_PAST_ALLOCATION] = "copy the exact length, with DataCopyPad and a padding value",
        [AICPU_LEFT_UNDEFINED] = "write those bytes again after that call, or give it a padding "
                                 "value if it takes one",
    };
    if (cause->kind != AICPU_UNWRITTEN_GLOBAL || !cause->allocated_at)
        return cures[cause->kind];
    check_cure_word(text, AICPU_CURE_WRITE_FIRST, check_services->site_place(cause->allocated_at),
                    cures[cause->kind]);
    return text;
}

void check_report_undefined(const struct aicpu_undefined_use *use,
                            const struct check_access_record *record, uintptr_t address)
{
    static const char kind[] = "uninitialized-read";
    const struct check_cause *cause = check_cause(use->cause);
    const bool is_by_host = use->kind == AICPU_USE_BY_HOST;
    /* One copy to the host may bring the results of several kernels, and many copies those of one.
     * So there the store is what counts as the bug. */
    struct check_access_record culprit = *record;
    culprit.origin = is_by_host ? cause->stored_at : record->origin;
    if (!check_is_new_pair(uses[use->kind].deed, &culprit, NULL))
        return;
    const char *place = place_of((char[AICPU_PLACE_SIZE]){ 0 }, culprit.origin);
    const struct aicpu_site *task = is_by_host ? NULL : record->epoch->work.task;
    if (!check_is_new_bug(uses[use->kind].deed, place, task ? task->name : ""))
        return;

    struct check_finding *finding = check_finding_begin(kind, address);
    check_finding_add(finding, record);
    finding->is_warning = is_by_host ? !cause->has_spoilt : use->kind == AICPU_USE_AS_PATTERN;
    finding->buffer = use->buffer;
    finding->buffer_offset = use->offset;
    FILE *out = fmemopen(finding->message, sizeof finding->message - 1, "w");
    if (out) {
        fprintf(out, "%s %s", finding->sides[0].who, uses[use->kind].deed);
        print_history(out, cause);
        fclose(out);
    }
    CHECK_PRINT(finding->cure, "%s; or %s", how_to_define((char[CHECK_TEXT_SIZE]){ 0 }, cause),
                uses[use->kind].cure);
    check_finding_emit(finding);
}
