/* wrap.h: macros with which a wrapper checks the accesses that the C library will make for its
 * caller. They use the return address, so they must stand in the wrapper itself. */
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
