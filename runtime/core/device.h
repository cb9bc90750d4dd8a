/* device.h: devices, their contexts, and the streams that belong to those. */
#ifndef AICPU_CORE_DEVICE_H
#define AICPU_CORE_DEVICE_H

#include "core/stream.h"
#include "core/thread.h"

#define AICPU_STREAMS_PER_DEVICE 1984

struct aicpu_context {
    struct aicpu_object object;
    /* Relaxed: set before the handle is published, and atomic only for holders of stale ones. */
    _Atomic int device;
    _Atomic int id; /* for reports */
    _Atomic(struct aicpu_stream *) default_stream;

    /* Under the devices' lock. */
    struct aicpu_link in_device;
    struct aicpu_link streams;
};

extern struct aicpu_table aicpu_contexts;

/* Loads the settings, and checks the id against them. */
aclError aicpu_device_check(int64_t device);

/* Counts one more user of the device, and makes its default context this thread's current one. */
aclError aicpu_device_set(int device);

/* Counts one user less, or none at all. With the last, waits for the device and releases it. */
aclError aicpu_device_reset(int device, bool force);

/* Waits for every device in use, and releases it. Returns whether there was one. */
bool aicpu_devices_release(void);

/* Makes the new context current. */
aclError aicpu_context_create(int device, void **handle);

/* Waits for the context's streams, and destroys them with it. */
aclError aicpu_context_destroy(void *handle);

/* Waits for the context's streams, and returns a failure of theirs. */
aclError aicpu_context_synchronize(struct aicpu_context *context);

aclError aicpu_context_add_stream(struct aicpu_context *context, struct aicpu_stream **stream);

/* Destroys the stream, without waiting for it. */
aclError aicpu_context_remove_stream(void *handle);

/* This thread's context, or NULL. */
static inline struct aicpu_context *aicpu_context_current(void)
{
    return (struct aicpu_context *)aicpu_table_find(&aicpu_contexts, aicpu_thread.context);
}

#endif
