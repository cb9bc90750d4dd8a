/* operator_package.h: loads the library of an operator class, for an aclnn call.
 *
 * An operator package is a folder in which a JSON file, as in manifest.h, names the library of each
 * operator type. docs/operators.md lists where packages are looked for.
 */
#ifndef AICPU_BINARY_OPERATOR_PACKAGE_H
#define AICPU_BINARY_OPERATOR_PACKAGE_H

#include <acl/acl_base.h>

/* Loads, for good, the library of the first package that lists the type. Just before that, it
 * passes the library's path to `announce`. If no package lists the type, it succeeds with no such
 * call. */
aclError aicpu_operator_package_load(const char *type, void (*announce)(const char *path));

#endif
