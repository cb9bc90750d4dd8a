/* files.h: reading, writing and removing whole files. */
#ifndef AICPU_DRIVER_BASE_FILES_H
#define AICPU_DRIVER_BASE_FILES_H

#include <glib.h>
#include <stdbool.h>

/* A file that does not exist reads as empty. */
GString *file_read(const char *path);

/* Writes through the path, so that it may be a device or a link. "-" is the standard output. */
bool file_write(const char *path, const GString *contents, GError **error);

/* Whether the path is a regular file, or can become one. */
bool file_is_ordinary(const char *path);

bool file_is_same(const char *a, const char *b);

/* Leaves anything but a regular file alone. */
void file_remove_output(const char *path);

void file_remove_tree(const char *path);

/* `path` with `suffix` in place of its own. */
char *file_with_suffix(const char *path, const char *suffix);

#endif
