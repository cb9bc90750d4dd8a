#include "driver/upgrade/header_copy.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/base/files.h"
#include "driver/mirror/prefix_map.h"
#include "frontend/error.h"
#include "frontend/own_headers.h"

/* The tree of links that looks like CANN (toolchain/make-tree.sh). */
#define VENDOR_TREE "/aicpu/cann"

/* Returns the path of the file's copy, after making its folder. */
static char *prepare_copy(const char *root, const char *path)
{
    char *copy = g_strconcat(root, path, NULL);
    g_autofree char *folder = g_path_get_dirname(copy);
    g_mkdir_with_parents(folder, 0700);
    return copy;
}

bool header_copy_write(const struct build *build, const char *root, GPtrArray *names,
                       GError **error)
{
    g_autoptr(GHashTable) texts = aicpu_own_headers_without(&build->installation, names);
    GHashTableIter headers;
    g_hash_table_iter_init(&headers, texts);
    for (void *path, *contents; g_hash_table_iter_next(&headers, &path, &contents);) {
        g_autofree char *copy = prepare_copy(root, path);
        g_autoptr(GString) text = g_string_new(contents);
        if (!file_write(copy, text, error))
            return false;
    }
    return true;
}

/* Returns the copy of what the path leads to, or null if that is not among aicpu's headers. */
static char *copy_of(const struct build *build, const char *root, const char *path)
{
    g_autofree char *headers = realpath(build->installation.headers, NULL);
    g_autofree char *real = realpath(path, NULL);
    if (!headers || !real || !g_str_has_prefix(real, headers))
        return NULL;
    const char *rest = real + strlen(headers);
    return *rest && *rest != '/' ? NULL
                                 : g_strconcat(root, build->installation.headers, rest, NULL);
}

/* Copies a part of the tree of links, so that its links lead to the copies of the headers. */
static bool copy_links(const struct build *build, const char *root, const char *path,
                       GError **error)
{
    g_autofree char *target = copy_of(build, root, path);
    g_autoptr(GDir) folder = target ? NULL : g_dir_open(path, 0, NULL);
    if (!folder) {
        g_autofree char *link = prepare_copy(root, path);
        return !symlink(target ? target : path, link) || errno == EEXIST ||
               aicpu_refuse(error, "cannot make a temporary copy of %s: %s", path,
                            g_strerror(errno));
    }
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (!copy_links(build, root, entry, error))
            return false;
    }
    return true;
}

static bool redirect(char **path, const struct build *build, const char *root, GError **error)
{
    char *copy = copy_of(build, root, *path);
    g_autofree char *real = realpath(*path, NULL);
    if (!copy && real && strstr(real, VENDOR_TREE)) {
        if (!copy_links(build, root, real, error))
            return false;
        copy = g_strconcat(root, real, NULL);
    }
    if (copy) {
        g_free(*path);
        *path = copy;
    }
    return true;
}

bool header_copy_use(GPtrArray *command, const struct build *build, const char *root,
                     GError **error)
{
    static const char *const flags[] = {
        "-I", "-iquote", "-isystem", "-idirafter", "-include", NULL
    };
    for (guint i = 1; i < command->len; i++)
        if (g_strv_contains(flags, command->pdata[i - 1]) &&
            !redirect((char **)&command->pdata[i], build, root, error))
            return false;
    prefix_map_add_mirror_flags(command, build->options, root, root);
    return true;
}
