#include "editor/clangd_config.h"

#include "findings/json.h"
#include "frontend/flags.h"
#include "frontend/string_list.h"

/* Each item is a JSON string, which YAML reads too. */
static void add_list(GString *text, const char *key, const GPtrArray *items)
{
    g_string_append_printf(text, "  %s:\n", key);
    for (guint i = 0; i < items->len; i++) {
        json_auto_t *item = aicpu_json_text(items->pdata[i]);
        g_autofree char *quoted = json_dumps(item, JSON_ENCODE_ANY);
        g_string_append_printf(text, "    - %s\n", quoted);
    }
}

/* Starts a document for the files that match one of the patterns. */
static void begin(GString *text, const char *comment, const GPtrArray *patterns)
{
    g_string_append_printf(text, "---\n# %s\nIf:\n", comment);
    add_list(text, "PathMatch", patterns);
}

static void add_paths(GPtrArray *patterns, const struct editor_project *project,
                      bool (*is_wanted)(const struct editor_file *))
{
    for (guint i = 0; i < project->files->len; i++) {
        const struct editor_file *file = &g_array_index(project->files, struct editor_file, i);
        if (is_wanted(file))
            g_ptr_array_add(patterns, g_regex_escape_string(file->path, -1));
    }
}

static bool is_plain(const struct editor_file *file)
{
    return !aicpu_language_is_dialect(file->view->input.language);
}

static bool is_dialect_under_another_name(const struct editor_file *file)
{
    return !is_plain(file) &&
           !aicpu_language_is_dialect(aicpu_input_classify(file->path, NULL).language);
}

static void add_header_flag(GPtrArray *flags, const struct editor_project *project,
                            const char *flag, const char *name)
{
    g_autofree char *path = g_build_filename(project->installation.headers, name, NULL);
    aicpu_strings_add(flags, flag, path);
}

static void add_fallback_folders(GString *text, const struct editor_project *project)
{
    g_autoptr(GPtrArray) flags = aicpu_strings_new();
    add_header_flag(flags, project, "-idirafter", "");
    add_header_flag(flags, project, "-idirafter", "device");
    aicpu_add_fallback_folders(flags, &project->installation);
    g_string_append(text, "---\n# Any file finds aicpu's headers, after all others.\n"
                          "CompileFlags:\n");
    add_list(text, "Add", flags);
}

/* clangd would call kernel_operator.h unused, because its names come from other headers. It
 * would also warn of a kernel that is defined in a header, which is usual. */
static void add_own_files(GString *text, const char *comment, const GPtrArray *patterns,
                          const GPtrArray *flags)
{
    g_autoptr(GPtrArray) hidden = aicpu_strings_new();
    for (const struct false_error *error = false_errors; error->id; error++)
        aicpu_strings_add(hidden, error->id);
    begin(text, comment, patterns);
    g_string_append(text, "CompileFlags:\n  CompilationDatabase: " EDITOR_FOLDER "\n");
    if (flags)
        add_list(text, "Add", flags);
    g_string_append(text, "Diagnostics:\n  UnusedIncludes: None\n"
                          "  ClangTidy:\n    Remove: misc-definitions-in-headers\n");
    add_list(text, "Suppress", hidden);
}

/* The database has these flags too. But they must come after those of the user's own part, and a
 * file that is newer than the database borrows the flags of any file beside it. */
static void add_dialect(GString *text, const struct editor_project *project)
{
    g_autoptr(GPtrArray) patterns = aicpu_strings_new();
    aicpu_strings_add(patterns, ".*\\.(asc|cce|aicpu)");
    add_paths(patterns, project, is_dialect_under_another_name);
    g_autoptr(GPtrArray) flags = aicpu_strings_new();
    view_add_dialect_flags(flags);
    add_header_flag(flags, project, "-include", "device/aicpu_language.h");
    add_own_files(text, "Kernels, their hosts and their headers. CUDA mode parses <<<>>>.",
                  patterns, flags);
}

static void add_by_name(GString *text, const char *comment, const char *pattern,
                        const GPtrArray *flags)
{
    g_autoptr(GPtrArray) patterns = aicpu_strings_new();
    aicpu_strings_add(patterns, pattern);
    begin(text, comment, patterns);
    g_string_append(text, "CompileFlags:\n");
    add_list(text, "Add", flags);
}

/* A new file may borrow the flags of a file of the other kind. */
static void add_kinds(GString *text, const struct editor_project *project)
{
    g_autoptr(GPtrArray) device = aicpu_strings_new();
    aicpu_add_device_flags(device, &project->installation,
                           &(struct aicpu_input){ .language = AICPU_LANGUAGE_DEVICE });
    add_by_name(text, "Device files.", ".*\\.aicpu", device);
    g_autoptr(GPtrArray) host = aicpu_strings_new();
    aicpu_strings_add(host, "-U__AICPU_DEVICE_FILE__");
    add_by_name(text, "Host files.", ".*\\.(asc|cce)", host);
}

char *clangd_config_text(const struct editor_project *project)
{
    GString *text = g_string_new(NULL);
    add_fallback_folders(text, project);
    add_dialect(text, project);
    add_kinds(text, project);

    g_autoptr(GPtrArray) plain = aicpu_strings_new();
    add_paths(plain, project, is_plain);
    if (plain->len)
        add_own_files(text, "Plain C and C++ that aicpu-cc compiles.", plain, NULL);

    g_autoptr(GPtrArray) unmatched = aicpu_strings_new();
    add_paths(unmatched, project, editor_file_has_unmatched_launch);
    if (unmatched->len) {
        begin(text, "These launch a kernel with other arguments than a call would take.",
              unmatched);
        g_string_append_printf(text, "Diagnostics:\n  Suppress: %s\n", no_matching_function.id);
    }
    /* This ends the last document, so that what the user adds below is not a part of it. */
    return g_string_free(g_string_append(text, "...\n"), false);
}
