/* aclnn_base.h: what the header of every aclnn operator includes. */
#ifndef AICPU_ACLNN_BASE_H
#define AICPU_ACLNN_BASE_H

#include "acl_meta.h"
#include "opdev/op_errno.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Programs may call neither. The file would configure debugging aids that aicpu lacks, so naming
 * one draws a warning. */
aclnnStatus aclnnInit(const char *config_path);
aclnnStatus aclnnFinalize(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
