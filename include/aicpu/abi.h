/* abi.h: what code compiled by aicpu-cc calls in libaicpu. Programs do not use it themselves.
 *
 * Compiled programs depend on these layouts: add to them, never change them.
 */
#ifndef AICPU_ABI_H
#define AICPU_ABI_H

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* One by-value parameter. */
struct aicpu_abi_param {
    __SIZE_TYPE__ size;
    __SIZE_TYPE__ align;
};

/* How to call the kernels of one type. The runtime calls the trampoline through libffi, as
 *
 *     long long trampoline(void (*kernel)(void), void *first, void *second, ...);
 *
 * with one pointer for each parameter, and fails the task unless the result is 0. In a buffer
 * launch the one pointer is the copy of the bytes; in a launch by value each points to an aligned
 * copy of its argument. */
struct aicpu_abi_signature {
    void (*trampoline)(void);
    const struct aicpu_abi_param *params; /* launches by value only */
    unsigned param_count;                 /* launches by value only; at most 64 */
};

/* One <<<>>> in the source, in writable static storage. It always goes with one signature. */
struct aicpu_abi_site {
    const char *kernel;
    const char *file;
    unsigned line;
    void *prepared; /* starts null; belongs to the runtime */
};

/* A launch yields no value: errors show through aclrtGetLastError. */
void aicpu_abi_launch_buffer(struct aicpu_abi_site *site,
                             const struct aicpu_abi_signature *signature, void (*kernel)(void),
                             long long blocks, void *stream, const void *args, __SIZE_TYPE__ size);

void aicpu_abi_launch_values(struct aicpu_abi_site *site,
                             const struct aicpu_abi_signature *signature, void (*kernel)(void),
                             long long blocks, void *stream, const void *const *values);

/* What the file that defines an AI Core kernel says of it. These are in libaicpu-aicore. */
struct aicpu_abi_core_kernel {
    const char *head;    /* of its definition, with macros expanded */
    unsigned facts;      /* of its body: a bit for each KernelMetaType that it names */
    unsigned file_facts; /* the same for the rest of the file, and the bits below */
    unsigned arch;
    int flushes; /* the scalar cache, at its end */
    int prints;
};

enum {
    AICPU_USES_CUBE = 1 << 8,
    AICPU_USES_CUBE_MATMUL = 1 << 9,
    AICPU_USES_MIXED_MATMUL = 1 << 10
};

/* Opens the kernel's body, which must return at once if the result is not 0. */
int aicpu_abi_core_announce(const struct aicpu_abi_core_kernel *kernel);

void aicpu_abi_core_launch(struct aicpu_abi_site *site, const struct aicpu_abi_signature *signature,
                           void (*kernel)(void), long long blocks, void *stream,
                           const void *const *values);

/* Fails the running task once its trampoline returns. `what` is the exception's text, or null when
 * it is no std::exception. */
void aicpu_abi_uncaught_exception(const char *what);

enum aicpu_abi_kind {
    AICPU_ABI_SIGNED = 0,
    AICPU_ABI_UNSIGNED = 1,
    AICPU_ABI_REAL = 2,
    AICPU_ABI_TEXT = 3, /* a pointer to characters, or to void */
    AICPU_ABI_POINTER = 4
};

/* One argument of printf. */
struct aicpu_abi_value {
    enum aicpu_abi_kind kind;
    unsigned size;           /* of its type, in bytes */
    unsigned long long bits; /* an integer, extended as its type is; or an address */
    long double real;
};

void aicpu_abi_printf(const char *format, const struct aicpu_abi_value *values, unsigned count);

/* Device files call these in place of __cxa_guard_acquire and its kin. */
int aicpu_abi_guard_acquire(unsigned char *guard);
void aicpu_abi_guard_release(unsigned char *guard);
void aicpu_abi_guard_abort(unsigned char *guard);

/* A full memory fence. */
void aicpu_abi_store_barrier(void);

/* Prints the failed assertion and ends the running kernel; on a host thread, aborts. */
__attribute__((__noreturn__)) void aicpu_abi_assert_failed(const char *expression, const char *file,
                                                           unsigned line);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
