/* dcache.h: the scalar data cache of an AI Core.
 *
 * A tensor's accesses go through lines that hold data, so they give the device's stale and lost
 * values. An access through a pointer is made by the program itself, on memory: its line gives up
 * its data first, and is from then on only followed for the reports.
 */
#ifndef AICPU_CHECK_DETECT_DCACHE_H
#define AICPU_CHECK_DETECT_DCACHE_H

#include "check/shadow/dcache_lines.h"

/* For a core's access through a pointer, in the arena. Returns the kind that it counts as. Takes
 * the lock itself. */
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
