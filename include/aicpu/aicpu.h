/* aicpu.h: launches ordinary C functions as kernels, with no aicpu-cc.
 *
 * A launch means what k<<<blocks, nullptr, stream>>>(...) means: the arguments are copied before
 * the call returns, the function runs `blocks` times (1 to 65535) on worker threads, and a result
 * other than 0 fails the task. A NULL stream is the current context's default stream.
 */
#ifndef AICPU_AICPU_H
#define AICPU_AICPU_H

#include <acl/acl.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Queues function(copy), where copy holds `size` bytes from `args`, 64-byte aligned. */
#define aicpu_launch(function, blocks, stream, args, size)                                         \
    aicpu_launch_at(#function, __FILE__, __LINE__, function, blocks, stream, args, size)

/* The same, with the name, file and line that error reports will show. */
aclError aicpu_launch_at(const char *name, const char *file, uint32_t line,
                         uint32_t (*function)(void *), int64_t blocks, aclrtStream stream,
                         const void *args, size_t size);

typedef enum aicpu_type {
    AICPU_VOID = 0,
    AICPU_INT8 = 1,
    AICPU_UINT8 = 2, /* also bool */
    AICPU_INT16 = 3,
    AICPU_UINT16 = 4,
    AICPU_INT32 = 5,
    AICPU_UINT32 = 6,
    AICPU_INT64 = 7,
    AICPU_UINT64 = 8,
    AICPU_FLOAT = 9,
    AICPU_DOUBLE = 10,
    AICPU_LONG_DOUBLE = 11,
    AICPU_POINTER = 12 /* the address is copied, not what it points to */
} aicpu_type;

#define AICPU_MAX_PARAMS 64

/* A function of any signature, cast to this type. */
typedef void (*aicpu_function)(void);

/* A function with its signature. The handle lasts as long as the process, and needs no context. */
typedef struct aicpu_kernel_handle *aicpu_kernel;

/* Makes a kernel from a function that has `count` scalar parameters. If the result type is
 * AICPU_VOID, only a fault can fail the task. The same function always gives the same kernel. */
aclError aicpu_describe(aicpu_kernel *kernel, const char *name, aicpu_function function,
                        aicpu_type result, const aicpu_type *params, size_t count);

/* Queues a call of the kernel; values[i] points to its i-th argument. */
#define aicpu_launch_values(kernel, blocks, stream, ...)                                           \
    aicpu_launch_values_at(__FILE__, __LINE__, kernel, blocks, stream, __VA_ARGS__)

aclError aicpu_launch_values_at(const char *file, uint32_t line, aicpu_kernel kernel,
                                int64_t blocks, aclrtStream stream, const void *const *values);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
