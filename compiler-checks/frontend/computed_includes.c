#include "frontend/computed_includes.h"

#include <string.h>

#include "frontend/flags.h"
#include "frontend/installation.h"
#include "frontend/passes.h"
#include "frontend/string_list.h"

/* Other flags may write files, or be meant for another compiler. */
static void add_macro_flags(GPtrArray *command, const GPtrArray *flags)
{
    for (guint i = 0; i < flags->len;) {
        const char *const *flag = (const char *const *)&flags->pdata[i];
        const guint count = aicpu_flag_takes_next_word(*flag) ? 2 : 1;
        if (g_regex_match_simple("^-([DUO]|imacros|isysroot|-sysroot|march=)", *flag, G_REGEX_RAW,
                                 0))
            aicpu_strings_add_array(command, flag, count);
        i += count;
    }
}

/* Null if it cannot be run. With -dI, the output keeps each #include. */
static char *preprocess(const struct aicpu_options *options, const struct aicpu_input *input)
{
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    struct aicpu_installation installation = { 0 };
    char *output = NULL;
    if (aicpu_installation_find(&installation, NULL) && aicpu_add_system_compiler(command, NULL)) {
        aicpu_add_language_flags(command, &installation, options, input);
        const struct aicpu_views views = { .has_aicore_code =
                                               input->language == AICPU_LANGUAGE_HOST };
        aicpu_add_pass_flags(command, options, &views, AICPU_PASS_VECTOR);
        add_macro_flags(command, options->common_flags);
        add_macro_flags(command, options->compile_flags);
        aicpu_add_search_flags(command, options);
        aicpu_add_fallback_folders(command, &installation);
        aicpu_strings_add(command, "-E", "-dI", input->word);
        g_ptr_array_add(command, NULL);
        g_spawn_sync(NULL, (char **)command->pdata, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                     NULL, NULL);
    }
    aicpu_installation_clear(&installation);
    return output;
}

/* `# 1 "file" 1` enters a file, and `# 7 "file" 2` returns to one. */
static void read_line_marker(GPtrArray *open_files, const char *line)
{
    const char *start = strchr(line, '"');
    const char *end = strrchr(line, '"');
    if (start == end)
        return;
    g_autofree char *escaped = g_strndup(start + 1, (size_t)(end - start - 1));
    if (g_str_has_prefix(end, "\" 1"))
        g_ptr_array_add(open_files, g_strcompress(escaped));
    else if (g_str_has_prefix(end, "\" 2") && open_files->len > 1)
        g_ptr_array_remove_index(open_files, open_files->len - 1);
}

static void read_include(GArray *inclusions, const char *includer, const char *line)
{
    const char *start = strpbrk(line, "\"<");
    const char *end = start ? strchr(start + 1, *start == '<' ? '>' : '"') : NULL;
    if (!end)
        return;
    const struct aicpu_inclusion inclusion = { g_strdup(includer),
                                               g_strndup(start, (size_t)(end + 1 - start)),
                                               g_str_has_prefix(line, "#include_next") };
    g_array_append_val(inclusions, inclusion);
}

static void clear_inclusion(void *pointer)
{
    struct aicpu_inclusion *inclusion = pointer;
    g_free(inclusion->includer);
    g_free(inclusion->operand);
}

GArray *aicpu_list_inclusions(const struct aicpu_options *options, const struct aicpu_input *input)
{
    GArray *inclusions = g_array_new(false, false, sizeof(struct aicpu_inclusion));
    g_array_set_clear_func(inclusions, clear_inclusion);
    g_autoptr(GPtrArray) open_files = aicpu_strings_new();
    aicpu_strings_add(open_files, input->word);

    g_autofree char *output = preprocess(options, input);
    for (char *rest = output, *line; (line = strsep(&rest, "\n"));) {
        if (g_str_has_prefix(line, "# "))
            read_line_marker(open_files, line);
        else if (g_str_has_prefix(line, "#include"))
            read_include(inclusions, open_files->pdata[open_files->len - 1], line);
    }
    return inclusions;
}
