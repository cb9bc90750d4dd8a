/* compiled.h: lets the AI Core library submit a <<<>>> launch. */
#ifndef AICPU_LAUNCH_COMPILED_H
#define AICPU_LAUNCH_COMPILED_H

#include <aicpu/abi.h>

#include "core/stream/engine.h"

/* With no engine, it is aicpu_abi_launch_values(). */
void aicpu_launch_on(const struct aicpu_engine *engine, struct aicpu_abi_site *place,
                     const struct aicpu_abi_signature *signature, void (*kernel)(void),
                     long long blocks, void *stream, const void *const *values);

#endif
