#include "binary/manifest.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "binary/search.h"
#include "core/state/error.h"
#include "core/state/json_file.h"

#define EXAMPLE                                                                                    \
    "{\"KERNEL\": {\"opInfo\": {\"kernelSo\": \"libNAME.so\", \"functionName\": \"SYMBOL\"}}}"
#define LIST_SIZE 256

/* NULL unless the kernel's entry has this member, and it is text. */
static const char *member_of(const json_t *entry, const char *key)
{
    return json_string_value(json_object_get(json_object_get(entry, "opInfo"), key));
}

static bool lists_a_kernel(json_t *kernels)
{
    const char *name;
    const json_t *entry;
    json_object_foreach(kernels, name, entry)
        if (member_of(entry, "functionName"))
            return true;
    return false;
}

/* The folder that the path names, and not that of a link's target. */
static char *folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    return realpath(folder, NULL);
}

aclError aicpu_manifest_read(struct aicpu_manifest *manifest, const char *path)
{
    AICPU_TRY(aicpu_json_file_read(path, "pass the JSON file that lists the kernels",
                                   &manifest->kernels));
    if (!lists_a_kernel(manifest->kernels))
        return aicpu_fail(ACL_ERROR_PARSE_FILE, "%s lists no kernel; it must look like " EXAMPLE,
                          path);
    manifest->path = strdup(path);
    manifest->folder = folder_of(path);
    if (!manifest->path || !manifest->folder)
        return aicpu_fail_expected(ACL_ERROR_INVALID_FILE, "cannot find the folder of %s: %s", path,
                                   strerror(errno));
    return ACL_SUCCESS;
}

void aicpu_manifest_free(struct aicpu_manifest *manifest)
{
    json_decref(manifest->kernels);
    free(manifest->path);
    free(manifest->folder);
    *manifest = (struct aicpu_manifest){ 0 };
}

static aclError refuse_kernel(const struct aicpu_manifest *manifest, const char *kernel)
{
    char list[LIST_SIZE] = "";
    size_t length = 0;
    const char *name;
    const json_t *entry;
    json_object_foreach(manifest->kernels, name, entry)
        if (length < sizeof list)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s",
                                       length ? ", " : "", name);
    return aicpu_fail(ACL_ERROR_RT_KERNEL_LOOKUP,
                      "%s has no kernel named %s; pass one of its keys: %s%s", manifest->path,
                      kernel, list, length < sizeof list ? "" : "...");
}

static aclError need_member(const struct aicpu_manifest *manifest, const char *kernel,
                            const char *key, const char **text)
{
    const json_t *entry = json_object_get(manifest->kernels, kernel);
    if (!entry)
        return refuse_kernel(manifest, kernel);
    *text = member_of(entry, key);
    if (!*text || !**text)
        return aicpu_fail(ACL_ERROR_PARSE_FILE,
                          "in %s, the kernel %s has no \"%s\"; it must look like " EXAMPLE,
                          manifest->path, kernel, key);
    return ACL_SUCCESS;
}

aclError aicpu_manifest_find_symbol(const struct aicpu_manifest *manifest, const char *kernel,
                                    const char **symbol)
{
    return need_member(manifest, kernel, "functionName", symbol);
}

static bool is_file_name(const char *name)
{
    return name && *name && !strchr(name, '/') && strlen(name) <= NAME_MAX;
}

aclError aicpu_manifest_find_library(const struct aicpu_manifest *manifest, const char *kernel,
                                     struct aicpu_library_file *file)
{
    const char *name = NULL;
    AICPU_TRY(need_member(manifest, kernel, "kernelSo", &name));
    if (!is_file_name(name))
        return aicpu_fail(ACL_ERROR_PARSE_FILE,
                          "in %s, the \"kernelSo\" of %s is %s; give a file's name, with no folder",
                          manifest->path, kernel, name);
    if (!aicpu_library_search(file, name, manifest->folder))
        return aicpu_fail(ACL_ERROR_RT_FILE_OPEN,
                          "cannot find %s, which %s names for the kernel %s; put the library "
                          "beside the JSON file, or add its folder to AICPU_KERNEL_PATH",
                          name, manifest->path, kernel);
    return ACL_SUCCESS;
}

aclError aicpu_manifest_find_any_library(const struct aicpu_manifest *manifest,
                                         struct aicpu_library_file *file)
{
    json_t *missing = json_object(); /* a set of names, so that each is searched for once */
    bool is_found = false;
    const char *first = NULL;
    const char *kernel;
    const json_t *entry;
    json_object_foreach(manifest->kernels, kernel, entry) {
        const char *name = member_of(entry, "kernelSo");
        first = first || !member_of(entry, "functionName") ? first : kernel;
        if (is_found || !is_file_name(name) || json_object_get(missing, name))
            continue;
        is_found = aicpu_library_search(file, name, manifest->folder);
        json_object_set_new(missing, name, json_true());
    }
    json_decref(missing);
    return is_found ? ACL_SUCCESS : aicpu_manifest_find_library(manifest, first, file);
}

aclError aicpu_manifest_find_namesake(const struct aicpu_manifest *manifest,
                                      struct aicpu_library_file *file)
{
    const char *name = basename(manifest->path);
    const char *dot = strrchr(name, '.');
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%.*s.so", manifest->folder,
                   (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    if (access(path, F_OK) != 0)
        return aicpu_fail(ACL_ERROR_RT_FILE_OPEN,
                          "cannot find %s; in mode 1 the library must lie beside %s, and have the "
                          "same name with .so for .json",
                          path, manifest->path);
    aicpu_file_on_disk(file, path);
    return ACL_SUCCESS;
}
