/* report_dcache.c: words the reports about an AI Core's scalar data cache. */
#include <stdio.h>

#include "check/report/finding.h"
#include "check/report/report.h"

#define CLEAN "DataCacheCleanAndInvalid"

/* Returns NULL if the bug has been reported before. */
static struct check_finding *begin(const char *kind, const struct check_access_record *first,
                                   const struct check_access_record *second, uintptr_t address)
{
    if (!check_is_new_pair(kind, first, second))
        return NULL;
    struct check_finding *finding = check_finding_begin(kind, address & -(uintptr_t)64);
    finding->is_of_line = true;
    check_finding_add(finding, first);
    if (second)
        check_finding_add(finding, second);
    return check_is_new_bug(kind, finding->sides[0].place, second ? finding->sides[1].place : "")
               ? finding
               : NULL;
}

void check_report_stale(const struct check_access_record *write,
                        const struct check_access_record *read, uintptr_t address)
{
    struct check_finding *finding = begin("stale-cache", write, read, address);
    if (!finding)
        return;
    CHECK_PRINT(finding->message, "%.512s reads its old copy of what %.512s has since written",
                finding->sides[1].who, finding->sides[0].who);
    const bool is_ordered =
        write->epoch->key == read->epoch->key ||
        check_clock_covers(read->epoch->clock, write->epoch->key, write->epoch->tick);
    CHECK_PRINT(finding->cure, "call " CLEAN " on that line before %s%s", finding->sides[1].place,
                is_ordered ? "" : ", after waiting for the writer or in each round of a poll");
    check_finding_emit(finding);
}

void check_report_unflushed(const struct check_access_record *write,
                            const struct check_access_record *read, uintptr_t address)
{
    struct check_finding *finding = begin("stale-cache", write, read, address);
    if (!finding)
        return;
    CHECK_PRINT(finding->message,
                "%.512s reads memory whose new value is still in the cache of %.512s",
                finding->sides[1].who, finding->sides[0].who);
    CHECK_PRINT(finding->cure,
                "call " CLEAN " on that line after %s, and before the read or the "
                "barrier or flag that leads to it",
                finding->sides[0].place);
    check_finding_emit(finding);
}

void check_report_undone(const struct check_access_record *other,
                         const struct check_access_record *write, uintptr_t address)
{
    const bool is_shared = CHECK_CACHED_KINDS >> other->kind & 1;
    struct check_finding *finding =
        begin(is_shared ? "shared-cache-line" : "lost-write", write, other, address);
    if (!finding)
        return;
    const struct check_side *sides = finding->sides;
    if (is_shared) {
        CHECK_PRINT(finding->message,
                    "%.512s and %.512s dirty one cache line, and each writes back all of it",
                    sides[0].who, sides[1].who);
        CHECK_PRINT(finding->cure,
                    "give each core an aligned 64 bytes of its own; or let them take turns, "
                    "with " CLEAN " before and after each one's writes");
    } else {
        CHECK_PRINT(finding->message,
                    "%.512s has a dirty cache line, whose write-back undoes a write of %.512s",
                    sides[0].who, sides[1].who);
        CHECK_PRINT(finding->cure,
                    "keep the two writes in different lines of 64 bytes; or %scall " CLEAN
                    " on that line between them",
                    other->epoch->key == write->epoch->key ? "" : "order them, and ");
    }
    check_finding_emit(finding);
}

void check_report_dropped(const struct check_access_record *write, uintptr_t address)
{
    struct check_finding *finding = begin("lost-write", write, NULL, address);
    if (!finding)
        return;
    CHECK_PRINT(finding->message,
                "%s ends with a dirty cache line, which --cce-no-dcache-flush drops",
                finding->sides[0].who);
    CHECK_PRINT(finding->cure, "call " CLEAN " on that line after %s", finding->sides[0].place);
    check_finding_emit(finding);
}
