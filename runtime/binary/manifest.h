/* manifest.h: the JSON file that lists the kernels of an AI CPU binary. It looks like this:
 *
 *     {"Scale": {"opInfo": {"kernelSo": "libscale.so", "functionName": "scale_entry"}}}
 */
#ifndef AICPU_BINARY_MANIFEST_H
#define AICPU_BINARY_MANIFEST_H

#include <acl/acl_base.h>
#include <jansson.h>

#include "binary/file.h"

struct aicpu_manifest {
    json_t *kernels;
    char *path;   /* as the program gave it */
    char *folder; /* absolute, because the program may change its own */
};

/* Reads the whole file, so the program may delete it afterwards. */
aclError aicpu_manifest_read(struct aicpu_manifest *manifest, const char *path);

/* Takes a zeroed one too. */
void aicpu_manifest_free(struct aicpu_manifest *manifest);

/* The name of the kernel's function in its library. */
aclError aicpu_manifest_find_symbol(const struct aicpu_manifest *manifest, const char *kernel,
                                    const char **symbol);

/* Searches for the library that the kernel's entry names. */
aclError aicpu_manifest_find_library(const struct aicpu_manifest *manifest, const char *kernel,
                                     struct aicpu_library_file *file);

/* The same for the first kernel whose library can be found. A file may list many libraries, of
 * which a program needs only some. */
aclError aicpu_manifest_find_any_library(const struct aicpu_manifest *manifest,
                                         struct aicpu_library_file *file);

/* The library that has the manifest's own name, with .so for .json. */
aclError aicpu_manifest_find_namesake(const struct aicpu_manifest *manifest,
                                      struct aicpu_library_file *file);

#endif
