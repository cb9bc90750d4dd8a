/* acl_rt.h: devices, contexts, streams, events and memory.
 *
 * A call returns ACL_SUCCESS or an error code, and writes its outputs only on success. A NULL
 * stream is the current context's default stream.
 */
#ifndef AICPU_ACL_RT_H
#define AICPU_ACL_RT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "acl_base.h"
#include "acl_rt_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Devices */

aclError aclrtGetDeviceCount(uint32_t *count);
aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value);

/* Makes the device's default context current on this thread, and counts one more user of it. */
aclError aclrtSetDevice(int32_t device);
aclError aclrtGetDevice(int32_t *device);

/* Counts one user less. The last one waits for pending work, then frees the default context. */
aclError aclrtResetDevice(int32_t device);

/* The same, as if the caller were the last user. */
aclError aclrtResetDeviceForce(int32_t device);

aclError aclrtSynchronizeDevice(void);

/* Contexts */

/* The new context becomes this thread's current one. */
aclError aclrtCreateContext(aclrtContext *context, int32_t device);
aclError aclrtDestroyContext(aclrtContext context);
aclError aclrtSetCurrentContext(aclrtContext context);
aclError aclrtGetCurrentContext(aclrtContext *context);

/* Streams */

aclError aclrtCreateStream(aclrtStream *stream);

/* Waits for the stream's pending work; the forced form does not. */
aclError aclrtDestroyStream(aclrtStream stream);
aclError aclrtDestroyStreamForce(aclrtStream stream);

/* Waits for everything submitted so far, and returns the error of a task that failed. */
aclError aclrtSynchronizeStream(aclrtStream stream);

/* Events */

aclError aclrtCreateEvent(aclrtEvent *event);
aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags);

/* Never waits: an event that is still pending goes once it completes. */
aclError aclrtDestroyEvent(aclrtEvent event);

/* The event completes when the tasks now in the stream have. */
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);

/* Holds the stream's later tasks until the event completes. The caller does not wait. */
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);

aclError aclrtSynchronizeEvent(aclrtEvent event);
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status);

/* Memory. Only aclrtMemcpyAsync is ordered with a stream; the rest act at once. */

aclError aclrtMalloc(void **memory, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtFree(void *memory);
aclError aclrtMallocHost(void **memory, size_t size);
aclError aclrtFreeHost(void *memory);

aclError aclrtMemset(void *to, size_t capacity, int32_t value, size_t count);
aclError aclrtMemcpy(void *to, size_t capacity, const void *from, size_t count,
                     aclrtMemcpyKind kind);

/* With host memory that is not from aclrtMallocHost, returns only when the copy is done. */
aclError aclrtMemcpyAsync(void *to, size_t capacity, const void *from, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream);

/* Errors */

/* This thread's latest failure. Get also clears it. */
aclError aclrtPeekAtLastError(aclrtLastErrLevel level);
aclError aclrtGetLastError(aclrtLastErrLevel level);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
