#include "lint/options.h"

#include <string.h>

#include "findings/finding.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

#define MAX_SIZE (G_GINT64_CONSTANT(1) << 40)

static bool find_rule(const char *id, const struct aicpu_rule **rule, GError **error)
{
    *rule = aicpu_rule_find(id);
    return *rule || aicpu_refuse(error, "there is no rule '%s'; see --list-rules", id);
}

static gboolean take_explain(G_GNUC_UNUSED const char *option, const char *id, void *options,
                             GError **error)
{
    return find_rule(id, &((struct lint_options *)options)->explained, error);
}

static gboolean take_disable(G_GNUC_UNUSED const char *option, const char *list, void *options,
                             GError **error)
{
    g_auto(GStrv) ids = g_strsplit(list, ",", -1);
    for (char **id = ids; *id; id++) {
        const struct aicpu_rule *rule;
        if (!find_rule(*id, &rule, error))
            return false;
        ((struct lint_options *)options)->is_disabled[rule - aicpu_rules] = true;
    }
    return true;
}

static int choose(const char *option, const char *value, const char *const words[3], GError **error)
{
    for (int i = 0; i < 3; i++)
        if (g_str_equal(value, words[i]))
            return i;
    (void)aicpu_refuse(error, "%s takes %s, %s or %s, not '%s'", option, words[0], words[1],
                       words[2], value);
    return -1;
}

static gboolean take_format(const char *option, const char *value, void *options, GError **error)
{
    const int choice = choose(option, value, (const char *[]){ "text", "json", "sarif" }, error);
    ((struct lint_options *)options)->format = (enum format)choice;
    return choice >= 0;
}

static gboolean take_colour(const char *option, const char *value, void *options, GError **error)
{
    const int choice = choose(option, value, (const char *[]){ "never", "always", "auto" }, error);
    ((struct lint_options *)options)->in_colour =
        choice == 2 ? aicpu_stream_takes_colour(stdout) : choice;
    return choice >= 0;
}

static gboolean take_bytes(const char *option, const char *value, void *data, GError **error)
{
    struct lint_options *options = data;
    options->reuse_option = g_intern_string(option);
    int64_t *bytes = g_str_equal(option, "--cache-line") ? &options->model.line_size
                                                         : &options->model.cache_size;
    return g_ascii_string_to_signed(value, 10, 1, MAX_SIZE, bytes, NULL) ||
           aicpu_refuse(error, "%s takes a positive number of bytes, not '%s'", option, value);
}

static gboolean take_size(const char *option, const char *value, void *data, GError **error)
{
    struct lint_options *options = data;
    options->reuse_option = g_intern_string(option);
    const char *equals = strrchr(value, '=');
    gint64 size;
    if (!equals || equals == value ||
        !g_ascii_string_to_signed(equals + 1, 10, 0, MAX_SIZE, &size, NULL))
        return aicpu_refuse(error, "%s takes NAME=NUMBER, not '%s'", option, value);
    g_hash_table_insert(options->model.sizes,
                        (void *)aicpu_intern(g_strndup(value, (gsize)(equals - value))),
                        g_memdup2(&size, sizeof size));
    return true;
}

static bool validate_reuse(const struct lint_options *options, GError **error)
{
    const char *option = options->is_verbose ? "--verbose" : options->reuse_option;
    if (!options->analyses_reuse)
        return !option || aicpu_refuse(error, "%s goes with --reuse", option);
    if (options->fixes || options->format == FORMAT_SARIF)
        return aicpu_refuse(error, "--reuse does not go with %s",
                            options->fixes ? "--fix" : "--format=sarif");
    return options->model.line_size <= options->model.cache_size ||
           aicpu_refuse(error, "--cache-size is less than --cache-line");
}

static bool validate_editor(const struct lint_options *options, GError **error)
{
    const char *other = options->fixes                   ? "--fix"
                        : options->analyses_reuse        ? "--reuse"
                        : options->format != FORMAT_TEXT ? "--format"
                                                         : NULL;
    return !options->configures_editor || !other ||
           aicpu_refuse(error, "--editor-config does not go with %s", other);
}

static GOptionContext *describe_options(struct lint_options *options)
{
    const GOptionEntry entries[] = {
        { "compile-commands", 'p', 0, G_OPTION_ARG_FILENAME, &options->database,
          "Take files and flags from a compile_commands.json, or its folder", "PATH" },
        { "format", 0, 0, G_OPTION_ARG_CALLBACK, take_format, "text, json or sarif", "FORMAT" },
        { "color", 0, 0, G_OPTION_ARG_CALLBACK, take_colour, "auto, always or never", "WHEN" },
        { "fix", 0, 0, G_OPTION_ARG_NONE, &options->fixes, "Apply the safe fixes to the files",
          NULL },
        { "disable", 0, 0, G_OPTION_ARG_CALLBACK, take_disable, "Turn rules off", "ID[,ID]" },
        { "werror", 0, 0, G_OPTION_ARG_NONE, &options->warnings_are_errors, "Make warnings errors",
          NULL },
        { "list-rules", 0, 0, G_OPTION_ARG_NONE, &options->lists_rules, "List the rules", NULL },
        { "explain", 0, 0, G_OPTION_ARG_CALLBACK, take_explain, "Give the reason for a rule",
          "ID" },
        { "editor-config", 0, 0, G_OPTION_ARG_NONE, &options->configures_editor,
          "Set up clangd for the project in this folder instead", NULL },
        { "reuse", 0, 0, G_OPTION_ARG_NONE, &options->analyses_reuse,
          "Analyse the loops' data reuse instead", NULL },
        { "cache-line", 0, 0, G_OPTION_ARG_CALLBACK, take_bytes, "For --reuse; 64 by default",
          "BYTES" },
        { "cache-size", 0, 0, G_OPTION_ARG_CALLBACK, take_bytes, "For --reuse; 32768 by default",
          "BYTES" },
        { "size", 0, 0, G_OPTION_ARG_CALLBACK, take_size, "For --reuse, estimate with this value",
          "NAME=NUMBER" },
        { "verbose", 0, 0, G_OPTION_ARG_NONE, &options->is_verbose,
          "For --reuse, show the matrices", NULL },
        { "version", 0, 0, G_OPTION_ARG_NONE, &options->shows_version, "Show the version", NULL },
        { "facts-for-driver", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options->facts_file,
          NULL, NULL },
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->paths, NULL,
          "FILE|FOLDER... [-- COMPILER FLAGS]" },
        { 0 },
    };
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, options, NULL);
    g_option_group_add_entries(group, entries);
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context,
                                 "Checks the qualifier and launch rules of AI CPU programs.");
    g_option_context_set_description(
        context,
        "Exit status: 0 if clean or with warnings only, 1 with errors, 2 if it could not check.");
    return context;
}

bool lint_options_parse(struct lint_options *options, char **argv, GError **error)
{
    *options =
        (struct lint_options){ .flags = aicpu_strings_new(),
                               .in_colour = aicpu_stream_takes_colour(stdout),
                               .model = { 64, 32768,
                                          g_hash_table_new_full(NULL, NULL, NULL, g_free) } };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *argv && !g_str_equal(*argv, "--"); argv++)
        g_strv_builder_add(builder, *argv);
    while (*argv && *++argv)
        aicpu_strings_add(options->flags, *argv);

    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GOptionContext) context = describe_options(options);
    if (!g_option_context_parse_strv(context, &words, error)) {
        if ((*error)->domain == G_OPTION_ERROR && (*error)->code == G_OPTION_ERROR_UNKNOWN_OPTION)
            g_prefix_error(error, "compiler flags go after '--': ");
        return false;
    }
    if (!options->paths)
        options->paths = g_new0(char *, 1);
    return validate_editor(options, error) && validate_reuse(options, error);
}

void lint_options_clear(struct lint_options *options)
{
    g_strfreev(options->paths);
    g_free(options->database);
    g_free(options->facts_file);
    g_ptr_array_unref(options->flags);
    g_hash_table_unref(options->model.sizes);
}
