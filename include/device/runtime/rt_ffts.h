/* rt_ffts.h: the older call by which a host gets the address that SetSyncBaseAddr takes. */
#ifndef AICPU_RT_FFTS_H
#define AICPU_RT_FFTS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t rtError_t;

#ifndef RT_ERROR_NONE
#define RT_ERROR_NONE 0
#endif

/* Gives what aclrtGetHardwareSyncAddr gives, and the size of the area at that address. */
__attribute__((__visibility__("default"))) rtError_t rtGetC2cCtrlAddr(uint64_t *address,
                                                                      uint32_t *size);

#ifdef __cplusplus
}
#endif

#endif
