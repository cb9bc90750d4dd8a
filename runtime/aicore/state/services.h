/* services.h: how this library reaches libaicpu, and the checker. */
#ifndef AICPU_AICORE_STATE_SERVICES_H
#define AICPU_AICORE_STATE_SERVICES_H

#include "core/services.h"

/* It is set when this library is loaded. */
extern const struct aicpu_services *aicore_services;

/* NULL unless the program was built with --check. */
static inline const struct aicpu_aicore_hooks *aicore_check_hooks(void)
{
    return *aicore_services->aicore_hooks;
}

#define AICORE_OBSERVE(hook, ...)                                                                  \
    AICPU_TELL_OBSERVERS(*aicore_services->observers, hook, __VA_ARGS__)

#endif
