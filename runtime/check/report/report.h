/* report.h: words the report for each kind of bug, and makes sure that each bug is reported only
 * once. Everything here needs the lock. */
#ifndef AICPU_CHECK_REPORT_REPORT_H
#define AICPU_CHECK_REPORT_REPORT_H

#include "check/shadow/allocation.h"
#include "core/undefined_hooks.h"

/* In all of these, `record` is the access that this thread is making, and `address` is a byte that
 * it touches. */

void check_report_race(const struct check_access_record *other,
                       const struct check_access_record *record, uintptr_t address);

/* An access outside every allocation, or to a freed one. `address` is where the access starts. */
void check_report_invalid(const struct check_access_record *record, uintptr_t address,
                          bool was_freed);

/* An operator's access that starts before this tensor, or ends after it. */
void check_report_tensor_overrun(const struct check_access_record *record, uintptr_t address,
                                 const struct aicpu_tensor_run *tensor);

/* An access to memory that has been freed or unregistered. It is a use after free if the free
 * happens before it, and a race otherwise. */
void check_report_freed(const struct check_allocation *allocation,
                        const struct check_access_record *record, uintptr_t address);

/* A kernel uses host memory, which `owner` describes; or the host uses device memory. */
void check_report_unreachable(const struct check_access_record *record, uintptr_t address,
                              const char *owner);

/* A read of memory that nothing has written. If other streams are busy, one of them may still write
 * it, and a race is then the more useful report. So the report is held back until
 * check_report_held(), and dropped if the read turns out to race. */
void check_report_unwritten(const struct check_access_record *record, uintptr_t address);
void check_report_held(void);

/* A use of undefined data that has passed through an AI Core. For local memory, `address` is 0. */
void check_report_undefined(const struct aicpu_undefined_use *use,
                            const struct check_access_record *record, uintptr_t address);

/* A cross-core flag can be set more often than its counter can count. */
void check_report_flag_overflow(const struct check_access_record *set, uint32_t flag);

/* The rest is about an AI Core's data cache, and `address` is any byte of the line.
 *
 * The reader's cache still has a copy from before the write.
 */
void check_report_stale(const struct check_access_record *write,
                        const struct check_access_record *read, uintptr_t address);

/* The written value is still in the writer's cache. */
void check_report_unflushed(const struct check_access_record *write,
                            const struct check_access_record *read, uintptr_t address);

/* Writing back the line that `write` has made dirty overwrites what `other` wrote. */
void check_report_undone(const struct check_access_record *other,
                         const struct check_access_record *write, uintptr_t address);

/* The kernel ends without writing the line back. */
void check_report_dropped(const struct check_access_record *write, uintptr_t address);

#endif
