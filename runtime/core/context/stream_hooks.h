/* stream_hooks.h: the callbacks that a program registers to hear of each stream that is created or
 * destroyed. */
#ifndef AICPU_CORE_CONTEXT_STREAM_HOOKS_H
#define AICPU_CORE_CONTEXT_STREAM_HOOKS_H

#include <acl/acl_rt.h>

#include "core/stream/stream.h"

/* A null callback removes the one of that name. */
aclError aicpu_stream_hooks_set(const char *name, aclrtStreamStateCallback callback, void *data);

/* Call it with no lock held. */
void aicpu_stream_hooks_call(const struct aicpu_stream *stream, aclrtStreamState state);

#endif
