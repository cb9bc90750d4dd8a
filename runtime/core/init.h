/* init.h: starts the runtime, and connects its lower layers to the higher ones that they call. */
#ifndef AICPU_CORE_INIT_H
#define AICPU_CORE_INIT_H

#include <acl/acl_base.h>

/* Reads the environment, once. A bad setting is printed, and fails this call every time. */
aclError aicpu_init(void);

#endif
