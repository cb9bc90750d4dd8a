/* resource_limit.h: the limits on AI Cores that apply to the calling thread. */
#ifndef AICPU_ACL_RESOURCE_LIMIT_H
#define AICPU_ACL_RESOURCE_LIMIT_H

#include "core/stream/engine.h"

/* What aclrtGetResInCurrentThread gives. It is 0 if the thread has no context. */
uint32_t aicpu_thread_core_limit(enum aicpu_core_kind kind);

#endif
