/* search.h: finds a kernel library by its file name.
 *
 * On the device, such a library is installed before the program starts. Here it is looked for in
 * the places from which the device would have got it. docs/binaries.md lists them.
 */
#ifndef AICPU_BINARY_SEARCH_H
#define AICPU_BINARY_SEARCH_H

#include "binary/file.h"

/* `folder` is that of the JSON file, or NULL if there is none. Records no error. */
bool aicpu_library_search(struct aicpu_library_file *file, const char *name, const char *folder);

#endif
