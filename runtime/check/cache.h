/* cache.h: the scalar data cache of an AI Core.
 *
 * A tensor's accesses go through lines that hold data, so they give the device's stale and lost
 * values. An access through a pointer is made by the program itself, on memory: its line gives up
 * its data first, and is from then on only followed for the reports.
 */
#ifndef AICPU_CHECK_CACHE_H
#define AICPU_CHECK_CACHE_H

#include "check/use.h"
#include "core/stream/engine.h"

extern const struct aicpu_aicore_hooks check_core_watcher;

/* For a core's access through a pointer, in the arena. Returns the kind that it counts as. Takes
 * the lock itself. */
enum check_kind check_cache_pointer(const struct check_access *access);

/* Whether another core's write of this word has yet to reach memory. Needs the lock. */
bool check_cache_withholds(uintptr_t address);

/* The moments of its lines must survive a collection. Needs the lock. */
struct check_cache;
void check_cache_mark(const struct check_cache *cache);

#endif
