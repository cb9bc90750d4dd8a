#include "binary/search.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct search {
    const char *name;
    struct aicpu_library_file *file;
};

/* Each step of the search looks at one path, and returns whether it has found the library. */
typedef bool search_step(const struct search *search, const char *path);

static bool look_below(const struct search *search, const char *folder, const char *name,
                       search_step *step)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX && step(search, path);
}

/* Takes the step for each entry of the folder that matches the pattern, in the order of names. */
static bool look_in_each(const struct search *search, const char *folder, const char *pattern,
                         search_step *step)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    bool is_found = false;
    for (int i = 0; i < count; i++) {
        if (!is_found && fnmatch(pattern, entries[i]->d_name, FNM_PERIOD) == 0)
            is_found = look_below(search, folder, entries[i]->d_name, step);
        free(entries[i]);
    }
    free(entries);
    return is_found;
}

static bool take_file(const struct search *search, const char *path)
{
    char whole[PATH_MAX];
    if (access(path, F_OK) != 0 || !realpath(path, whole))
        return false;
    aicpu_file_on_disk(search->file, whole);
    return true;
}

static bool is_own(const struct search *search, const char *path)
{
    (void)search;
    struct stat status;
    return lstat(path, &status) == 0 && status.st_uid == geteuid();
}

/* Programs write their JSON file to /tmp, or to a folder in it. Another user must not be able to
 * plant code there, so an entry of such a shared folder counts only if it is our own. */
static bool look_below_shared(const struct search *search, const char *folder, const char *name,
                              search_step *step)
{
    struct stat status;
    return stat(folder, &status) == 0 &&
           (!(status.st_mode & S_ISVTX) || look_below(search, folder, name, is_own)) &&
           look_below(search, folder, name, step);
}

static bool look_in_archive(const struct search *search, const char *path)
{
    char whole[PATH_MAX];
    return realpath(path, whole) && aicpu_file_from_archive(search->file, whole, search->name);
}

static bool look_in_folder(const struct search *search, const char *folder)
{
    return look_below_shared(search, folder, search->name, take_file);
}

/* The folder from which a package is sent to the device. */
static bool look_in_package(const struct search *search, const char *folder)
{
    return look_in_folder(search, folder) ||
           look_below(search, folder, "aicpu_kernels_device", look_in_folder) ||
           look_in_each(search, folder, "*.tar.gz", look_in_archive);
}

static bool look_in_vendor(const struct search *search, const char *folder)
{
    return look_below(search, folder, "aicpu/kernel", look_in_package) ||
           look_below(search, folder, "op_impl/cpu/aicpu_kernel/impl", look_in_folder);
}

static bool look_in_vendors(const struct search *search, const char *folder)
{
    return look_in_each(search, folder, "*", look_in_vendor);
}

/* The variable holds folders, with colons between them. */
static bool look_in_listed(const struct search *search, const char *variable, search_step *step)
{
    for (const char *list = getenv(variable); list && *list;) {
        const size_t length = strcspn(list, ":");
        char folder[PATH_MAX];
        (void)snprintf(folder, sizeof folder, "%.*s", (int)length, list);
        if (length && step(search, folder))
            return true;
        list += length + (list[length] == ':');
    }
    return false;
}

static bool look_in_impl(const struct search *search, const char *folder)
{
    return look_below(search, folder, "impl", look_in_folder);
}

static bool look_in_parent(const struct search *search, const char *folder)
{
    return look_below_shared(search, folder, "kernel", look_in_package) ||
           look_below_shared(search, folder, "aicpu_kernel", look_in_impl);
}

static bool look_near_json(const struct search *search, const char *folder)
{
    return look_in_folder(search, folder) || look_below(search, folder, "..", look_in_parent);
}

static bool look_in_toolkit(const struct search *search, const char *folder)
{
    return look_below(search, folder, "opp/vendors", look_in_vendors);
}

bool aicpu_library_search(struct aicpu_library_file *file, const char *name, const char *folder)
{
    const struct search search = { name, file };
    return look_in_listed(&search, "AICPU_KERNEL_PATH", look_in_package) ||
           (folder && look_near_json(&search, folder)) ||
           look_in_listed(&search, "ASCEND_CUSTOM_OPP_PATH", look_in_vendor) ||
           look_in_listed(&search, "ASCEND_HOME_PATH", look_in_toolkit);
}
