/* abi.h: the C functions that code compiled by aicpu-cc calls, to launch kernels and from inside
 * them. Programs do not use this header themselves.
 *
 * Compiled programs depend on these layouts. Add to them, but never change them.
 */
#ifndef AICPU_ABI_H
#define AICPU_ABI_H

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* One parameter of a kernel that is launched by value. */
struct aicpu_abi_param {
    __SIZE_TYPE__ size;
    __SIZE_TYPE__ align;
};

/* How to call the kernels of one function type. The "trampoline" is a function that the C++ header
 * generates for that type. It unpacks the arguments, and calls the kernel. The runtime calls it
 * through libffi, with one pointer for each parameter:
 *
 *     long long trampoline(void (*kernel)(void), void *first, void *second, ...);
 *
 * A result other than 0 fails the task. In a buffer launch, the one pointer is to the copy of the
 * buffer. In a launch by value, each pointer is to an aligned copy of one argument. */
struct aicpu_abi_signature {
    void (*trampoline)(void);
    const struct aicpu_abi_param *params; /* launches by value only */
    unsigned param_count;                 /* launches by value only; at most 64 */
};

/* One <<<>>> in the source. It must be in writable static storage, and must always be used with
 * the same signature. */
struct aicpu_abi_site {
    const char *kernel;
    const char *file;
    unsigned line;
    void *prepared; /* starts as null; the runtime keeps what it has prepared here */
};

/* A launch returns nothing. The program learns of an error through aclrtGetLastError. */
void aicpu_abi_launch_buffer(struct aicpu_abi_site *site,
                             const struct aicpu_abi_signature *signature, void (*kernel)(void),
                             long long blocks, void *stream, const void *args, __SIZE_TYPE__ size);

void aicpu_abi_launch_values(struct aicpu_abi_site *site,
                             const struct aicpu_abi_signature *signature, void (*kernel)(void),
                             long long blocks, void *stream, const void *const *values);

/* What the prologue of an AI Core kernel tells the runtime about that kernel. This and the next
 * four functions belong to libaicpu-aicore. */
struct aicpu_abi_core_kernel {
    const char *head;     /* the text of its definition before the body, with macros expanded */
    unsigned traits;      /* a bit for each KernelMetaType that its body names */
    unsigned file_traits; /* the same for the rest of its file; older objects add its uses */
    unsigned arch;        /* __NPU_ARCH__ */
    int flushes;          /* whether the data cache is written back when a core ends */
    int prints;           /* 0 if ASCENDC_DUMP has turned printing off */
    int lacks_auto_sync;  /* whether it was built with --cce-auto-sync=off */
};

/* The bits of a kernel's summary, which aicpu-cc writes into the object. The lowest bits stand for
 * each KernelMetaType that the kernel or its callees name. */
enum {
    AICORE_USES_CUBE = 1 << 8,
    AICORE_USES_CUBE_MATMUL = 1 << 9,
    AICORE_USES_MIXED_MATMUL = 1 << 10,
    AICORE_USES_VECTOR = 1 << 11,
    AICORE_USES_COPIES = 1 << 12,
    AICORE_USES_BLOCK_FLAGS = 1 << 13, /* flags between the cores of one block */
    AICORE_ASKS_FOR_KIND = 1 << 14,    /* its file can tell a cube core from a vector core */
    AICORE_NO_SUMMARY = 1 << 15,       /* aicpu-cc has not seen the object, as after -S */

    /* The qualifier reaches the object as the kernel's alignment. That is the number below for the
     * first of these bits, and doubles with each further one. */
    AICORE_QUALIFIER_ALIGNMENT = 128,
    AICORE_QUALIFIER_VECTOR = 1 << 16,
    AICORE_QUALIFIER_CUBE = 1 << 17,
    AICORE_QUALIFIER_MIX_1_1 = 1 << 18,
    AICORE_QUALIFIER_MIX_1_2 = 1 << 19,
    AICORE_QUALIFIER_INVALID = 1 << 20,
    AICORE_QUALIFIERS = 31 << 16
};

/* The prologue calls this. If the result is not 0, this run of the kernel was only to learn which
 * cores it needs, and the kernel must return at once. `cores` has the bits of the kinds of core
 * that this copy of the kernel was compiled for: 1 for cube cores, and 2 for vector cores.
 *
 * Its symbol has the number of libaicpu-aicore's soname, so every object with a kernel shows which
 * interface it was compiled for. */
#define AICORE_PROLOGUE_SYMBOL "aicpu_abi_core_begin_2"
int aicpu_abi_core_begin(const struct aicpu_abi_core_kernel *kernel, const unsigned *summary,
                         unsigned cores) __asm__(AICORE_PROLOGUE_SYMBOL);

/* The same number is in the mark of aicore/core_abi.h, and in the symbol of aicpu_abi_core_plan. */
#define AICORE_INTERFACE_MARK aicpu_core_interface_2

/* The symbols that those two functions had before. An object that uses one must be compiled again.
 */
#define AICORE_STALE_SYMBOLS(EACH)                                                                 \
    EACH(aicpu_abi_core_announce) EACH(aicpu_abi_core_begin) EACH(aicpu_abi_core_plan)

/* The g_coreType of the calling thread, or 0 if it is not running a core. */
int aicpu_abi_core_kind(void);

void aicpu_abi_core_launch(struct aicpu_abi_site *site, const struct aicpu_abi_signature *signature,
                           void (*kernel)(void), long long blocks, void *stream,
                           const void *const *values);

/* An AI Core binary exports the function MARK, and for each kernel a function whose name is ENTRY
 * followed by the kernel's. That one takes nothing, and launches the kernel once with zeros. */
#define AICPU_ABI_BINARY_MARK "aicpu_binary_mark"
#define AICPU_ABI_BINARY_ENTRY "aicpu_binary_kernel_"

/* Makes the running task fail when its trampoline returns. `what` is the exception's text, or null
 * if the exception is not a std::exception. */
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
    unsigned long long bits; /* an address, or an integer (sign-extended if it is signed) */
    long double real;
};

void aicpu_abi_printf(const char *format, const struct aicpu_abi_value *values, unsigned count);

/* In a .aicpu file, these replace __cxa_guard_acquire, _release and _abort, which guard the
 * initialisation of a static variable. Ours unlock the guard if the kernel is ended meanwhile. */
int aicpu_abi_guard_acquire(unsigned char *guard);
void aicpu_abi_guard_release(unsigned char *guard);
void aicpu_abi_guard_abort(unsigned char *guard);

/* A full memory fence. */
void aicpu_abi_store_barrier(void);

/* Prints the failed assertion, and ends the running kernel. On a host thread, it aborts. */
__attribute__((__noreturn__)) void aicpu_abi_assert_failed(const char *expression, const char *file,
                                                           unsigned line);

/* SetSysWorkspace, and a parameter with __kfc_workspace__. libaicpu-aicore defines it. */
void aicpu_abi_core_set_system_workspace(void *workspace);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
