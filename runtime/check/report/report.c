#include "check/report/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/order/busy_streams.h"
#include "check/order/thread.h"
#include "check/report/cure.h"
#include "check/report/finding.h"

/* A report that is held back; see check_report_unwritten(). It has its own copies of all that the
 * finding points to, because the originals may be freed in the meantime. */
static struct held {
    struct held *next;
    struct check_finding finding;
    struct check_access_record record;
    struct check_epoch epoch;
    struct check_allocation allocation;
} * held_reports;

void check_report_held(void)
{
    while (held_reports) {
        struct held *held = held_reports;
        held_reports = held->next;
        if (held->finding.kind)
            check_finding_emit(&held->finding);
        free(held);
    }
}

static void hold(const struct check_finding *finding)
{
    struct held **last = &held_reports;
    while (*last)
        last = &(*last)->next;
    struct held *held = *last = check_allocate(sizeof *held);
    const struct check_access_record *record = finding->sides[0].record;
    *held = (struct held){ NULL, *finding, *record, *record->epoch, *finding->allocation };
    held->record.epoch = &held->epoch;
    held->finding.sides[0].record = &held->record;
    held->finding.allocation = &held->allocation;
}

static void withdraw_held(const struct check_access_record *racing)
{
    for (struct held *held = held_reports; held; held = held->next)
        if (held->record.origin == racing->origin &&
            held->epoch.work.task == racing->epoch->work.task)
            held->finding.kind = NULL;
}

void check_report_race(const struct check_access_record *other,
                       const struct check_access_record *record, uintptr_t address)
{
    withdraw_held(other);
    if (!check_is_new_pair("race", record, other))
        return;
    /* Show the sides in the order of their submission, so that the text does not depend on
     * timing. */
    const struct check_work *ours = &record->epoch->work;
    const struct check_work *theirs = &other->epoch->work;
    const bool is_in_loop = ours->loop && ours->loop == theirs->loop;
    const bool is_first =
        is_in_loop ? ours->range_begin < theirs->range_begin : ours->submitted < theirs->submitted;
    struct check_finding *finding = check_finding_begin("race", address);
    check_finding_add(finding, is_first ? record : other);
    check_finding_add(finding, is_first ? other : record);
    const struct check_side *sides = finding->sides;
    /* A race between ranges is mended in the loop's body, and not where the kernel is launched. */
    if (is_in_loop ? !check_is_new_bug("race", sides[0].place, sides[1].place)
                   : !check_is_new_race(sides))
        return;
    CHECK_PRINT(finding->message, "%.512s %s memory that %.512s %s, and nothing orders the two",
                sides[1].who, sides[1].verb, sides[0].who, sides[0].verb);
    check_cure_race(finding);
    check_finding_emit(finding);
}

/* Starts a finding with one side. Returns NULL if the bug has been reported before. */
static struct check_finding *begin_alone(const char *kind, const struct check_access_record *record,
                                         uintptr_t address)
{
    if (!check_is_new_pair(kind, record, NULL))
        return NULL;
    struct check_finding *finding = check_finding_begin(kind, address);
    check_finding_add(finding, record);
    /* A host pointer is the fault of the launch that passes it, so each launch counts as a bug. */
    const struct check_side *side = &finding->sides[0];
    const char *launch = strcmp(kind, "host-pointer") == 0 ? side->submitted_at : NULL;
    return check_is_new_bug(kind, side->place, launch ? launch : "") ? finding : NULL;
}

static void explain_freed(struct check_finding *finding)
{
    const struct check_side *side = &finding->sides[0];
    if (finding->allocation->kind == CHECK_ARGUMENTS) {
        CHECK_PRINT(finding->message, "%s %s the arguments of a launch that has ended", side->who,
                    side->verb);
        CHECK_PRINT(finding->cure, "copy what has to outlast a launch into device memory");
        return;
    }
    check_finding_add(finding, &finding->allocation->freed);
    const bool was_registered = finding->allocation->kind == CHECK_REGISTRATION;
    CHECK_PRINT(finding->message, "%s %s memory that has been %s", side->who, side->verb,
                was_registered ? "unregistered" : "freed");
    if (strcmp(side->verb, "frees") == 0)
        CHECK_PRINT(finding->cure, "free it only once");
    else
        CHECK_PRINT(finding->cure, "%s it only after its last use, at %s, has ended%s",
                    was_registered ? "unregister" : "free", check_side_anchor(side),
                    side->submitted_at ? "; a graph uses it again in each replay" : "");
}

static void explain_bounds(struct check_finding *finding)
{
    const struct check_side *side = &finding->sides[0];
    if (finding->allocation && finding->allocation->freed.epoch)
        finding->allocation = NULL;
    const struct check_allocation *allocation = finding->allocation;
    const bool is_past = allocation && finding->address >= allocation->start;
    const bool is_arguments = allocation && allocation->kind == CHECK_ARGUMENTS;
    CHECK_PRINT(finding->message, "%s %s %s %s", side->who, side->verb,
                !allocation ? "far outside"
                : is_past   ? "past the end of"
                            : "before the start of",
                is_arguments ? "its arguments" : "an allocation");
    if (is_past)
        CHECK_PRINT(finding->cure, "%s at least %zu bytes, or stay within %zu",
                    is_arguments ? "give the launch a count of" : "allocate",
                    finding->address - allocation->start + side->record->size, allocation->size);
    else
        CHECK_PRINT(finding->cure, "check the index, and the pointer that it is added to");
}

void check_report_invalid(const struct check_access_record *record, uintptr_t address,
                          bool was_freed)
{
    struct check_finding *finding =
        begin_alone(was_freed ? "use-after-free" : "out-of-bounds", record, address);
    if (!finding)
        return;
    if (was_freed && finding->allocation && finding->allocation->freed.epoch)
        explain_freed(finding);
    else
        explain_bounds(finding);
    check_finding_emit(finding);
}

void check_report_tensor_overrun(const struct check_access_record *record, uintptr_t address,
                                 const struct aicpu_tensor_run *tensor)
{
    struct check_finding *finding = begin_alone("out-of-bounds", record, address);
    if (!finding)
        return;
    check_finding_set_tensor(finding, tensor);
    const struct check_side *side = &finding->sides[0];
    const bool is_past = finding->tensor.offset >= 0;
    CHECK_PRINT(finding->message, "%s %s %s its %s", side->who, side->verb,
                is_past ? "past the end of" : "before the start of", finding->tensor.title);
    if (is_past)
        CHECK_PRINT(finding->cure,
                    "stay within the tensor's %zu bytes, or give it a shape of at least %zu",
                    tensor->size, (size_t)finding->tensor.offset + record->size);
    else
        CHECK_PRINT(finding->cure, "check the index, and the pointer that it is added to");
    check_finding_emit(finding);
}

void check_report_freed(const struct check_allocation *allocation,
                        const struct check_access_record *record, uintptr_t address)
{
    if (allocation->kind == CHECK_ARGUMENTS ||
        check_actor_follows(check_self.thread->actor, allocation->freed.epoch))
        check_report_invalid(record, address, true);
    else
        check_report_race(&allocation->freed, record, address);
}

void check_report_unreachable(const struct check_access_record *record, uintptr_t address,
                              const char *owner)
{
    const struct check_allocation *allocation = check_allocation_near(address);
    const struct check_epoch *end = allocation ? allocation->freed.epoch : NULL;
    if (end && !check_actor_follows(check_self.thread->actor, end)) {
        check_report_race(&allocation->freed, record, address);
        return;
    }
    struct check_finding *finding =
        begin_alone(check_self.is_kernel ? "host-pointer" : "device-pointer", record, address);
    if (!finding)
        return;
    const struct check_side *side = &finding->sides[0];
    CHECK_PRINT(finding->message, "%s %s %s, at %p, which it cannot reach on the device", side->who,
                side->verb, check_self.is_kernel ? owner : "device memory", (void *)address);
    check_cure_word(finding->cure,
                    check_self.is_kernel ? AICPU_CURE_USE_DEVICE : AICPU_CURE_USE_COPY,
                    check_side_anchor(side),
                    !check_self.is_kernel ? "use aclrtMemcpy or aclrtMemset"
                    : end ? "keep it registered until the kernel has ended, or pass memory from "
                            "aclrtMalloc"
                          : "pass memory from aclrtMalloc, and move the data with aclrtMemcpy");
    check_finding_emit(finding);
}

void check_report_unwritten(const struct check_access_record *record, uintptr_t address)
{
    /* Debug information places a load that the program asks for at its operand. A load that is
     * placed at the `=` was added by the compiler: it reads a bit-field's word in order to store to
     * it, or a part of a struct that it copies. Neither uses the value. */
    if (!check_is_new_pair("assignment", record, NULL) ||
        check_services->source_is_assignment(record->origin->frames[0]))
        return;
    struct check_finding *finding = begin_alone("uninitialized-read", record, address);
    if (!finding)
        return;
    CHECK_PRINT(finding->message, "%s reads memory that nothing has written",
                finding->sides[0].who);
    check_cure_word(finding->cure, AICPU_CURE_WRITE_FIRST,
                    check_services->site_place(finding->allocation->made_at),
                    "fill it first, with aclrtMemset, a copy or an earlier kernel");
    hold(finding);
    if (!check_others_have_work(record->epoch->key))
        check_report_held();
}

void check_report_flag_overflow(const struct check_access_record *set, uint32_t flag)
{
    struct check_finding *finding = begin_alone("race", set, 0);
    if (!finding)
        return;
    struct check_side *side = &finding->sides[0];
    side->verb = "sets the flag";
    CHECK_PRINT(finding->message,
                "%s can set cross-core flag %" PRIu32 " more than 15 times before a wait takes it, "
                "which overflows the flag's counter",
                side->who, flag);
    CHECK_PRINT(finding->cure, "at least once in 15 sets, wait for another flag that the receiver "
                               "sets after its own wait");
    check_finding_emit(finding);
}
