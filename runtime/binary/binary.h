/* binary.h: a binary is what a program has loaded with aclrtBinaryLoadFromFile or FromData. A
 * function is one kernel of a binary. The program holds a handle for each. */
#ifndef AICPU_BINARY_BINARY_H
#define AICPU_BINARY_BINARY_H

#include <aicpu/aicpu.h>

#include "binary/library.h"
#include "core/state/call_site.h"
#include "core/state/handle.h"

#define AICPU_ANY_DEVICE (-1)

/* The values of the option ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE, and one for its absence. */
enum aicpu_binary_mode {
    AICPU_CORE_BINARY = -1,        /* one file of AI Core kernels; see core_kernel.h */
    AICPU_INSTALLED_LIBRARIES = 0, /* the JSON file names them, and they are never unloaded */
    AICPU_NAMESAKE_LIBRARY = 1,    /* it has the name of the JSON file */
    AICPU_LIBRARY_IN_MEMORY = 2,   /* there is no JSON file */
};

/* Launches read it without a lock. Apart from the atomics, it is constant while its handle lives.
 */
struct aicpu_binary_function {
    struct aicpu_object object;
    struct aicpu_binary *binary;
    void *binary_handle;
    struct aicpu_entry_point entry;
    const struct aicpu_site *identity;              /* its name, thunk and engine, at no place */
    int device;                                     /* the only one on which it may be launched */
    _Atomic(const struct aicpu_site *) latest_site; /* saves a launch the search for its site */
    _Atomic bool is_in_graph;
};

extern struct aicpu_table aicpu_binary_functions;

/* A lazy load leaves a library of AI CPU kernels to the first aicpu_binary_get_function(). */
aclError aicpu_binary_load_file(const char *path, enum aicpu_binary_mode mode, bool is_lazy,
                                void **binary);
aclError aicpu_binary_load_bytes(const void *data, size_t size, enum aicpu_binary_mode mode,
                                 int device, void **binary);

/* Loads a library that has no handle, and is never unloaded. `folder` is that of its JSON file. */
aclError aicpu_binary_install_library(const struct aicpu_library_file *file, const char *folder);

/* Ends the handles at once. The library goes when no pending task or graph can run its code. */
aclError aicpu_binary_unload(void *binary);

aclError aicpu_binary_get_function(void *binary, const char *kernel, void **function);
aclError aicpu_binary_register_function(void *binary, const char *symbol, const char *kernel,
                                        void **function);

aclError aicpu_binary_set_callback(void *binary, aclrtOpExceptionCallback callback, void *data);

static inline aclError aicpu_need_function(const void *handle,
                                           struct aicpu_binary_function **function)
{
    *function = (struct aicpu_binary_function *)aicpu_table_find(&aicpu_binary_functions, handle);
    return *function ? ACL_SUCCESS : aicpu_table_refuse(&aicpu_binary_functions, handle);
}

#endif
