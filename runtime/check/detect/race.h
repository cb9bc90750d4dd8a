/* race.h: compares an access of this thread with a word's history, and reports the races.
 * Everything here needs the lock. */
#ifndef AICPU_CHECK_DETECT_RACE_H
#define AICPU_CHECK_DETECT_RACE_H

#include "check/shadow/history.h"

/* Reports each record of the history that races with `record`. Returns true if a report was
 * deferred, because one of the two accesses may be part of a polling loop. */
bool check_report_races(const struct check_history *history,
                        const struct check_access_record *record, uintptr_t address);

/* Reports the races of an access to these bytes of a word, and adds it to the word's history. Does
 * nothing if the word is not tracked. */
void check_add_record(uintptr_t address, unsigned bytes, struct check_access_record record);

#endif
