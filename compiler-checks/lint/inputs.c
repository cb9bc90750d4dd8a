#include "lint/inputs.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "frontend/error.h"
#include "frontend/flags.h"
#include "frontend/string_list.h"
#include "syntax/lexer.h"

struct finder {
    GArray *targets;
    const GPtrArray *flags;
    GHashTable *entered;              /* the real paths that the database has supplied */
    const GPtrArray *editor_defaults; /* null unless the targets are for an editor */
};

/* Relative to the current folder, if it lies inside. */
static char *resolve(const char *folder, const char *path)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *joined =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    const size_t length = strlen(current);
    return g_strdup(g_str_has_prefix(joined, current) && joined[length] == '/' && joined[length + 1]
                        ? joined + length + 1
                        : joined);
}

static const char *keep_resolved(struct aicpu_options *options, const char *folder,
                                 const char *path)
{
    g_autofree char *resolved = resolve(folder, path);
    return g_string_chunk_insert(options->strings, resolved);
}

/* Moves the paths of a command that ran in `folder`. The flags from our own line stay. */
static void rebase(struct aicpu_options *options, const char *folder, const GPtrArray *own_flags)
{
    for (guint i = 0; i < options->folders->len; i++) {
        struct aicpu_folder *entry = &g_array_index(options->folders, struct aicpu_folder, i);
        g_autofree char *joined = g_strconcat(entry->flag, entry->path, NULL);
        if (!g_ptr_array_find_with_equal_func((GPtrArray *)own_flags, joined, g_str_equal, NULL) &&
            !g_ptr_array_find_with_equal_func((GPtrArray *)own_flags, entry->path, g_str_equal,
                                              NULL))
            entry->path = keep_resolved(options, folder, entry->path);
    }
    for (guint i = 0; i < options->forced_includes->len; i++) {
        const char *moved = keep_resolved(options, folder, options->forced_includes->pdata[i]);
        if (g_file_test(moved, G_FILE_TEST_EXISTS))
            options->forced_includes->pdata[i] = (void *)moved;
    }
}

/* The file takes the language that it has among `words`, or else the one in force after them. */
static bool make_target(const struct finder *finder, GPtrArray *words, const char *folder,
                        const char *path, struct target *target, GError **error)
{
    aicpu_strings_extend(words, finder->flags);
    g_ptr_array_add(words, g_strconcat(*path == '-' || *path == '@' ? "./" : "", path, NULL));
    target->is_from_database = folder != NULL;
    target->options = aicpu_options_parse(words, error);
    if (!target->options)
        return false;

    const GArray *inputs = target->options->inputs;
    target->input = g_array_index(inputs, struct aicpu_input, inputs->len - 1);
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);
    for (guint i = inputs->len; i-- > 0;) {
        const struct aicpu_input *input = &g_array_index(inputs, struct aicpu_input, i);
        g_autofree char *known = g_canonicalize_filename(input->word, folder);
        if (g_str_equal(known, wanted))
            target->input.language = input->language;
    }
    if (folder)
        rebase(target->options, folder, finder->flags);
    return true;
}

#define INCLUDES(name) "^(\\xEF\\xBB\\xBF)?\\h*#\\h*include\\h*[\"<]" name "\\.h"

/* For a C++ source with a kernel, returns the language that its text needs, as -x names it. An
 * operator class is plain C++. Returns null for any other file. */
static const char *language_of_kernel(const char *path)
{
    static const char ascend_c[] =
        INCLUDES("kernel_operator") "|^[^/*#\\n]*__global__\\s+__(aicore|vector|cube|mix)__";
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE;
    const struct aicpu_input input = aicpu_input_classify(path, NULL);
    g_autofree char *text = NULL;
    if (input.language != AICPU_LANGUAGE_CXX || aicpu_input_is_header(&input) ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    if (g_regex_match_simple(ascend_c, text, flags, 0))
        return "asc";
    return g_regex_match_simple(INCLUDES("cpu_kernel"), text, flags, 0) ? "c++" : NULL;
}

static bool add_file(const struct finder *finder, const char *path, GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    if (real && g_hash_table_contains(finder->entered, real))
        return true;
    g_autoptr(GPtrArray) words = aicpu_strings_new();
    if (finder->editor_defaults)
        aicpu_strings_extend(words, finder->editor_defaults);
    const char *language = finder->editor_defaults ? language_of_kernel(path) : NULL;
    if (language)
        aicpu_strings_add(words, "-x", language);
    struct target target;
    if (!make_target(finder, words, NULL, path, &target, error))
        return false;
    g_array_append_val(finder->targets, target);
    return true;
}

static bool is_wanted_file(const struct finder *finder, const char *path)
{
    return aicpu_language_is_dialect(aicpu_input_classify(path, NULL).language) ||
           (finder->editor_defaults && language_of_kernel(path));
}

/* An editor has no use for what CMake has generated, nor for a folder that the user cannot read. */
static bool is_wanted_folder(const struct finder *finder, const char *path)
{
    g_autofree char *cache = g_build_filename(path, "CMakeCache.txt", NULL);
    g_autofree char *source = g_build_filename(path, "CMakeLists.txt", NULL);
    const bool is_build =
        g_file_test(cache, G_FILE_TEST_EXISTS) && !g_file_test(source, G_FILE_TEST_EXISTS);
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
           (!finder->editor_defaults || (!is_build && access(path, R_OK) == 0));
}

/* Leaves out hidden files and folders, and links to folders. */
static bool add_folder(const struct finder *finder, const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path =
            g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
        if (*name == '.')
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (is_wanted_folder(finder, path) && !add_folder(finder, path, error))
                return false;
        } else if (is_wanted_file(finder, path) && !add_file(finder, path, error)) {
            return false;
        }
    }
    return listing;
}

static bool read_command(const json_t *entry, const char *folder, GPtrArray *words, GError **error)
{
    const char *command = json_string_value(json_object_get(entry, "command"));
    const json_t *arguments = json_object_get(entry, "arguments");
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (json_is_string(json_array_get(arguments, i)))
            aicpu_strings_add(words, json_string_value(json_array_get(arguments, i)));
    if (!words->len && command && !aicpu_strings_split(words, command, "a compile command", error))
        return false;
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = words->pdata[i];
        g_autofree char *file = *word == '@' ? resolve(folder, word + 1) : NULL;
        words->pdata[i] = file ? g_strconcat("@", file, NULL) : g_steal_pointer(&word);
    }
    /* This compiler is toolchain/cross-tool.sh, which adds the flag itself. */
    if (words->len && strstr(words->pdata[0], "aarch64-target-linux-gnu-"))
        aicpu_strings_add(words, "--device-code");
    return true;
}

enum choice {
    NOT_CHOSEN,
    IF_IN_DIALECT,
    CHOSEN
};

static enum choice choose(const char *real, const char *const *paths)
{
    enum choice choice = *paths ? NOT_CHOSEN : IF_IN_DIALECT;
    for (; *paths; paths++) {
        g_autofree char *given = realpath(*paths, NULL);
        if (!given || !g_str_has_prefix(real, given))
            continue;
        if (!real[strlen(given)])
            return CHOSEN;
        if (real[strlen(given)] == '/')
            choice = IF_IN_DIALECT;
    }
    return choice;
}

static bool add_entry(const struct finder *finder, const json_t *entry, const char *database,
                      const char *const *paths, GError **error)
{
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    if (!directory || !file)
        return aicpu_refuse(error, "%s has an entry without \"directory\" or \"file\"", database);
    g_autofree char *home = g_path_get_dirname(database);
    g_autofree char *base = g_canonicalize_filename(home, NULL);
    g_autofree char *folder = g_canonicalize_filename(directory, base);
    g_autofree char *full = g_canonicalize_filename(file, folder);
    g_autofree char *path = resolve(folder, full);
    g_autofree char *real = realpath(path, NULL);
    const enum choice choice = choose(real ? real : full, paths);
    if (choice == NOT_CHOSEN || (g_str_has_suffix(database, AICPU_OWN_DATABASE) &&
                                 g_hash_table_contains(finder->entered, real ? real : full)))
        return true;

    g_autoptr(GPtrArray) words = aicpu_strings_new();
    struct target target;
    if (!read_command(entry, folder, words, error) ||
        !make_target(finder, words, folder, path, &target, error))
        return false;
    const bool is_wanted = choice == CHOSEN || aicpu_language_is_dialect(target.input.language) ||
                           (finder->editor_defaults && target.options->compiles_device_code);
    if (is_wanted)
        g_array_append_val(finder->targets, target);
    else
        aicpu_options_free(target.options);
    /* An editor takes the build's word that a file is ordinary C++. */
    if (is_wanted || finder->editor_defaults)
        g_hash_table_add(finder->entered, g_strdup(real ? real : full));
    return true;
}

static bool add_database(const struct finder *finder, const char *database,
                         const char *const *paths, GError **error)
{
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents(database, &text, &size, error))
        return false;
    const size_t mark = aicpu_byte_order_mark(text, size);
    json_error_t fault;
    json_auto_t *entries = json_loadb(text + mark, size - mark, 0, &fault);
    if (!entries)
        return aicpu_refuse(error, "%s:%d: %s", database, fault.line, fault.text);
    if (!json_is_array(entries))
        return aicpu_refuse(error, "%s is no list of compile commands", database);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!add_entry(finder, json_array_get(entries, i), database, paths, error))
            return false;
    return true;
}

static bool add_databases(const struct finder *finder, const char *given, const char *const *paths,
                          GError **error)
{
    g_autofree char *database = g_file_test(given, G_FILE_TEST_IS_DIR)
                                    ? g_build_filename(given, "compile_commands.json", NULL)
                                    : g_strdup(given);
    g_autofree char *folder = g_path_get_dirname(database);
    g_autofree char *own = g_build_filename(folder, AICPU_OWN_DATABASE, NULL);
    return add_database(finder, database, paths, error) &&
           (!g_file_test(own, G_FILE_TEST_EXISTS) || add_database(finder, own, paths, error));
}

static void clear_target(void *target)
{
    aicpu_options_free(((struct target *)target)->options);
}

static GArray *find(const char *const *paths, const char *database,
                    const GPtrArray *editor_defaults, const GPtrArray *flags, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(struct target));
    g_array_set_clear_func(targets, clear_target);
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct finder finder = { targets, flags, entered, editor_defaults };
    if (database && !add_databases(&finder, database, paths, error))
        return NULL;
    static const char *const here[] = { ".", NULL };
    if (editor_defaults && !*paths)
        paths = here;
    for (const char *const *path = paths; *path; path++)
        if (!(g_file_test(*path, G_FILE_TEST_IS_DIR) ? add_folder : add_file)(&finder, *path,
                                                                              error))
            return NULL;
    if (targets->len)
        return g_steal_pointer(&targets);
    (void)aicpu_refuse(error, "%s holds no .aicpu, .asc or .cce file", *paths ? *paths : database);
    return NULL;
}

GArray *targets_find(const char *const *paths, const char *database, const GPtrArray *flags,
                     GError **error)
{
    return find(paths, database, NULL, flags, error);
}

GArray *targets_find_for_editor(const char *const *paths, const char *database,
                                const GPtrArray *defaults, const GPtrArray *flags, GError **error)
{
    return find(paths, database, defaults, flags, error);
}
