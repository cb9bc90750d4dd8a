/* quarantine.h: delays the reuse of freed memory while queued tasks might still write to it.
 *
 * On the device, a write after aclrtFree cannot hurt the host. Here it would corrupt the host's
 * heap.
 */
#ifndef AICPU_CORE_MEMORY_QUARANTINE_H
#define AICPU_CORE_MEMORY_QUARANTINE_H

#include <stddef.h>

/* Frees the allocation once all tasks submitted so far have finished. */
void aicpu_quarantine_add(void *start, size_t size);

/* Frees the allocations whose time has come. */
void aicpu_quarantine_sweep(void);

#endif
