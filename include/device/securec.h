/* securec.h: memory functions that check the destination's capacity, for kernels and the host.
 *
 * Each returns EOK, or the first of these that applies:
 *
 *     ERANGE              the capacity is 0, or above SECUREC_MEM_MAX_LEN
 *     EINVAL              `to` is NULL
 *     EINVAL_AND_RESET    `from` is NULL
 *     ERANGE_AND_RESET    the count is above the capacity
 *     EOVERLAP_AND_RESET  memcpy_s only: the ranges overlap, and are not the same
 *
 * With a RESET code, the function has filled the whole destination. The two copies fill it with
 * zeros, and memset_s fills it with its value.
 */
#ifndef AICPU_DEVICE_SECUREC_H
#define AICPU_DEVICE_SECUREC_H

#include <errno.h>
#include <stddef.h>
#include <string.h>

#ifndef EOK
#define EOK 0
#endif
#define EINVAL_AND_RESET 150
#define ERANGE_AND_RESET 162
#define EOVERLAP_AND_RESET 182

#define SECUREC_MEM_MAX_LEN 0x7fffffffUL

#ifdef __cplusplus
extern "C" {
#endif

typedef int errno_t;

#pragma GCC visibility push(default)

errno_t memcpy_s(void *to, size_t capacity, const void *from, size_t count);
errno_t memmove_s(void *to, size_t capacity, const void *from, size_t count);
errno_t memset_s(void *to, size_t capacity, int value, size_t count);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
