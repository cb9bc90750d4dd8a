/* registry.h: the operators that the process's programs and libraries have registered. */
#ifndef AICPU_OPERATOR_LIBRARY_REGISTRY_H
#define AICPU_OPERATOR_LIBRARY_REGISTRY_H

#include "operator/base.h"

/* How to run the operator of one type. */
struct op_kernel {
    aicpu_op_compute *compute;
    void *creator;
};

/* Of several registrations for one type, this finds the oldest. `compute` is NULL if there is none.
 */
struct op_kernel op_registry_find(const char *type);

/* Finds a kernel for a stream, and keeps its library loaded for good, since queued tasks and graphs
 * may run it at any later time. With a `package` of NULL, it looks at what the program has linked
 * or loaded itself; otherwise at what was registered under that package. */
struct op_kernel op_registry_pin(const char *type, const void *package);

/* Until the next call, what this thread registers belongs to the package; NULL is the program. */
void op_registry_set_package(const void *package);

#endif
