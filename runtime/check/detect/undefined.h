/* undefined.h: the undefined data that AI Cores store in global memory.
 *
 * Such a byte is marked as unwritten again in its cell, so any later write makes it defined at no
 * cost. Its cause is kept in an array of its allocation, and counts only while that mark is set.
 * These functions take the lock themselves.
 */
#ifndef AICPU_CHECK_DETECT_UNDEFINED_H
#define AICPU_CHECK_DETECT_UNDEFINED_H

#include "check/shadow/allocation.h"
#include "core/undefined_hooks.h"

/* The hooks of the same names; see undefined_hooks.h. */
bool check_undefined_may_hold(const void *address, size_t size);
void check_undefined_loads(aicpu_cause *causes, const void *address, size_t size,
                           struct aicpu_core_call call);
void check_undefined_stores(const void *address, const aicpu_cause *causes, const uint8_t *values,
                            size_t size, bool is_atomic, struct aicpu_core_call call);

/* Reports a kernel's load, and returns true, if all of its bytes were stored undefined. */
bool check_undefined_scalar(const struct check_access *access);

/* For a copy whose source has unwritten bytes, before it is made. Passes their causes on within the
 * device, and reports them if the runtime copies them to the host. */
void check_undefined_copy(const struct check_access *read, uintptr_t to);

/* The value that the allocator fills memory with. AICPU_FILL=0 is for programs that count on zeros,
 * so their reads of those must not look fresh. */
uint8_t check_fresh_byte(void);

#endif
