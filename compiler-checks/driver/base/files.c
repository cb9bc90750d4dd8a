#include "driver/base/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "frontend/error.h"

#define OPEN_FOLDERS 16

GString *file_read(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size = 0;
    g_file_get_contents(path, &contents, &size, NULL);
    return g_string_new_len(contents, (gssize)size);
}

bool file_write(const char *path, const GString *contents, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdout : fopen(path, "wbe");
    bool is_written = file && fwrite(contents->str, 1, contents->len, file) == contents->len;
    if (file && (file == stdout ? fflush(file) : fclose(file)))
        is_written = false;
    return is_written || aicpu_refuse(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool file_is_ordinary(const char *path)
{
    struct stat status;
    return !g_str_equal(path, "-") && (stat(path, &status) || S_ISREG(status.st_mode));
}

bool file_is_same(const char *a, const char *b)
{
    struct stat left;
    struct stat right;
    return !stat(a, &left) && !stat(b, &right) && S_ISREG(left.st_mode) &&
           left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

void file_remove_output(const char *path)
{
    struct stat status;
    if (!g_str_equal(path, "-") && !lstat(path, &status) && S_ISREG(status.st_mode))
        unlink(path);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    remove(path);
    return 0;
}

void file_remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

char *file_with_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)stem, path, suffix);
}
