/* kernels.h: finds the AI Core kernels that a file defines, and says how C passes their arguments.
 */
#ifndef AICPU_STUBS_KERNELS_H
#define AICPU_STUBS_KERNELS_H

#include "ast/parse.h"

enum stub_passing {
    STUB_AS_IT_IS,   /* a pointer or a number */
    STUB_AS_INTEGER, /* an enum, whose type the host may not know */
    STUB_BY_ADDRESS, /* a struct, for the same reason */
};

/* All strings are interned. */
struct stub_parameter {
    const char *name; /* in the kernel; may be empty */
    const char *type; /* in the stub */
    enum stub_passing passing;
    long long size;
};

struct stub_kernel {
    const char *name;
    const char *full_name; /* with its namespaces */
    struct aicpu_place place;
    GArray *parameters;      /* struct stub_parameter */
    const char *declaration; /* in C++, for a pass that does not see the definition */
    unsigned passes;         /* a bit for each pass that sees it */
};

/* An empty array of struct stub_kernel. */
GArray *stub_kernels_new(void);

/* Adds the kernels that this pass sees. It leaves out templates and static kernels, which have no
 * name outside their file. It also leaves out, with a warning, those that C could not call. The
 * host's pass comes last, and only marks the kernels that a device pass has added. */
void stub_kernels_add(GArray *kernels, const struct aicpu_parse *parse, enum aicpu_pass pass);

/* Appends the C declaration of aclrtlaunch_NAME, with no semicolon. Its parameters are called
 * __blocks, __stream, __0, __1 and so on. */
void stub_append_prototype(GString *text, const struct stub_kernel *kernel);

#endif
