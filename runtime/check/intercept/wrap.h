/* wrap.h: how a wrapper shows the accesses that the C library makes for its caller. */
#ifndef AICPU_CHECK_INTERCEPT_WRAP_H
#define AICPU_CHECK_INTERCEPT_WRAP_H

#include "check/detect/access.h"
#include "check/intercept/got_patch.h"

#define ACCESS(kind, at, size)                                                                     \
    (&(struct check_access){ (uintptr_t)(at), size, CHECK_##kind, .code = CHECK_CALLER })
#define READS(at, size) check_range(ACCESS(READ, at, size))
#define WRITES(at, size) check_range(ACCESS(WRITE, at, size))
#define COPIES(to, from, size) check_copy(ACCESS(READ, from, size), ACCESS(WRITE, to, size))

/* Yields the string's length. */
#define READS_STRING(string) check_string(string, SIZE_MAX, CHECK_CALLER)

#endif
