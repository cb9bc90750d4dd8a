/* acl_rt.h: devices, contexts, streams, events, callbacks, memory and graphs.
 *
 * A call returns ACL_SUCCESS or an error code, and writes its outputs only on success. A NULL
 * stream is the current context's default stream. A host waits for milliseconds, with -1 for ever;
 * a stream waits for seconds, with 0 for ever.
 */
#ifndef AICPU_ACL_RT_H
#define AICPU_ACL_RT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "acl_base.h"
#include "acl_rt_kernel.h"
#include "acl_rt_types.h"
#include "aicpu_lacks.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Devices */

aclError aclrtGetDeviceCount(uint32_t *count);
aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value);
aclError aclGetDeviceCapability(uint32_t device, aclDeviceInfo info, int64_t *value);

/* Makes the device's default context current on this thread, and counts one more user of it. */
aclError aclrtSetDevice(int32_t device);
aclError aclrtGetDevice(int32_t *device);

/* Counts one user less. The last one waits for pending work, then frees the default context. */
aclError aclrtResetDevice(int32_t device);

/* The same, as if the caller were the last user. */
aclError aclrtResetDeviceForce(int32_t device);

/* Both wait for the streams of the current context. */
aclError aclrtSynchronizeDevice(void);
aclError aclrtSynchronizeDeviceWithTimeout(int32_t milliseconds);

aclError aclrtGetRunMode(aclrtRunMode *mode);
const char *aclrtGetSocName(void);
aclError aclrtQueryDeviceStatus(int32_t device, aclrtDeviceStatus *status);
aclError aclrtGetVersion(int32_t *major, int32_t *minor, int32_t *patch);

/* Writes ACL_DEV_FEATURE_SUPPORT or ACL_DEV_FEATURE_NOT_SUPPORT. */
aclError aclrtGetDeviceCapability(int32_t device, aclrtDevFeatureType feature, int32_t *value);

/* Whether code that was built for the named chip runs on this one. */
aclError aclrtCheckArchCompatibility(const char *chip, int32_t *is_compatible);

/* The address that a kernel passes to SetSyncBaseAddr. */
aclError aclrtGetHardwareSyncAddr(void **address);

/* A copy between two devices needs access from either one to the other. */
aclError aclrtDeviceCanAccessPeer(int32_t *can, int32_t device, int32_t peer);
aclError aclrtDeviceEnablePeerAccess(int32_t peer, uint32_t flags);
aclError aclrtDeviceDisablePeerAccess(int32_t peer);

/* Contexts */

/* The new context becomes this thread's current one. */
aclError aclrtCreateContext(aclrtContext *context, int32_t device);
aclError aclrtDestroyContext(aclrtContext context);
aclError aclrtSetCurrentContext(aclrtContext context);
aclError aclrtGetCurrentContext(aclrtContext *context);
aclError aclrtCtxGetCurrentDefaultStream(aclrtStream *stream);
aclError aclrtGetPrimaryCtxState(int32_t device, uint32_t *flags, int32_t *is_active);

/* Streams */

aclError aclrtCreateStream(aclrtStream *stream);
aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flags);
aclError aclrtGetStreamAvailableNum(uint32_t *count);
aclError aclrtRegStreamStateCallback(const char *name, aclrtStreamStateCallback callback,
                                     void *data);

/* Waits for the stream's pending work; the forced form does not. */
aclError aclrtDestroyStream(aclrtStream stream);
aclError aclrtDestroyStreamForce(aclrtStream stream);

/* Waits for everything submitted so far, and returns the error of a task that failed. */
aclError aclrtSynchronizeStream(aclrtStream stream);
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds);

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status);
aclError aclrtGetThreadLastTaskId(uint32_t *task);

/* Both cut the running kernel short. Abort drops the other tasks; Stop keeps them from starting. */
aclError aclrtStreamAbort(aclrtStream stream);
aclError aclrtStreamStop(aclrtStream stream);

aclError aclrtStreamGetId(aclrtStream stream, int32_t *id);
aclError aclrtStreamGetPriority(aclrtStream stream, uint32_t *priority);
aclError aclrtStreamGetFlags(aclrtStream stream, uint32_t *flags);
aclError aclrtDeviceGetStreamPriorityRange(int32_t *least, int32_t *greatest);
aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode);
aclError aclrtSetStreamAttribute(aclrtStream stream, aclrtStreamAttr attribute,
                                 aclrtStreamAttrValue *value);
aclError aclrtGetStreamAttribute(aclrtStream stream, aclrtStreamAttr attribute,
                                 aclrtStreamAttrValue *value);

/* Resource limits: how many AI Cores of one type a later launch may use at a time. A stream's limit
 * overrides its device's. A thread reads the limit of the stream that it uses, if there is one. */

aclError aclrtSetDeviceResLimit(int32_t device, aclrtDevResLimitType type, uint32_t value);
aclError aclrtGetDeviceResLimit(int32_t device, aclrtDevResLimitType type, uint32_t *value);
aclError aclrtResetDeviceResLimit(int32_t device);
aclError aclrtSetStreamResLimit(aclrtStream stream, aclrtDevResLimitType type, uint32_t value);
aclError aclrtGetStreamResLimit(aclrtStream stream, aclrtDevResLimitType type, uint32_t *value);
aclError aclrtResetStreamResLimit(aclrtStream stream);
aclError aclrtUseStreamResInCurrentThread(aclrtStream stream);
aclError aclrtUnuseStreamResInCurrentThread(aclrtStream stream);
aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t *value);

/* Events */

aclError aclrtCreateEvent(aclrtEvent *event);
aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flags);
aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags);

/* Never waits: an event that is still pending goes once it completes. */
aclError aclrtDestroyEvent(aclrtEvent event);

/* The event completes when the tasks now in the stream have. */
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);
aclError aclrtRecordEventWithFlag(aclrtEvent event, aclrtStream stream, uint32_t flag);

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream);

/* Holds the stream's later tasks until the event completes. The caller does not wait. */
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);
aclError aclrtStreamWaitEventWithTimeout(aclrtStream stream, aclrtEvent event, int32_t seconds);
aclError aclrtStreamWaitEventWithFlag(aclrtStream stream, aclrtEvent event, uint32_t seconds,
                                      uint32_t flag);

/* The limit of later calls of aclrtStreamWaitEvent. */
aclError aclrtSetOpWaitTimeout(uint32_t seconds);

aclError aclrtSynchronizeEvent(aclrtEvent event);
aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t milliseconds);
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status);
aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus *status);
aclError aclrtQueryEventWaitStatus(aclrtEvent event, aclrtEventWaitStatus *status);
aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end);
aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t *microseconds);
aclError aclrtGetEventId(aclrtEvent event, uint32_t *id);
aclError aclrtGetEventAvailNum(uint32_t *count);

/* Notifies, where each record lets one wait through; and words of device memory */

aclError aclrtCreateNotify(aclrtNotify *notify, uint64_t flag);
aclError aclrtDestroyNotify(aclrtNotify notify);
aclError aclrtGetNotifyId(aclrtNotify notify, uint32_t *id);
aclError aclrtRecordNotify(aclrtNotify notify, aclrtStream stream);
aclError aclrtWaitAndResetNotify(aclrtNotify notify, aclrtStream stream, uint32_t seconds);
aclError aclrtNotifyBatchReset(aclrtNotify *notifies, size_t count);
aclError aclrtValueWrite(void *word, uint64_t value, uint32_t flag, aclrtStream stream);
aclError aclrtValueWait(void *word, uint64_t value, uint32_t flag, aclrtStream stream);

/* Callbacks. A thread is named by its pthread_t. */

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc function, void *data);
aclError aclrtLaunchCallback(aclrtCallback function, void *data, aclrtCallbackBlockType blocking,
                             aclrtStream stream);
aclError aclrtSubscribeReport(uint64_t thread, aclrtStream stream);
aclError aclrtUnSubscribeReport(uint64_t thread, aclrtStream stream);
aclError aclrtSubscribeHostFunc(uint64_t thread, aclrtStream stream);
aclError aclrtUnSubscribeHostFunc(uint64_t thread, aclrtStream stream);
aclError aclrtProcessReport(int32_t milliseconds);
aclError aclrtProcessHostFunc(int32_t milliseconds);

/* Memory. Only the Async calls are ordered with a stream; the rest act at once. */

aclError aclrtMalloc(void **memory, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocCached(void **memory, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocAlign32(void **memory, size_t size, aclrtMemMallocPolicy policy);
aclError aclrtMallocWithCfg(void **memory, size_t size, aclrtMemMallocPolicy policy,
                            aclrtMallocConfig *config);
aclError aclrtMallocHost(void **memory, size_t size);
aclError aclrtMallocHostWithCfg(void **memory, uint64_t size, aclrtMallocConfig *config);
aclError aclrtFree(void *memory);
aclError aclrtFreeHost(void *memory);
aclError aclrtFreeWithDevSync(void *memory);
aclError aclrtFreeHostWithDevSync(void *memory);
aclError aclrtHostRegister(void *memory, uint64_t size, aclrtHostRegisterType type, void **mapped);
aclError aclrtHostRegisterV2(void *memory, uint64_t size, uint32_t flags);
aclError aclrtHostUnregister(void *memory);
aclError aclrtHostGetDevicePointer(void *memory, void **mapped, uint32_t flag);
aclError aclrtPointerGetAttributes(const void *memory, aclrtPtrAttributes *attributes);
aclError aclrtGetMemInfo(aclrtMemAttr kind, size_t *free_bytes, size_t *total);
aclError aclrtMemFlush(void *memory, size_t size);
aclError aclrtMemInvalidate(void *memory, size_t size);

/* With pageable host memory, an Async copy returns only when it is done. */
aclError aclrtMemcpy(void *to, size_t capacity, const void *from, size_t count,
                     aclrtMemcpyKind kind);
aclError aclrtMemcpyAsync(void *to, size_t capacity, const void *from, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream);
aclError aclrtMemcpyAsyncWithCondition(void *to, size_t capacity, const void *from, size_t count,
                                       aclrtMemcpyKind kind, aclrtStream stream);
aclError aclrtMemcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, aclrtMemcpyKind kind);
aclError aclrtMemcpy2dAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t height, aclrtMemcpyKind kind, aclrtStream stream);
aclError aclrtMemset(void *to, size_t capacity, int32_t value, size_t count);
aclError aclrtMemsetAsync(void *to, size_t capacity, int32_t value, size_t count,
                          aclrtStream stream);
aclError aclrtMemsetD32(void *to, size_t capacity, uint32_t value, size_t words);
aclError aclrtMemsetD32Async(void *to, size_t capacity, uint32_t value, size_t words,
                             aclrtStream stream);

/* Combines each element of `from` into the same element of `to`. `size` is in bytes. */
aclError aclrtReduceAsync(void *to, const void *from, uint64_t size, aclrtReduceKind kind,
                          aclDataType type, aclrtStream stream, void *reserved);

/* Graphs */

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode);
aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI *model);
aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus *status, aclmdlRI *model);
aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode *mode);
aclError aclmdlRIExecuteAsync(aclmdlRI model, aclrtStream stream);
aclError aclmdlRIDestroy(aclmdlRI model);
aclError aclmdlRISetName(aclmdlRI model, const char *name);
aclError aclmdlRIGetName(aclmdlRI model, uint32_t capacity, char *name);
aclError aclmdlRIDebugJsonPrint(aclmdlRI model, const char *path, uint32_t is_verbose);

/* Failed tasks, and the time limit of kernels */

aclError aclrtSetExceptionInfoCallback(aclrtExceptionInfoCallback callback);
aclError aclrtExceptionInfoCallbackRegister(aclrtExceptionInfoCallback callback);
aclError aclrtExceptionInfoCallbackUnregister(aclrtExceptionInfoCallback callback);
uint32_t aclrtGetTaskIdFromExceptionInfo(const aclrtExceptionInfo *info);
uint32_t aclrtGetStreamIdFromExceptionInfo(const aclrtExceptionInfo *info);
uint32_t aclrtGetThreadIdFromExceptionInfo(const aclrtExceptionInfo *info);
uint32_t aclrtGetDeviceIdFromExceptionInfo(const aclrtExceptionInfo *info);
uint32_t aclrtGetErrorCodeFromExceptionInfo(const aclrtExceptionInfo *info);
aclError aclrtGetArgsFromExceptionInfo(const aclrtExceptionInfo *info, void **args, uint32_t *size);
aclError aclrtGetFuncHandleFromExceptionInfo(const aclrtExceptionInfo *info,
                                             aclrtFuncHandle *kernel);
aclError aclrtSetOpExecuteTimeOut(uint32_t seconds);
aclError aclrtSetOpExecuteTimeOutV2(uint64_t microseconds, uint64_t *actual);
aclError aclrtGetOpTimeOutInterval(uint64_t *microseconds);
aclError aclrtGetOpExecuteTimeout(uint32_t *milliseconds);

/* Errors */

/* This thread's latest failure. Get also clears it. */
aclError aclrtPeekAtLastError(aclrtLastErrLevel level);
aclError aclrtGetLastError(aclrtLastErrLevel level);

aclError aclrtGetErrorVerbose(int32_t device, aclrtErrorInfo *info);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
