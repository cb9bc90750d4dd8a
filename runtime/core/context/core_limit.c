/* core_limit.c: a limit is stored as its value plus 1, so that 0 means that none has been set. The
 * atomic store of a limit pairs only with its loads, and publishes no other data. */
#include "core/context/core_limit.h"

#include "core/state/settings.h"

static _Atomic uint32_t device_limits[AICPU_MAX_DEVICES][AICPU_CORE_KINDS];

void aicpu_device_set_core_limit(int device, enum aicpu_core_kind kind, uint32_t limit)
{
    device_limits[device][kind] = limit + 1;
}

void aicpu_device_reset_core_limits(int device)
{
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++)
        device_limits[device][kind] = 0;
}

void aicpu_stream_set_core_limit(struct aicpu_stream *stream, enum aicpu_core_kind kind,
                                 uint32_t limit)
{
    stream->traits.core_limits[kind] = limit + 1;
}

void aicpu_stream_reset_core_limits(struct aicpu_stream *stream)
{
    for (enum aicpu_core_kind kind = 0; kind < AICPU_CORE_KINDS; kind++)
        stream->traits.core_limits[kind] = 0;
}

uint32_t aicpu_device_core_limit(int device, enum aicpu_core_kind kind)
{
    const uint32_t stored = device_limits[device][kind];
    return stored ? stored - 1 : aicpu_cores_on_chip(kind);
}

uint32_t aicpu_stream_core_limit(const struct aicpu_stream *stream, enum aicpu_core_kind kind)
{
    const uint32_t stored = stream->traits.core_limits[kind];
    return stored ? stored - 1 : aicpu_device_core_limit(stream->device, kind);
}
