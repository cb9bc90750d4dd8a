/* device.h: devices and contexts. A device owns its contexts, and a context owns its streams. */
#ifndef AICPU_CORE_CONTEXT_DEVICE_H
#define AICPU_CORE_CONTEXT_DEVICE_H

#include "core/base/thread.h"
#include "core/stream/stream.h"
#include "core/wait/host_wait.h"

#define AICPU_STREAMS_PER_DEVICE 1984
#define AICPU_LEAST_PRIORITY 7

struct aicpu_context {
    struct aicpu_object object;
    /* Relaxed: set before the handle is published, and atomic only for holders of stale ones. */
    _Atomic int device;
    _Atomic int id; /* for reports */
    _Atomic(struct aicpu_stream *) default_stream;

    /* Under the devices' lock. */
    bool is_attached; /* otherwise its streams belong to whoever is releasing it */
    struct aicpu_link in_device;
    struct aicpu_link streams;
    _Atomic bool stops_on_failure;
    _Atomic aclError stop_code; /* relaxed without the lock: a task's retirement orders it */
    char *stop_text;
    bool is_stop_known; /* a call has returned it */
};

extern struct aicpu_table aicpu_contexts;

/* Counts one more user of the device, and makes its default context this thread's current one. */
aclError aicpu_device_set(int device);

/* Counts one user less, or none at all. With the last, waits for the device and releases it. */
aclError aicpu_device_reset(int device, bool force);

/* Waits for every device in use, and releases it. Returns whether there was one. */
bool aicpu_devices_release(aclError *error);

/* Makes the new context current. */
aclError aicpu_context_create(int device, void **handle);

/* Waits for the context's streams, and destroys them with it. */
aclError aicpu_context_destroy(void *handle);

/* Both wait for the context's streams. The second then returns a failure of theirs. */
aclError aicpu_context_wait(const struct aicpu_context *context, const struct aicpu_wait *wait);
aclError aicpu_context_synchronize(struct aicpu_context *context, const struct aicpu_wait *wait);

/* Waits for all that has been submitted, and returns the stream's error. */
aclError aicpu_stream_synchronize(struct aicpu_stream *stream, const struct aicpu_wait *wait);

/* The program never sees a hidden one. */
aclError aicpu_context_add_stream(struct aicpu_context *context, bool is_hidden,
                                  struct aicpu_stream **stream);

/* Destroys the stream, without waiting for it. */
aclError aicpu_context_remove_stream(void *handle);

/* For each device, the set of those whose memory it may copy from and to. Guards no other data. */
extern _Atomic uint64_t aicpu_device_peers[AICPU_MAX_DEVICES];

uint32_t aicpu_device_streams_left(int device);
bool aicpu_device_has_default_context(int device);

/* In the stop mode, makes a failure on this stream drop the tasks of its whole context, and returns
 * true. New tasks are refused only once a call has returned the failure: until then the host is
 * merely ahead of the device. */
bool aicpu_context_stop(struct aicpu_stream *stream, aclError code, const char *text);

__attribute__((cold)) aclError aicpu_context_relay_stop(struct aicpu_context *context);

/* Records and returns the failure that has stopped the context, if any. */
static inline aclError aicpu_context_check_stop(struct aicpu_context *context)
{
    return atomic_load_explicit(&context->stop_code, memory_order_relaxed)
               ? aicpu_context_relay_stop(context)
               : ACL_SUCCESS;
}

/* This thread's context, or NULL. */
static inline struct aicpu_context *aicpu_context_current(void)
{
    return (struct aicpu_context *)aicpu_table_find(&aicpu_contexts, aicpu_thread.context);
}

#endif
