/* acl.h: the whole host interface. */
#ifndef AICPU_ACL_H
#define AICPU_ACL_H

#include "acl_rt.h"

#define ACL_MAJOR_VERSION 1
#define ACL_MINOR_VERSION 17
#define ACL_PATCH_VERSION 0

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Optional. `config_path` is NULL or names a JSON file. */
aclError aclInit(const char *config_path);
aclError aclFinalize(void);

/* Returns and clears this thread's error messages, newest first; NULL when there are none. The text
 * lasts until the thread's next call of this function. */
const char *aclGetRecentErrMsg(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
