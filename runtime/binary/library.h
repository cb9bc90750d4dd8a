/* library.h: loads a shared library of kernels into this process.
 *
 * One thread at a time may use this file, and the ones that it builds on. binary.c has the lock.
 */
#ifndef AICPU_BINARY_LIBRARY_H
#define AICPU_BINARY_LIBRARY_H

#include <aicpu/aicpu.h>

#include "binary/file.h"

struct aicpu_library;

struct aicpu_entry_point {
    aicpu_function function;
    aicpu_function trampoline; /* from aicpu_catch.h, or NULL if the library has none */
};

/* `folder` is where the search starts for the libraries that this one needs; it may be NULL. Loads
 * of the same file share one copy. */
aclError aicpu_library_open(const struct aicpu_library_file *file, const char *folder,
                            struct aicpu_library **library);

aclError aicpu_library_open_bytes(const void *data, size_t size, bool is_core_binary,
                                  struct aicpu_library **library);

/* None of its code may be running. */
void aicpu_library_close(struct aicpu_library *library);

/* NULL if the library exports no such symbol. */
aicpu_function aicpu_library_function(const struct aicpu_library *library, const char *symbol);

/* For an AI CPU kernel. */
aclError aicpu_library_find_function(const struct aicpu_library *library, const char *symbol,
                                     struct aicpu_entry_point *entry);

#endif
