#include "check/detect/race.h"

#include "check/detect/poll.h"
#include "check/report/finding.h"
#include "check/report/report.h"
#include "check/shadow/cell_runs.h"

static bool is_of_write_back(const struct check_access_record *record)
{
    return record->kind == CHECK_WRITE_BACK || record->kind == CHECK_WHOLE_LINE;
}

static void report_write_back(const struct check_access_record *back,
                              const struct check_access_record *other, uintptr_t address)
{
    if (check_kind_writes(other->kind) || is_of_write_back(other))
        check_report_undone(other, back, address);
    else
        check_report_unflushed(back, other, address);
}

/* Whether to report the conflict as a bug in the use of the cache. A race with a free never is. */
static bool involves_write_back(const struct check_access_record *old,
                                const struct check_access_record *record)
{
    return (is_of_write_back(old) || is_of_write_back(record)) && record->kind != CHECK_FREE;
}

static void report_conflict(const struct check_access_record *old,
                            const struct check_access_record *record, uintptr_t address)
{
    if (!involves_write_back(old, record))
        check_report_race(old, record, address);
    else if (is_of_write_back(old))
        report_write_back(old, record, address);
    else if (check_is_new_pair("race", old, record))
        report_write_back(record, old, address);
}

/* If a write races, its write-back conflicts too, but the race is the real bug. So write-backs are
 * looked at in a second pass, and only if the first has found nothing. */
bool check_report_races(const struct check_history *history,
                        const struct check_access_record *record, uintptr_t address)
{
    bool has_raced = false;
    bool has_deferred = false;
    for (int pass = 0; pass < 2 && !has_raced; pass++) {
        for (const struct check_access_record *old = history->records;
             old < history->records + history->count; old++) {
            if (!check_record_races(old, check_self.thread->actor, record) ||
                involves_write_back(old, record) != pass)
                continue;
            has_raced = true;
            const uintptr_t byte = (address & -(uintptr_t)CHECK_WORD) +
                                   (unsigned)__builtin_ctz(old->bytes & record->bytes);
            if (check_polls_defer(report_conflict, old, record, byte))
                has_deferred = true;
            else
                report_conflict(old, record, byte);
        }
    }
    return has_deferred;
}

void check_add_record(uintptr_t address, unsigned bytes, struct check_access_record record)
{
    check_cell *cell = check_cell_at(address);
    for (check_cell old; (old = check_cell_load(cell));) {
        const uint32_t number = old >> CHECK_NUMBER_SHIFT;
        record.bytes = (uint16_t)(bytes & check_history(number)->bytes);
        if (!record.bytes)
            return;
        check_report_races(check_history(number), &record, address);
        const uint32_t after = check_history_after(number, check_self.thread->actor, record);
        if (check_cell_swap(cell, old, after << CHECK_NUMBER_SHIFT | (old & CHECK_ALL_BYTES)))
            return;
    }
}
