/* report.h: explains each distinct bug once. All of it needs the lock. */
#ifndef AICPU_CHECK_REPORT_REPORT_H
#define AICPU_CHECK_REPORT_REPORT_H

#include "check/shadow/allocation.h"

/* `use` is what this thread is doing, and `address` lies in what it touches. */

void check_report_race(const struct check_access_record *other,
                       const struct check_access_record *record, uintptr_t address);

/* Outside every block, or in a freed one. The address is where the access starts. */
void check_report_invalid(const struct check_access_record *record, uintptr_t address,
                          bool was_freed);

/* In a block that has been freed or unregistered: a race if that was not ordered before. */
void check_report_freed(const struct check_allocation *allocation,
                        const struct check_access_record *record, uintptr_t address);

/* A kernel in the host's memory, which `owner` names, or the host in the device's. */
void check_report_unreachable(const struct check_access_record *record, uintptr_t address,
                              const char *owner);

/* While other streams have work, the read may yet turn out to be a race, which is the better
 * report. It is then held until this is called. */
void check_report_unwritten(const struct check_access_record *record, uintptr_t address);
void check_report_held(void);

void check_report_flag_overflow(const struct check_access_record *set, uint32_t flag);

/* In report_cache.c. The address lies in the line. */
void check_report_stale(const struct check_access_record *write,
                        const struct check_access_record *read, uintptr_t address);
void check_report_unflushed(const struct check_access_record *write,
                            const struct check_access_record *read, uintptr_t address);
void check_report_undone(const struct check_access_record *other,
                         const struct check_access_record *write, uintptr_t address);
void check_report_dropped(const struct check_access_record *write, uintptr_t address);

#endif
