/* headers.h: writes the header aclrtlaunch_NAME.h of each kernel in a library.
 *
 * That takes two steps, so that a build parses only the files that have changed. Each file gives a
 * list, with the text of its kernels' headers. Then all the lists of a library give its folder of
 * headers.
 */
#ifndef AICPU_STUBS_HEADERS_H
#define AICPU_STUBS_HEADERS_H

#include "stubs/kernels.h"

bool stub_write_list(const char *path, const GArray *kernels, GError **error);

/* Leaves alone a header that has not changed, and removes that of a kernel which has gone. */
bool stub_write_headers(const char *folder, const char *const *lists, GError **error);

#endif
