/* ascend_hal.h: the one function of the device's driver that operators call. */
#ifndef AICPU_DRIVER_ASCEND_HAL_H
#define AICPU_DRIVER_ASCEND_HAL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned long long DVdeviceptr;

typedef enum tagDrvError {
    DRV_ERROR_NONE = 0,
    DRV_ERROR_INVALID_VALUE = 3,
    DRV_ERROR_NOT_SUPPORT = 0xfffe
} drvError_t;

/* Copies `count` bytes, if they fit. Weak, as operators test for it and unit tests replace it. */
__attribute__((__weak__, __visibility__("default"))) drvError_t
halSdmaCopy(DVdeviceptr to, size_t capacity, DVdeviceptr from, size_t count);

#ifdef __cplusplus
}
#endif

#endif
