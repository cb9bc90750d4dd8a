/* acl.h: the whole host interface. */
#ifndef AICPU_ACL_H
#define AICPU_ACL_H

#ifndef AICPU_NO_STANDARD_HEADERS
#include <stdlib.h> /* programs count on getting it with this header */
#endif

#include "acl_rt.h"

#define ACL_MAJOR_VERSION 1
#define ACL_MINOR_VERSION 17
#define ACL_PATCH_VERSION 0
#define ACL_PKG_VERSION_MAX_SIZE 128

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Optional. `config_path` is NULL or names a JSON file. */
aclError aclInit(const char *config_path);
aclError aclFinalize(void);

/* Undoes one aclInit, and finalizes with the last. `remaining` may be NULL. */
aclError aclFinalizeReference(uint64_t *remaining);

/* The text takes at most ACL_PKG_VERSION_MAX_SIZE bytes. */
aclError aclsysGetVersionStr(const char *package, char *version);
aclError aclsysGetVersionNum(const char *package, int32_t *version);

/* Returns and clears this thread's error messages, newest first; NULL when there are none. The text
 * lasts until the thread's next call of this function. */
const char *aclGetRecentErrMsg(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
