#include "check/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/cure.h"
#include "check/finding.h"
#include "check/follow.h"
#include "check/poll.h"
#include "check/thread.h"

/* With copies of all that its finding points to. */
static struct held {
    struct held *next;
    struct check_finding finding;
    struct check_use use;
    struct check_moment moment;
    struct check_block block;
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
    const struct check_use *use = finding->sides[0].use;
    *held = (struct held){ NULL, *finding, *use, *use->moment, *finding->block };
    held->use.moment = &held->moment;
    held->finding.sides[0].use = &held->use;
    held->finding.block = &held->block;
}

static void withdraw_held(const struct check_use *racing)
{
    for (struct held *held = held_reports; held; held = held->next)
        if (held->use.origin == racing->origin &&
            held->moment.work.task == racing->moment->work.task)
            held->finding.kind = NULL;
}

void check_report_race(const struct check_use *other, const struct check_use *use,
                       uintptr_t address)
{
    withdraw_held(other);
    if (!check_is_news("race", use, other))
        return;
    /* In the order in which the program asked for them, and not in which they happened to run. */
    const bool is_first = use->moment->work.submitted < other->moment->work.submitted;
    struct check_finding *finding = check_finding_begin("race", address);
    check_finding_add(finding, is_first ? use : other);
    check_finding_add(finding, is_first ? other : use);
    const struct check_side *sides = finding->sides;
    if (!check_is_new_bug("race", check_side_anchor(&sides[0]), check_side_anchor(&sides[1])))
        return;
    CHECK_PRINT(finding->message, "%.512s %s memory that %.512s %s, and nothing orders the two",
                sides[1].who, sides[1].verb, sides[0].who, sides[0].verb);
    check_cure_race(finding);
    check_finding_emit(finding);
}

static bool is_of_write_back(const struct check_use *use)
{
    return use->kind == CHECK_WRITE_BACK || use->kind == CHECK_WHOLE_LINE;
}

static void report_write_back(const struct check_use *back, const struct check_use *other,
                              uintptr_t address)
{
    if (check_kind_writes(other->kind) || is_of_write_back(other))
        check_report_undone(other, back, address);
    else
        check_report_unflushed(back, other, address);
}

/* The cache has no part in a race with a free. */
static bool blames_cache(const struct check_use *old, const struct check_use *use)
{
    return (is_of_write_back(old) || is_of_write_back(use)) && use->kind != CHECK_FREE;
}

static void report_conflict(const struct check_use *old, const struct check_use *use,
                            uintptr_t address)
{
    if (!blames_cache(old, use))
        check_report_race(old, use, address);
    else if (is_of_write_back(old))
        report_write_back(old, use, address);
    else if (check_is_news("race", old, use))
        report_write_back(use, old, address);
}

/* A write-back is to blame only where its write is not, so those come in a second pass. */
bool check_report_races(const struct check_history *history, const struct check_use *use,
                        uintptr_t address)
{
    bool has_raced = false;
    bool has_deferred = false;
    for (int pass = 0; pass < 2 && !has_raced; pass++) {
        for (const struct check_use *old = history->uses; old < history->uses + history->count;
             old++) {
            if (!check_use_races(old, check_self.thread->actor, use) ||
                blames_cache(old, use) != pass)
                continue;
            has_raced = true;
            const uintptr_t byte = (address & -(uintptr_t)CHECK_WORD) +
                                   (unsigned)__builtin_ctz(old->bytes & use->bytes);
            if (check_polls_defer(report_conflict, old, use, byte))
                has_deferred = true;
            else
                report_conflict(old, use, byte);
        }
    }
    return has_deferred;
}

/* NULL if it has been reported. */
static struct check_finding *begin_alone(const char *kind, const struct check_use *use,
                                         uintptr_t address)
{
    if (!check_is_news(kind, use, NULL))
        return NULL;
    struct check_finding *finding = check_finding_begin(kind, address);
    check_finding_add(finding, use);
    /* A wrong pointer is the fault of the launch that passes it. */
    const struct check_side *side = &finding->sides[0];
    const char *launch = strcmp(kind, "host-pointer") == 0 ? side->submitted_at : NULL;
    return check_is_new_bug(kind, side->place, launch ? launch : "") ? finding : NULL;
}

static void explain_freed(struct check_finding *finding)
{
    const struct check_side *side = &finding->sides[0];
    if (finding->block->kind == CHECK_ARGUMENTS) {
        CHECK_PRINT(finding->message, "%s %s the arguments of a launch that has ended", side->who,
                    side->verb);
        CHECK_PRINT(finding->cure, "copy what has to outlast a launch into device memory");
        return;
    }
    check_finding_add(finding, &finding->block->freed);
    const bool was_registered = finding->block->kind == CHECK_REGISTRATION;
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
    if (finding->block && finding->block->freed.moment)
        finding->block = NULL;
    const struct check_block *block = finding->block;
    const bool is_past = block && finding->address >= block->start;
    const bool is_arguments = block && block->kind == CHECK_ARGUMENTS;
    CHECK_PRINT(finding->message, "%s %s %s %s", side->who, side->verb,
                !block    ? "far outside"
                : is_past ? "past the end of"
                          : "before the start of",
                is_arguments ? "its arguments" : "an allocation");
    if (is_past)
        CHECK_PRINT(finding->cure, "%s at least %zu bytes, or stay within %zu",
                    is_arguments ? "give the launch a count of" : "allocate",
                    finding->address - block->start + side->use->size, block->size);
    else
        CHECK_PRINT(finding->cure, "check the index, and the pointer that it is added to");
}

void check_report_stray(const struct check_use *use, uintptr_t address, bool was_freed)
{
    struct check_finding *finding =
        begin_alone(was_freed ? "use-after-free" : "out-of-bounds", use, address);
    if (!finding)
        return;
    if (was_freed && finding->block && finding->block->freed.moment)
        explain_freed(finding);
    else
        explain_bounds(finding);
    check_finding_emit(finding);
}

void check_report_freed(const struct check_block *block, const struct check_use *use,
                        uintptr_t address)
{
    if (block->kind == CHECK_ARGUMENTS ||
        check_actor_follows(check_self.thread->actor, block->freed.moment))
        check_report_stray(use, address, true);
    else
        check_report_race(&block->freed, use, address);
}

void check_report_wrong_side(const struct check_use *use, uintptr_t address, const char *owner)
{
    const struct check_block *block = check_block_near(address);
    const struct check_moment *end = block ? block->freed.moment : NULL;
    if (end && !check_actor_follows(check_self.thread->actor, end)) {
        check_report_race(&block->freed, use, address);
        return;
    }
    struct check_finding *finding =
        begin_alone(check_self.is_kernel ? "host-pointer" : "device-pointer", use, address);
    if (!finding)
        return;
    const struct check_side *side = &finding->sides[0];
    CHECK_PRINT(finding->message, "%s %s %s, at %p, which it cannot reach on the device", side->who,
                side->verb, check_self.is_kernel ? owner : "device memory", (void *)address);
    CHECK_PRINT(finding->cure, "%s",
                !check_self.is_kernel ? "use aclrtMemcpy or aclrtMemset"
                : end ? "keep it registered until the kernel has ended, or pass memory from "
                        "aclrtMalloc"
                      : "pass memory from aclrtMalloc, and move the data with aclrtMemcpy");
    check_finding_emit(finding);
}

void check_report_unwritten(const struct check_use *use, uintptr_t address)
{
    /* A load that the program asks for is placed at its operand. One at the `=` is the compiler's
     * own: of a bit-field's word before the store, or of a part of a struct that it copies. */
    if (!check_is_news("assignment", use, NULL) ||
        check_core->source_is_assignment(use->origin->frames[0]))
        return;
    struct check_finding *finding = begin_alone("uninitialized-read", use, address);
    if (!finding)
        return;
    CHECK_PRINT(finding->message, "%s reads memory that nothing has written",
                finding->sides[0].who);
    CHECK_PRINT(finding->cure, "fill it first, with aclrtMemset, a copy or an earlier kernel");
    hold(finding);
    if (!check_others_have_work(use->moment->key))
        check_report_held();
}

void check_report_flag_overflow(const struct check_use *set, uint32_t flag)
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
