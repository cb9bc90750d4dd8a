#include "editor/project.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "ast/parse.h"
#include "editor/context.h"
#include "editor/overlay.h"
#include "findings/json.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

#define DATABASE EDITOR_FOLDER "/compile_commands.json"

static void clear_view(void *view)
{
    view_clear(view);
}

static void clear_file(void *file)
{
    g_free(((struct editor_file *)file)->path);
}

bool editor_project_open(struct editor_project *project, GError **error)
{
    *project =
        (struct editor_project){ .views = g_array_new(false, false, sizeof(struct view)),
                                 .files = g_array_new(false, false, sizeof(struct editor_file)),
                                 .advice = g_string_new(NULL) };
    g_array_set_clear_func(project->views, clear_view);
    g_array_set_clear_func(project->files, clear_file);
    if (!aicpu_installation_find(&project->installation, error))
        return false;
    g_autofree char *root = g_get_current_dir();
    const char *folders[] = { root, project->installation.headers };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (!g_utf8_validate(folders[i], -1, NULL))
            return aicpu_refuse(error, "clangd cannot use %s, whose name is not UTF-8", folders[i]);
    return true;
}

void editor_project_close(struct editor_project *project)
{
    g_array_unref(project->files);
    g_array_unref(project->views);
    g_string_free(project->advice, true);
    aicpu_installation_clear(&project->installation);
}

void editor_project_add(struct editor_project *project, const struct aicpu_options *options,
                        const struct aicpu_input *input, bool is_from_build)
{
    const struct view view = { .options = options,
                               .input = *input,
                               .is_from_build = is_from_build };
    if (aicpu_input_is_c_or_cxx(input))
        g_array_append_val(project->views, view);
}

void editor_project_advise(struct editor_project *project, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(project->advice, "- %s\n", text);
}

static char *strip_folder(const char *path, const char *folder)
{
    const size_t length = folder && !g_str_equal(folder, "/") ? strlen(folder) : 0;
    return path && folder && !strncmp(path, folder, length) && path[length] == '/'
               ? g_strdup(path + length + 1)
               : NULL;
}

/* Returns null for a file outside the project, which .clangd does not reach. The build may know the
 * project by another name, through a link. */
static char *path_from_root(const char *path)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *full = g_canonicalize_filename(path, root);
    char *inside = strip_folder(full, root);
    if (inside)
        return inside;
    g_autofree char *real_root = realpath(root, NULL);
    g_autofree char *real = realpath(path, NULL);
    return strip_folder(real, real_root);
}

/* The first view that has a file gives it its flags. */
static void claim(struct editor_project *project, GHashTable *claimed, const struct view *view,
                  const struct aicpu_source *source)
{
    g_autofree char *path = path_from_root(source->path);
    if (!path || source->is_own_header || g_hash_table_contains(claimed, path))
        return;
    if (!g_utf8_validate(path, -1, NULL)) {
        editor_project_advise(project, "Rename %s. clangd needs a name in UTF-8.", path);
        return;
    }
    const struct editor_file file = { g_steal_pointer(&path), view, source };
    g_array_append_val(project->files, file);
    g_hash_table_add(claimed, file.path);
}

/* A source with a command of its own keeps that, even if another source includes it. */
static void claim_all(struct editor_project *project, GHashTable *claimed, bool from_build)
{
    for (int takes_headers = 0; takes_headers <= 1; takes_headers++) {
        for (guint i = 0; i < project->views->len; i++) {
            const struct view *view = &g_array_index(project->views, struct view, i);
            if (!view->unit || view->is_from_build != from_build)
                continue;
            for (guint k = 0; k < (takes_headers ? view->unit->sources->len : 1); k++)
                claim(project, claimed, view, view->unit->sources->pdata[k]);
        }
    }
}

/* One line stands for all the sources with the same trouble, since a cause is often common. */
static void advise_on_sources(struct editor_project *project)
{
    const struct view *unread = NULL;
    const struct view *outside = NULL;
    for (guint i = project->views->len; i-- > 0;) {
        const struct view *view = &g_array_index(project->views, struct view, i);
        g_autofree char *path = path_from_root(view->input.word);
        if (!view->unit)
            unread = view;
        else if (!path && !view->is_from_build)
            outside = view;
    }
    if (unread)
        editor_project_advise(project, "Some sources could not be read, such as %s.%s",
                              unread->error->message,
                              unread->is_from_build ? " If they have moved, build in a fresh "
                                                      "folder, and run this command again."
                                                    : "");
    if (outside)
        editor_project_advise(project, "Run this command in a folder that also holds %s.",
                              outside->input.word);
    for (guint i = 0; project->database && i < project->files->len; i++) {
        const struct editor_file *file = &g_array_index(project->files, struct editor_file, i);
        if (file->view->is_from_build)
            continue;
        editor_project_advise(project,
                              "Some sources, such as %s, are not in the build's list, and so lack "
                              "its options. Build them, and run this command again.",
                              file->path);
        break;
    }
}

static void choose_view(void *view, void *installation)
{
    view_choose(view, installation);
}

static int compare_views(const void *left, const void *right)
{
    return strcmp(((const struct view *)left)->input.word,
                  ((const struct view *)right)->input.word);
}

bool editor_project_describe_files(struct editor_project *project, GError **error)
{
    /* The order of a folder's listing must not change the result. */
    g_array_sort(project->views, compare_views);
    GThreadPool *pool = aicpu_parse_pool(choose_view, &project->installation);
    for (guint i = 0; i < project->views->len; i++)
        g_thread_pool_push(pool, &g_array_index(project->views, struct view, i), NULL);
    g_thread_pool_free(pool, false, true);

    g_autoptr(GHashTable) claimed = g_hash_table_new(g_str_hash, g_str_equal);
    claim_all(project, claimed, true);
    claim_all(project, claimed, false);
    advise_on_sources(project);
    if (project->files->len)
        return true;
    const struct view *first = (const void *)project->views->data;
    if (project->views->len && first->error)
        return aicpu_refuse(error, "%s", first->error->message);
    return aicpu_refuse(error, "no source lies in this folder; run --editor-config in the "
                               "project's root");
}

static json_t *describe(const struct editor_project *project, const struct editor_file *file)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *path = g_build_filename(root, file->path, NULL);
    g_autoptr(GPtrArray) words = aicpu_strings_new();
    aicpu_strings_add(words, "clang");
    aicpu_strings_extend(words, file->view->flags);
    overlay_add_flags(words, file->view->unit);
    if (file->source->number) {
        context_add_flags(words, &project->installation, file->view->unit, file->source);
        aicpu_strings_add(words, "-Wno-pragma-once-outside-header");
    }
    aicpu_strings_add(words, path);

    json_t *arguments = json_array();
    for (guint i = 0; i < words->len; i++)
        json_array_append_new(arguments, aicpu_json_text(words->pdata[i]));
    return json_pack("{ss ss so}", "directory", root, "file", path, "arguments", arguments);
}

bool editor_project_write_database(struct editor_project *project, GError **error)
{
    json_auto_t *entries = json_array();
    for (guint i = 0; i < project->files->len; i++)
        json_array_append_new(
            entries, describe(project, &g_array_index(project->files, struct editor_file, i)));
    g_autofree char *text = json_dumps(entries, JSON_INDENT(2));
    if (g_mkdir_with_parents(EDITOR_FOLDER, 0777))
        return aicpu_refuse(error, "cannot make " EDITOR_FOLDER ": %s", g_strerror(errno));
    if (!g_file_set_contents(EDITOR_FOLDER "/.gitignore", "*\n", -1, error) ||
        !overlay_write(project, error) || !g_file_set_contents(DATABASE, text, -1, error))
        return false;

    printf("Wrote the options of %u %s to " DATABASE ".\n", project->files->len,
           project->files->len == 1 ? "file" : "files");
    if (project->database)
        printf("Took the build's options from %s.\n", project->database);
    for (guint i = 0; i < project->files->len; i++) {
        const struct editor_file *file = &g_array_index(project->files, struct editor_file, i);
        if (editor_file_has_unmatched_launch(file))
            printf("Hid the error \"%s\" in %s, where clangd gives it for a launch.\n",
                   no_matching_function.words, file->path);
    }
    return true;
}
