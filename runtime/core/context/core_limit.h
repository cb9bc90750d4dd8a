/* core_limit.h: how many AI Cores of each kind one launch may use at a time. A program sets such a
 * limit for a device, or for a stream, whose limit then overrides the device's. */
#ifndef AICPU_CORE_CONTEXT_CORE_LIMIT_H
#define AICPU_CORE_CONTEXT_CORE_LIMIT_H

#include "core/stream/stream.h"

void aicpu_device_set_core_limit(int device, enum aicpu_core_kind kind, uint32_t limit);
void aicpu_device_reset_core_limits(int device);
void aicpu_stream_set_core_limit(struct aicpu_stream *stream, enum aicpu_core_kind kind,
                                 uint32_t limit);
void aicpu_stream_reset_core_limits(struct aicpu_stream *stream);

/* The limit that is in force, which is the chip's count of cores if none has been set. */
uint32_t aicpu_device_core_limit(int device, enum aicpu_core_kind kind);
uint32_t aicpu_stream_core_limit(const struct aicpu_stream *stream, enum aicpu_core_kind kind);

#endif
