/* check.h: how the examples stop at the first acl call that fails. For C and C++. */
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <acl/acl.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check_result(call, #call, __FILE__, __LINE__)

static inline void check_result(aclError result, const char *call, const char *file, int line)
{
    if (result == ACL_SUCCESS)
        return;
    const char *cause = aclGetRecentErrMsg();
    fprintf(stderr, "%s:%d: %s returned %d\n%s\n", file, line, call, result, cause ? cause : "");
    exit(EXIT_FAILURE);
}

#endif
