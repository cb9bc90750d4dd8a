#include "stubs/headers.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <jansson.h>

#include "frontend/error.h"

#define HEADER_PREFIX "aclrtlaunch_"

/* Ninja notices that a file has changed during a build only if it knew the file's name beforehand,
 * and the names of the kernels are not known then. So every header includes this one, which
 * changes whenever any of them does. */
#define DIGEST_HEADER "aicpu_kernels.h"

/* For a kernel that takes a struct or an enum, C++ gets an overload that takes them by value. */
static void append_overload(GString *text, const struct stub_kernel *kernel)
{
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    bool is_needed = false;
    for (guint i = 0; i < kernel->parameters->len; i++) {
        const struct stub_parameter *parameter =
            &g_array_index(kernel->parameters, struct stub_parameter, i);
        if (parameter->passing == STUB_BY_ADDRESS)
            g_string_append_printf(parameters, ",\n    aicpu_struct_argument<%lld> __%u",
                                   parameter->size, i);
        else if (parameter->passing == STUB_AS_INTEGER)
            g_string_append_printf(parameters, ",\n    aicpu_enum_argument<%s> __%u",
                                   parameter->type, i);
        else
            g_string_append_printf(parameters, ",\n    %s __%u", parameter->type, i);
        g_string_append_printf(arguments, ", __%u%s", i,
                               parameter->passing == STUB_AS_IT_IS ? "" : ".value");
        is_needed |= parameter->passing != STUB_AS_IT_IS;
    }
    if (is_needed)
        g_string_append_printf(
            text,
            "\n#ifdef __cplusplus\n"
            "extern \"C++\" inline uint32_t aclrtlaunch_%s(uint32_t __blocks, void *__stream%s)\n"
            "{\n    return aclrtlaunch_%s(__blocks, __stream%s);\n}\n"
            "#endif\n",
            kernel->name, parameters->str, kernel->name, arguments->str);
}

static GString *make_header(const struct stub_kernel *kernel)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text,
                           "/* Launches the kernel %s. Written by aicpu-stubs. Do not edit. */\n"
                           "#ifndef AICPU_ACLRTLAUNCH_%s_H\n"
                           "#define AICPU_ACLRTLAUNCH_%s_H\n\n"
                           "#include \"" DIGEST_HEADER "\"\n\n"
                           "AICPU_STUB_LINKAGE ",
                           kernel->full_name, kernel->name, kernel->name);
    stub_append_prototype(text, kernel);
    g_string_append(text, ";\n");
    append_overload(text, kernel);
    return g_string_append(text, "\n#endif\n");
}

bool stub_write_list(const char *path, const GArray *kernels, GError **error)
{
    json_auto_t *list = json_object();
    for (guint i = 0; i < kernels->len; i++) {
        const struct stub_kernel *kernel = &g_array_index(kernels, struct stub_kernel, i);
        g_autoptr(GString) header = make_header(kernel);
        g_autofree char *file = g_filename_display_name(kernel->place.path);
        json_object_set_new(list, kernel->name,
                            json_pack("{s:s, s:s}", "file", file, "header", header->str));
    }
    return json_dump_file(list, path, JSON_INDENT(2)) == 0 ||
           aicpu_refuse(error, "cannot write %s: %s", path, g_strerror(errno));
}

/* Adds the list's kernels to `all`, under the names of their headers. */
static bool read_list(json_t *all, const char *path, GError **error)
{
    json_error_t fault;
    json_auto_t *list = json_load_file(path, 0, &fault);
    if (!json_is_object(list))
        return aicpu_refuse(error, "%s is no list of kernels: %s", path,
                            list ? "it is an array" : fault.text);
    const char *name;
    json_t *kernel;
    json_object_foreach(list, name, kernel) {
        const char *file;
        if (strchr(name, '/') ||
            json_unpack(kernel, "{s:s, s:s}", "file", &file, "header", &(const char *){ NULL }))
            return aicpu_refuse(error, "%s is no list of kernels: the entry %s is damaged", path,
                                name);
        g_autofree char *header = g_strconcat(HEADER_PREFIX, name, ".h", NULL);
        const json_t *other = json_object_get(all, header);
        if (other)
            return aicpu_refuse(error, "%s and %s both define a kernel named %s; rename one",
                                json_string_value(json_object_get(other, "file")), file, name);
        json_object_set(all, header, kernel);
    }
    return true;
}

static bool update(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *old = NULL;
    return (g_file_get_contents(path, &old, NULL, NULL) && g_str_equal(old, text)) ||
           g_file_set_contents(path, text, -1, error);
}

static bool remove_stale(const char *folder, const json_t *all, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_pattern_match_simple(HEADER_PREFIX "*.h", name) && !json_object_get(all, name) &&
            g_unlink(path))
            return aicpu_refuse(error, "cannot remove %s: %s", path, g_strerror(errno));
    }
    return entries != NULL;
}

bool stub_write_headers(const char *folder, const char *const *lists, GError **error)
{
    json_auto_t *all = json_object();
    for (; *lists; lists++)
        if (!read_list(all, *lists, error))
            return false;
    if (!remove_stale(folder, all, error))
        return false;

    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    const char *name;
    json_t *kernel;
    json_object_foreach(all, name, kernel) {
        const char *text = json_string_value(json_object_get(kernel, "header"));
        g_checksum_update(digest, (const guchar *)text, -1);
        if (!update(folder, name, text, error))
            return false;
    }
    g_autofree char *text =
        g_strdup_printf("/* Written by aicpu-stubs. The digest of the headers in this folder is\n"
                        " * %s. */\n#include <aicpu/stub.h>\n",
                        g_checksum_get_string(digest));
    return update(folder, DIGEST_HEADER, text, error);
}
