/* dcache.h: a model of an AI Core's scalar data cache. The caches are not coherent: a core sees
 * another's write only after the writer has cleaned its line and the reader has dropped its own.
 *
 * The checker itself makes each access through a GlobalTensor, on lines that hold data. So those
 * accesses give the same stale and lost values as the device. An access through a raw pointer is
 * made by the program, directly on memory. Its line is tracked only for the reports.
 */
#ifndef AICPU_CHECK_DETECT_DCACHE_H
#define AICPU_CHECK_DETECT_DCACHE_H

#include "check/shadow/dcache_lines.h"

/* For a core's access to the arena through a pointer. Returns the kind to record it as. Takes the
 * lock itself. */
enum check_kind check_dcache_pointer(const struct check_access *access);

/* After a read whose value the checker supplies: if the read's report was deferred, replaces the
 * value with the old one (see poll.h). Takes the lock itself. */
void check_dcache_rewind_read(void *value, uintptr_t address, size_t size);

/* The rest needs the lock. */

/* Call this first in each hook of a core: its last read through a pointer has been made by then. */
void check_dcache_finish_pointer_read(void);

/* Passes an access through the cache. If `value` is NULL, the program makes the access itself.
 * Returns whether the access is a poll. */
bool check_dcache_access(const struct check_access *access, char *value);

/* A poll never races, but this reports one that waits for a value which its writer never cleans. */
void check_dcache_poll(const struct check_access *access);

#endif
