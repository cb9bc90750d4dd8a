/* thunk.h: calls a kernel through libffi. A thunk holds libffi's description of one signature,
 * which is prepared at the first launch and then reused.
 *
 * C++ kernels are called through a "trampoline": a small function that aicpu_launch.h generates in
 * the user's program. It passes the arguments with their C++ types, and catches exceptions.
 */
#ifndef AICPU_CORE_TASKS_THUNK_H
#define AICPU_CORE_TASKS_THUNK_H

#include <aicpu/abi.h>
#include <aicpu/aicpu.h>
#include <ffi.h>

/* The most that one launch copies. */
#define AICPU_MAX_ARGS_SIZE ((size_t)64 << 20)

enum aicpu_convention {
    AICPU_DIRECT_BUFFER,     /* kernel(copy) */
    AICPU_DIRECT_VALUES,     /* kernel(a, b, ...) */
    AICPU_TRAMPOLINE_BUFFER, /* trampoline(kernel, copy) */
    AICPU_TRAMPOLINE_VALUES, /* trampoline(kernel, &a, &b, ...) */
};

/* Equal signatures are equal byte for byte, so there is no padding, and unused entries are 0. */
struct aicpu_signature {
    uint32_t convention;
    uint32_t result; /* an aicpu_type */
    uint32_t count;
    uint32_t size;  /* of all the values, laid out as below */
    uint32_t align; /* the strictest among them */
    struct {
        uint32_t type; /* an aicpu_type */
        uint32_t offset;
        uint32_t size;
    } params[AICPU_MAX_PARAMS];
};

/* Shared by all kernels of one signature, and never freed. */
struct aicpu_thunk {
    ffi_cif cif;
    struct aicpu_signature signature;
    ffi_type *types[1 + AICPU_MAX_PARAMS];
};

aclError aicpu_thunk_for_buffer(enum aicpu_convention convention, const struct aicpu_thunk **thunk);

aclError aicpu_thunk_for_scalars(aicpu_type result, const aicpu_type *params, size_t count,
                                 const struct aicpu_thunk **thunk);

aclError aicpu_thunk_for_trampoline(const struct aicpu_abi_param *params, size_t count,
                                    const struct aicpu_thunk **thunk);

/* `args` is the launch's copy. Returns the kernel's result, which is 0 for success. */
int64_t aicpu_thunk_call(const struct aicpu_thunk *thunk, aicpu_function trampoline,
                         aicpu_function kernel, void *args);

#endif
