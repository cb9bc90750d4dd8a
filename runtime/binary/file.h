/* file.h: the file of a kernel library, which lies on a disk or only in memory. */
#ifndef AICPU_BINARY_FILE_H
#define AICPU_BINARY_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

#define AICPU_FILE_NAME_SIZE 512

struct aicpu_library_file {
    char path[PATH_MAX];             /* that opens it */
    char name[AICPU_FILE_NAME_SIZE]; /* for messages */
    bool is_core_binary;             /* it was asked for as an AI Core binary */
};

void aicpu_file_on_disk(struct aicpu_library_file *file, const char *path);

/* Whether both describe one file, with no change in between. */
bool aicpu_file_is_same(const struct stat *a, const struct stat *b);

/* Whether two open files have the same bytes. False also if one cannot be read. */
bool aicpu_files_are_equal(int a, int b);

/* Makes an empty file in memory, and returns its descriptor, or -1 with errno set. */
int aicpu_file_create_in_memory(struct aicpu_library_file *file, const char *name);

/* Finds a library in a .tar.gz archive, and returns whether it is there. The library is unpacked
 * into memory, and stays there. The answer is remembered for as long as the archive is unchanged.
 */
bool aicpu_file_from_archive(struct aicpu_library_file *file, const char *archive,
                             const char *library);

#endif
