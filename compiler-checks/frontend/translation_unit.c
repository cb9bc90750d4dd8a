#include "frontend/translation_unit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "frontend/computed_includes.h"
#include "frontend/error.h"
#include "frontend/installation.h"
#include "frontend/string_list.h"

/* The compilers' own limit. */
#define MAX_INCLUDE_DEPTH 200

struct loader {
    const struct aicpu_options *options;
    struct aicpu_unit *unit;
    GHashTable *sources;       /* by file identity */
    GHashTable *visited;       /* pairs of a file's identity and its folder's */
    GHashTable *header_macros; /* name -> list of "x", <x> or other names that it may stand for */
    GPtrArray *files;          /* of each source in turn, then of the command line */
    unsigned depth;
    const struct aicpu_input *input;
    GArray *inclusions;                  /* null until a computed include needs them */
    const struct aicpu_source *includer; /* the #include that is being followed */
    size_t offset;
};

static void visit(struct loader *loader, struct aicpu_reference reference);

static char *identity_of(const char *path)
{
    struct stat status = { 0 };
    stat(path, &status);
    return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static struct aicpu_source *read_source(struct loader *loader, const char *path, GError **error)
{
    g_autofree char *identity = identity_of(path);
    struct aicpu_source *known = g_hash_table_lookup(loader->sources, identity);
    if (known)
        return known;

    struct stat status;
    struct aicpu_source source = { 0 };
    if (stat(path, &status))
        (void)aicpu_refuse(error, "%s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        (void)aicpu_refuse(error, "%s is not a regular file", path);
    else if ((size_t)status.st_size > AICPU_MAX_SOURCE_SIZE)
        (void)aicpu_refuse(error, "%s is larger than %zu MiB", path, AICPU_MAX_SOURCE_SIZE >> 20);
    else
        g_file_get_contents(path, &source.text, &source.size, error);
    if (!source.text)
        return NULL;

    source.path = g_strdup(path);
    source.number = loader->unit->sources->len;
    g_ptr_array_add(loader->files, aicpu_token_file_new(source.text, source.size));
    struct aicpu_source *fresh = g_memdup2(&source, sizeof source);
    g_ptr_array_add(loader->unit->sources, fresh);
    g_hash_table_insert(loader->sources, g_steal_pointer(&identity), fresh);
    return fresh;
}

/* Visits the file if it exists. The compiler reports one that cannot be read, should it need it. */
static bool try_path(struct loader *loader, const char *folder, size_t folder_length,
                     const char *name, struct aicpu_reference reference)
{
    const bool needs_slash = folder_length && folder[folder_length - 1] != '/';
    g_autofree char *path =
        g_strdup_printf("%.*s%s%s", (int)folder_length, folder, needs_slash ? "/" : "", name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    reference.path = path;
    reference.source = read_source(loader, path, NULL);
    if (reference.source)
        visit(loader, reference);
    return true;
}

/* For #include_next, visits every match: the one that is meant is among them. */
static void search_folders(struct loader *loader, const char *name, bool is_quoted, bool is_next)
{
    const GArray *folders = loader->options->folders;
    for (guint i = 0; i < folders->len; i++) {
        const struct aicpu_folder *folder = &g_array_index(folders, struct aicpu_folder, i);
        if ((is_quoted || folder->kind != AICPU_FOLDER_QUOTE) &&
            try_path(loader, folder->path, strlen(folder->path), name,
                     (struct aicpu_reference){ .folder = folder }) &&
            !is_next)
            return;
    }
}

/* `operand` is "name" or <name>. */
static void follow_header(struct loader *loader, const struct aicpu_reference *from,
                          const char *operand, bool is_next)
{
    if (strlen(operand) < 2)
        return;
    g_autofree char *name = g_strndup(operand + 1, strlen(operand) - 2);
    const bool is_quoted = operand[0] == '"';
    const char *slash = strrchr(from->path, '/');
    if (g_path_is_absolute(name))
        try_path(loader, "", 0, name,
                 (struct aicpu_reference){ .neighbour = from->source, .is_absolute = true });
    else if (!is_quoted || is_next ||
             !try_path(loader, from->path, slash ? (size_t)(slash + 1 - from->path) : 0, name,
                       (struct aicpu_reference){ .neighbour = from->source }))
        search_folders(loader, name, is_quoted, is_next);
}

/* A macro stands for every header that any of its definitions so far names. */
static void follow(struct loader *loader, const struct aicpu_reference *from, const char *operand,
                   bool is_next)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(pending, (char *)operand);
    for (guint i = 0; i < pending->len; i++) {
        char *word = pending->pdata[i];
        GPtrArray *meanings = g_hash_table_lookup(loader->header_macros, word);
        if (word[0] == '"' || word[0] == '<')
            follow_header(loader, from, word, is_next);
        else if (meanings && g_hash_table_add(seen, word))
            g_ptr_array_extend(pending, meanings, NULL, NULL);
    }
}

/* follow() knows only plain macros, but in every branch of an #if. The preprocessor knows every
 * kind of macro, in the branches that it takes. */
static void follow_computed(struct loader *loader, const struct aicpu_reference *from)
{
    if (!loader->inclusions)
        loader->inclusions = aicpu_list_inclusions(loader->options, loader->input);
    g_autofree char *identity = identity_of(from->path);
    for (guint i = 0; i < loader->inclusions->len; i++) {
        const struct aicpu_inclusion *inclusion =
            &g_array_index(loader->inclusions, struct aicpu_inclusion, i);
        g_autofree char *includer = identity_of(inclusion->includer);
        if (g_str_equal(includer, identity))
            follow_header(loader, from, inclusion->operand, inclusion->is_next);
    }
}

static void learn_macros(struct loader *loader, const struct aicpu_token_file *file)
{
    for (guint i = 0; i < file->macros->len; i++) {
        const struct aicpu_macro *macro = &g_array_index(file->macros, struct aicpu_macro, i);
        const struct aicpu_tokens body = aicpu_token_file_macro_body(file, i);
        struct aicpu_lexer lexer = { file->text, file->size,
                                     (size_t)macro->name.offset + macro->name.length };
        struct aicpu_token meaning;
        if (body.count == 1 && body.at[0].kind == AICPU_TOKEN_WORD)
            meaning = body.at[0];
        else if (!aicpu_lexer_header_name(&lexer, &meaning))
            continue;

        g_autofree char *name = aicpu_token_spelling(file->text, &macro->name);
        GPtrArray *meanings = g_hash_table_lookup(loader->header_macros, name);
        if (!meanings) {
            meanings = aicpu_strings_new();
            g_hash_table_insert(loader->header_macros, g_steal_pointer(&name), meanings);
        }
        g_ptr_array_add(meanings, aicpu_token_spelling(file->text, &meaning));
    }
}

/* A file linked into two folders has other neighbours in each, so it is read once for each. */
static bool is_first_visit(struct loader *loader, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_identity = identity_of(folder);
    g_autofree char *file_identity = identity_of(path);
    return g_hash_table_add(loader->visited,
                            g_strconcat(folder_identity, " ", file_identity, NULL));
}

static void visit(struct loader *loader, struct aicpu_reference reference)
{
    reference.path = g_strdup(reference.path);
    reference.includer = loader->includer;
    reference.offset = loader->offset;
    g_array_append_val(loader->unit->references, reference);
    struct aicpu_source *source = reference.source;
    const bool descends = loader->depth < MAX_INCLUDE_DEPTH;
    if (!is_first_visit(loader, reference.path))
        return;

    const struct aicpu_token_file *file = loader->files->pdata[source->number];
    learn_macros(loader, file);
    loader->depth++;
    for (guint i = 0; descends && i < file->includes->len; i++) {
        const struct aicpu_include *include =
            &g_array_index(file->includes, struct aicpu_include, i);
        g_autofree char *operand = aicpu_token_spelling(source->text, &include->operand);
        source->has_computed_include |= include->operand.kind == AICPU_TOKEN_WORD;
        loader->includer = source;
        loader->offset = include->operand.offset;
        follow(loader, &reference, operand, include->is_next);
    }
    if (descends && source->has_computed_include)
        follow_computed(loader, &reference);
    loader->depth--;
    loader->includer = reference.includer;
    loader->offset = reference.offset;
}

/* Returns the -D flags as #define lines. */
static GString *spell_definitions(const GPtrArray *definitions)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < definitions->len; i++) {
        const char *definition = definitions->pdata[i];
        const char *equals = strchr(definition, '=');
        if (equals)
            g_string_append_printf(text, "#define %.*s %s\n", (int)(equals - definition),
                                   definition, equals + 1);
    }
    return text;
}

/* A project's -I may lead to aicpu's own headers, which then count among the sources. */
static void note_own_headers(const struct aicpu_unit *unit)
{
    struct aicpu_installation installation = { 0 };
    g_autofree char *folder =
        aicpu_installation_find(&installation, NULL) ? realpath(installation.headers, NULL) : NULL;
    for (guint i = 0; folder && i < unit->sources->len; i++) {
        struct aicpu_source *source = unit->sources->pdata[i];
        g_autofree char *path = realpath(source->path, NULL);
        source->is_own_header =
            path && g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
    }
    aicpu_installation_clear(&installation);
}

/* The last file holds the definitions of the command line. */
static bool is_users_file(const struct aicpu_unit *unit, guint number)
{
    return number == unit->sources->len ||
           !((const struct aicpu_source *)unit->sources->pdata[number])->is_own_header;
}

static void scan_views(const struct loader *loader)
{
    struct aicpu_unit *unit = loader->unit;
    struct aicpu_views *views = &unit->views;
    note_own_headers(unit);
    for (guint i = 0; i < loader->files->len; i++) {
        const struct aicpu_token_file *file = loader->files->pdata[i];
        if (is_users_file(unit, i))
            aicpu_views_scan(views, file->text, file->size);
    }
    for (guint i = 0; i < loader->files->len && aicpu_views_skip_high_level(views); i++) {
        const struct aicpu_token_file *file = loader->files->pdata[i];
        views->may_use_high_level =
            is_users_file(unit, i) && aicpu_names_high_level_call(file->text, file->size);
    }
}

static void visit_all(struct loader *loader, struct aicpu_source *main_file, bool is_device)
{
    const struct aicpu_options *options = loader->options;
    g_autoptr(GString) definitions = spell_definitions(options->definitions);
    struct aicpu_token_file *command_line =
        aicpu_token_file_new(definitions->str, definitions->len);
    learn_macros(loader, command_line);
    for (guint i = 0; i < options->forced_includes->len; i++) {
        const char *name = options->forced_includes->pdata[i];
        if (!try_path(loader, "", 0, name, (struct aicpu_reference){ 0 }))
            search_folders(loader, name, true, false);
    }
    visit(loader, (struct aicpu_reference){ .path = main_file->path, .source = main_file });

    g_ptr_array_add(loader->files, command_line);
    struct aicpu_names *names = aicpu_names_new(loader->files);
    for (guint i = 0; i < loader->unit->sources->len; i++) {
        struct aicpu_source *source = loader->unit->sources->pdata[i];
        source->rewrite = aicpu_rewrite_new(loader->files->pdata[i], names, is_device);
    }
    loader->unit->views.has_aicore_code = !is_device && aicpu_names_have_aicore_code(names);
    if (loader->unit->views.has_aicore_code)
        scan_views(loader);
    loader->unit->core_functions = aicpu_names_core_functions(names);
    aicpu_names_free(names);
}

static void free_source(void *pointer)
{
    struct aicpu_source *source = pointer;
    aicpu_rewrite_free(source->rewrite);
    g_free(source->path);
    g_free(source->text);
    g_free(source);
}

static void clear_reference(void *reference)
{
    g_free(((struct aicpu_reference *)reference)->path);
}

struct aicpu_unit *aicpu_unit_load(const struct aicpu_options *options,
                                   const struct aicpu_input *input, GError **error)
{
    struct aicpu_unit *unit = g_new0(struct aicpu_unit, 1);
    unit->sources = g_ptr_array_new_with_free_func(free_source);
    unit->references = g_array_new(false, false, sizeof(struct aicpu_reference));
    g_array_set_clear_func(unit->references, clear_reference);

    g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) header_macros =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) files =
        g_ptr_array_new_with_free_func((GDestroyNotify)aicpu_token_file_free);
    struct loader loader = { options, unit, sources, visited, header_macros, files, 0,
                             input,   NULL, NULL,    0 };

    struct aicpu_source *main_file = read_source(&loader, input->word, error);
    if (!main_file) {
        aicpu_unit_free(unit);
        return NULL;
    }
    visit_all(&loader, main_file, input->language == AICPU_LANGUAGE_DEVICE);
    g_clear_pointer(&loader.inclusions, g_array_unref);
    return unit;
}

void aicpu_unit_free(struct aicpu_unit *unit)
{
    g_ptr_array_unref(unit->sources);
    g_array_unref(unit->references);
    g_clear_pointer(&unit->core_functions, g_ptr_array_unref);
    g_free(unit);
}
