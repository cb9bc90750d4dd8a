#include "driver/mirror/prefix_map.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "driver/base/files.h"
#include "frontend/string_list.h"

/* The OLD=NEW of a flag that maps debug information, or null for any other flag. */
static const char *debug_map_of(const char *flag)
{
    const bool is_map = g_str_has_prefix(flag, "-ffile-prefix-map=") ||
                        g_str_has_prefix(flag, "-fdebug-prefix-map=");
    return is_map ? strchr(flag, '=') + 1 : NULL;
}

/* A compiler applies one map to a path: the last that fits, or the longest. So each of the user's
 * maps is repeated for the mirror, after the two that only strip the mirror's prefix. */
void prefix_map_add_mirror_flags(GPtrArray *command, const struct aicpu_options *options,
                                 const char *root, const char *cwd)
{
    g_ptr_array_add(command, g_strconcat("-ffile-prefix-map=", root, "=", NULL));
    g_ptr_array_add(command, g_strconcat("-ffile-prefix-map=", cwd, "=", NULL));
    for (guint i = 0; i < options->common_flags->len; i++) {
        const char *flag = options->common_flags->pdata[i];
        if (!debug_map_of(flag) && !g_str_has_prefix(flag, "-fmacro-prefix-map="))
            continue;
        const char *map = strchr(flag, '=') + 1;
        g_ptr_array_add(command, g_strdup_printf("%.*s%s%s", (int)(map - flag), flag,
                                                 g_path_is_absolute(map) ? root : cwd, map));
    }
}

/* Appends the mapped prefix of `path`, and returns the rest. As in g++, the last map wins. */
static const char *append_prefix(GString *text, const GPtrArray *maps, const char *path)
{
    for (guint i = maps->len; i-- > 0;) {
        const char *map = maps->pdata[i];
        const char *equals = strrchr(map, '=');
        if (equals && strncmp(path, map, (size_t)(equals - map)) == 0) {
            g_string_append(text, equals + 1);
            return path + (equals - map);
        }
    }
    return path;
}

/* Besides a file's own name, a path stands in a type's name such as "(lambda at a.h:1:2)". */
static void map_string(json_t *string, const GPtrArray *maps, bool is_path)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *rest = json_string_value(string);
    if (is_path)
        rest = append_prefix(text, maps, rest);
    for (const char *at; !is_path && (at = strstr(rest, " at "));) {
        at += strlen(" at ");
        g_string_append_len(text, rest, at - rest);
        rest = append_prefix(text, maps, at);
    }
    g_string_append(text, rest);
    json_string_set(string, text->str);
}

static void map_value(json_t *value, const GPtrArray *maps, const char *key)
{
    /* "text" is a line of the source, which stays as it is. */
    if (json_is_string(value) && !g_str_equal(key, "text"))
        map_string(value, maps, g_str_equal(key, "file"));
    for (size_t i = 0; i < json_array_size(value); i++)
        map_value(json_array_get(value, i), maps, key);
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member))
        map_value(json_object_iter_value(member), maps, json_object_iter_key(member));
}

bool prefix_map_facts(const struct aicpu_options *options, const char *path, GError **error)
{
    g_autoptr(GPtrArray) maps = aicpu_strings_new();
    for (guint i = 0; i < options->common_flags->len; i++)
        if (debug_map_of(options->common_flags->pdata[i]))
            aicpu_strings_add(maps, debug_map_of(options->common_flags->pdata[i]));
    if (!maps->len)
        return true;

    g_autoptr(GString) lines = file_read(path);
    g_autoptr(GString) mapped = g_string_new(NULL);
    for (char *rest = lines->str, *line; (line = strsep(&rest, "\n"));) {
        json_auto_t *fact = json_loads(line, 0, NULL);
        if (!fact)
            continue;
        map_value(fact, maps, "");
        char *text = json_dumps(fact, JSON_COMPACT);
        g_string_append_printf(mapped, "%s\n", text);
        free(text);
    }
    return file_write(path, mapped, error);
}
