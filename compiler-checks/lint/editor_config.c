#include "lint/editor_config.h"

#include "editor/clangd_config.h"
#include "editor/user_files.h"
#include "frontend/string_list.h"
#include "lint/inputs.h"

/* Returns the database that clangd would find by itself, or null. */
static const char *find_usual_database(void)
{
    static const char *const places[] = { "compile_commands.json", "build/compile_commands.json" };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (g_file_test(places[i], G_FILE_TEST_IS_REGULAR))
            return places[i];
    return NULL;
}

/* Our database hides compile_flags.txt from clangd, so it must hold those flags too. Their language
 * and their standard are meant for the project's ordinary files. */
static GPtrArray *read_compile_flags(void)
{
    GPtrArray *flags = aicpu_strings_new();
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents("compile_flags.txt", &text, &size, NULL))
        return flags;
    g_auto(GStrv) lines = g_strsplit(text + aicpu_byte_order_mark(text, size), "\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !g_str_has_prefix(*line, "-std="))
            aicpu_strings_add(flags, *line);
    aicpu_strings_add(flags, "-x", "none");
    return flags;
}

static GArray *find_targets(const struct lint_options *options, struct editor_project *project,
                            GError **error)
{
    const char *const *paths = (const char *const *)options->paths;
    g_autoptr(GPtrArray) defaults = read_compile_flags();
    project->database = options->database ? options->database : find_usual_database();
    g_autoptr(GError) failure = NULL;
    GArray *targets =
        targets_find_for_editor(paths, project->database, defaults, options->flags, &failure);
    if (targets || options->database || !project->database) {
        if (!targets)
            g_propagate_error(error, g_steal_pointer(&failure));
        return targets;
    }
    /* The user has not asked for this database, so its faults do not end the run. */
    editor_project_advise(project, "Mend %s, and run this command again: %s", project->database,
                          failure->message);
    project->database = NULL;
    return targets_find_for_editor(paths, NULL, defaults, options->flags, error);
}

static bool write_files(struct editor_project *project, bool *is_in_effect, GError **error)
{
    if (!editor_project_write_database(project, error))
        return false;
    g_autofree char *settings = clangd_config_text(project);
    if (!user_files_update_clangd(project, settings, is_in_effect, error))
        return false;
    user_files_update_vscode(project);
    if (project->database && !find_usual_database())
        editor_project_advise(project,
                              "If you have ordinary C++ files, make a link here to the "
                              "compile_commands.json of %s. clangd does not look there.",
                              project->database);
    editor_project_advise(project, "Start clangd in your editor, or restart it. aicpu's manual "
                                   "shows how, in docs/editors.md.");
    editor_project_advise(project, "Run this command again after you add a header, change the "
                                   "build's options, or move the project or aicpu.");
    printf("\nWhat is left for you to do:\n%s", project->advice->str);
    return true;
}

bool editor_config_write(const struct lint_options *options, bool *is_in_effect, GError **error)
{
    struct editor_project project;
    const bool is_open = editor_project_open(&project, error);
    g_autoptr(GArray) targets = is_open ? find_targets(options, &project, error) : NULL;
    for (guint i = 0; targets && i < targets->len; i++) {
        const struct target *target = &g_array_index(targets, struct target, i);
        editor_project_add(&project, target->options, &target->input, target->is_from_database);
    }
    const bool has_succeeded = targets && editor_project_describe_files(&project, error) &&
                               write_files(&project, is_in_effect, error);
    editor_project_close(&project);
    return has_succeeded;
}
