#include "binary/operator_package.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "binary/binary.h"
#include "binary/manifest.h"
#include "core/state/error.h"
#include "core/state/json_file.h"

#define JSON_NAME "cust_aicpu_kernel.json"
#define PRIORITY_KEY "load_priority"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BLANKS " \t\r\n"

struct search {
    const char *type;
    void (*announce)(const char *path);
    bool is_found;
};

typedef aclError search_step(struct search *search, const char *path);

static aclError load_library(const struct search *search, const char *json_path)
{
    struct aicpu_manifest manifest = { 0 };
    struct aicpu_library_file file;
    aclError error = aicpu_manifest_read(&manifest, json_path);
    if (!error)
        error = aicpu_manifest_find_library(&manifest, search->type, &file);
    if (!error) {
        search->announce(file.path);
        error = aicpu_binary_install_library(&file, manifest.folder);
    }
    aicpu_manifest_free(&manifest);
    return error;
}

/* A file that cannot be read ends the search: it might have listed the type. */
static aclError look_in_json(struct search *search, const char *path)
{
    if (access(path, F_OK) != 0)
        return ACL_SUCCESS;
    json_t *root;
    AICPU_TRY(aicpu_json_file_read(path, "install the operator package again", &root));
    search->is_found = json_object_get(root, search->type) != NULL;
    json_decref(root);
    return search->is_found ? load_library(search, path) : ACL_SUCCESS;
}

/* Takes the step for each name in the list, with `folder` in front, until the type is found. */
static aclError look_in_each(struct search *search, const char *folder, const char *list,
                             const char *separators, search_step *step)
{
    while (list && *list && !search->is_found) {
        const size_t length = strcspn(list, separators);
        char path[PATH_MAX];
        if (length && snprintf(path, sizeof path, "%s%s%.*s", folder, *folder ? "/" : "",
                               (int)length, list) < PATH_MAX)
            AICPU_TRY(step(search, path));
        list += length + (list[length] != '\0');
    }
    return ACL_SUCCESS;
}

static aclError look_in_folder(struct search *search, const char *folder)
{
    return look_in_each(search, folder, JSON_NAME, "", look_in_json);
}

static aclError look_in_package(struct search *search, const char *folder)
{
    return look_in_each(search, folder, "op_impl/cpu/config", "", look_in_folder);
}

/* The list after "load_priority=", or NULL if this is another line. */
static const char *priority_list(const char *line)
{
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    line += strspn(line, BLANKS);
    if (strncmp(line, PRIORITY_KEY, strlen(PRIORITY_KEY)) != 0)
        return NULL;
    line += strlen(PRIORITY_KEY);
    line += strspn(line, BLANKS);
    return *line == '=' ? line + 1 : NULL;
}

/* The packages that are installed in the toolkit, in the order that config.ini gives. */
static aclError look_in_vendors(struct search *search, const char *folder)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/config.ini", folder) >= PATH_MAX || access(path, F_OK) != 0)
        return ACL_SUCCESS;
    FILE *file = fopen(path, "re");
    if (!file)
        return aicpu_fail(ACL_ERROR_INVALID_FILE, "cannot read %s: %s", path, strerror(errno));
    char *line = NULL;
    size_t capacity = 0;
    aclError error = ACL_SUCCESS;
    while (!error && getline(&line, &capacity, file) > 0)
        error = look_in_each(search, folder, priority_list(line), "," BLANKS, look_in_package);
    free(line);
    fclose(file);
    return error;
}

aclError aicpu_operator_package_load(const char *type, void (*announce)(const char *path))
{
    struct search search = { type, announce, false };
    AICPU_TRY(look_in_each(&search, "", getenv("AICPU_KERNEL_PATH"), ":", look_in_folder));
    AICPU_TRY(look_in_each(&search, "", getenv("ASCEND_CUSTOM_OPP_PATH"), ":", look_in_package));
    const char *opp = getenv("ASCEND_OPP_PATH");
    const char *home = getenv("ASCEND_HOME_PATH");
    if (opp && *opp)
        return look_in_each(&search, opp, "vendors", "", look_in_vendors);
    return home && *home ? look_in_each(&search, home, "opp/vendors", "", look_in_vendors)
                         : ACL_SUCCESS;
}
