/* quarantine.h: keeps freed blocks from the C heap while queued tasks might still write them.
 *
 * On the device a late write cannot hurt the host. Here it would corrupt the host's heap.
 */
#ifndef AICPU_CORE_MEMORY_QUARANTINE_H
#define AICPU_CORE_MEMORY_QUARANTINE_H

#include <stddef.h>

/* Frees the block once all tasks submitted so far have finished. */
void aicpu_quarantine_add(void *block, size_t size);

/* Frees the blocks whose time has come. */
void aicpu_quarantine_sweep(void);

#endif
