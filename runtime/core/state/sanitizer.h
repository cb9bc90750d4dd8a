/* sanitizer.h: tells the sanitizers of a user's program what they cannot see in this library, which
 * is not instrumented. It does nothing unless the program uses a sanitizer. */
#ifndef AICPU_CORE_STATE_SANITIZER_H
#define AICPU_CORE_STATE_SANITIZER_H

#include <stddef.h>

/* Call it before the first stream exists. */
void aicpu_sanitizer_follow_streams(void);

/* What preceded a release happens before what follows an acquire of the same address. */
void aicpu_sanitizer_release(void *address);
void aicpu_sanitizer_acquire(void *address);

/* For part of an allocation from the C heap, until that is freed. */
void aicpu_sanitizer_forbid(void *start, size_t size);

#endif
