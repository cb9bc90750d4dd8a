#include "acl/init_file.h"

#include <stdlib.h>
#include <string.h>

#include "acl/entry.h"
#include "core/state/error.h"
#include "core/state/json_file.h"

#define MAX_NESTING 10

static bool nests_within(json_t *value, unsigned levels)
{
    if (!json_is_object(value) && !json_is_array(value))
        return true;
    if (levels == 0)
        return false;
    const char *key;
    size_t index;
    json_t *member;
    json_object_foreach(value, key, member)
        if (!nests_within(member, levels - 1))
            return false;
    json_array_foreach(value, index, member)
        if (!nests_within(member, levels - 1))
            return false;
    return true;
}

static aclError read_default_device(const char *path, const json_t *section, int *device)
{
    const char *text = json_string_value(json_object_get(section, "default_device"));
    char *end = NULL;
    const long number = text ? strtol(text, &end, 10) : 0;
    if (!text || end == text || *end)
        return aicpu_fail(ACL_ERROR_PARSE_FILE,
                          "%s: \"defaultDevice\" must look like {\"default_device\": \"0\"}", path);
    AICPU_TRY(aicpu_need_device(number));
    *device = (int)number;
    return ACL_SUCCESS;
}

static aclError read_message_mode(const char *path, const json_t *value, bool *shared)
{
    const char *text = json_string_value(value);
    if (!text || (strcmp(text, "0") != 0 && strcmp(text, "1") != 0))
        return aicpu_fail(ACL_ERROR_PARSE_FILE, "%s: \"err_msg_mode\" must be \"0\" or \"1\"",
                          path);
    *shared = text[0] == '1';
    return ACL_SUCCESS;
}

static aclError read_options(const char *path, json_t *root, struct aicpu_init_options *options)
{
    if (!json_is_object(root) || !nests_within(root, MAX_NESTING))
        return aicpu_fail(ACL_ERROR_PARSE_FILE,
                          "%s must hold one JSON object, nested at most %d deep", path,
                          MAX_NESTING);
    const json_t *device = json_object_get(root, "defaultDevice");
    if (device)
        AICPU_TRY(read_default_device(path, device, &options->default_device));
    const json_t *mode = json_object_get(root, "err_msg_mode");
    return mode ? read_message_mode(path, mode, &options->shares_messages) : ACL_SUCCESS;
}

aclError aicpu_init_file_read(const char *path, struct aicpu_init_options *options)
{
    json_t *root;
    AICPU_TRY(aicpu_json_file_read(path, "pass a JSON file, or NULL", &root));
    const aclError error = read_options(path, root, options);
    json_decref(root);
    return error;
}
