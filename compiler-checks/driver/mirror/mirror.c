/* mirror.c: the copy of /a/b.h is MIRROR/root/a/b.h, and MIRROR/cwd links to the copy of the
 * current folder. Stripping either prefix gives back the path just as the user spelled it.
 *
 * A file is copied if it has edits, or if it includes or is included by a copied file from that
 * file's own folder, which no flag can redirect. Other headers stay where they are, and each
 * folder of the search path that holds a copy is preceded by its mirror.
 */
#include "driver/mirror/mirror.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/base/files.h"
#include "driver/mirror/ccache.h"
#include "driver/mirror/prefix_map.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

struct mirror {
    const struct aicpu_unit *unit;
    GHashTable *original_lines;
    char *root;
    char *cwd;
    GHashTable *copies; /* source -> the path of its first copy; null until that is written */
};

static char *mirrored(const struct mirror *mirror, const char *path)
{
    return g_strconcat(g_path_is_absolute(path) ? mirror->root : mirror->cwd, path, NULL);
}

static bool is_copied(const struct mirror *mirror, const struct aicpu_source *source)
{
    return g_hash_table_contains(mirror->copies, source);
}

/* Whether the source must end with __AICORE_END_OF_FILE; see aicpu_core_launch.h. */
static bool needs_epilogue(const struct aicpu_unit *unit, const struct aicpu_source *source)
{
    return source == unit->sources->pdata[0] && aicpu_views_differ(&unit->views);
}

static void choose_copies(struct mirror *mirror, const struct aicpu_unit *unit)
{
    for (guint i = 0; i < unit->sources->len; i++) {
        struct aicpu_source *source = unit->sources->pdata[i];
        if (source->rewrite->edits->len || needs_epilogue(unit, source))
            g_hash_table_insert(mirror->copies, source, NULL);
    }

    const struct aicpu_reference *references = (const void *)unit->references->data;
    for (guint known = 0; known != g_hash_table_size(mirror->copies);) {
        known = g_hash_table_size(mirror->copies);
        for (guint i = 0; i < unit->references->len; i++) {
            const struct aicpu_source *neighbour = references[i].neighbour;
            if (neighbour &&
                is_copied(mirror, neighbour) != is_copied(mirror, references[i].source)) {
                g_hash_table_insert(mirror->copies, (void *)neighbour, NULL);
                g_hash_table_insert(mirror->copies, references[i].source, NULL);
            }
        }
    }
}

/* Makes `link` lead to the copy of the real folder behind `folder`. */
static bool make_folder(const struct mirror *mirror, const char *folder, const char *link,
                        GError **error)
{
    if (g_file_test(link, G_FILE_TEST_IS_DIR))
        return true;
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *copy = real ? mirrored(mirror, real) : NULL;
    if (!copy || g_mkdir_with_parents(copy, 0700) || (symlink(copy, link) && errno != EEXIST))
        return aicpu_refuse(error, "cannot make a temporary copy of the folder %s: %s", folder,
                            g_strerror(errno));
    return true;
}

/* Makes every folder of the path, so that `..` and symbolic links lead where they do in the
 * original. */
static bool make_folders(const struct mirror *mirror, const char *path, GError **error)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, (size_t)(slash - path));
        g_autofree char *link = mirrored(mirror, folder);
        if (!make_folder(mirror, folder, link, error))
            return false;
    }
    return true;
}

/* No edit adds or removes a line, so the two texts' lines pair up. */
static void remember_lines(GHashTable *original_lines, const char *original, const char *rewritten)
{
    while (*original && *rewritten) {
        const size_t old_length = strcspn(original, "\r\n");
        const size_t new_length = strcspn(rewritten, "\r\n");
        if (old_length != new_length || memcmp(original, rewritten, old_length) != 0)
            g_hash_table_insert(original_lines, g_strndup(rewritten, new_length),
                                g_strndup(original, old_length));
        original += old_length + (original[old_length] != '\0');
        rewritten += new_length + (rewritten[new_length] != '\0');
    }
}

/* No flag can redirect an #include with an absolute path, so the path itself is rewritten. */
static void redirect_absolute_includes(const struct mirror *mirror,
                                       const struct aicpu_source *source, GString *text)
{
    for (guint i = 0; i < mirror->unit->references->len; i++) {
        const struct aicpu_reference *reference =
            &g_array_index(mirror->unit->references, struct aicpu_reference, i);
        if (!reference->is_absolute || reference->neighbour != source)
            continue;
        for (const char *const *quote = (const char *[]){ "\"", "<", NULL }; *quote; quote++) {
            g_autofree char *old = g_strconcat(*quote, reference->path, NULL);
            g_autofree char *new = g_strconcat(*quote, mirror->root, reference->path, NULL);
            g_string_replace(text, old, new, 0);
        }
    }
}

static GString *rewritten_text(const struct mirror *mirror, const struct aicpu_source *source)
{
    g_autoptr(GString) name = g_string_new(source->path);
    g_string_replace(name, "\\", "\\\\", 0);
    g_string_replace(name, "\"", "\\\"", 0);
    g_string_replace(name, "\n", "\\n", 0);
    g_autofree char *directive = g_strdup_printf("#line 1 \"%s\"\n", name->str);

    GString *text = aicpu_rewrite_apply(source->rewrite, source->text, source->size);
    remember_lines(mirror->original_lines, source->text, text->str);
    redirect_absolute_includes(mirror, source, text);
    if (needs_epilogue(mirror->unit, source))
        g_string_append(text, "\n\n__AICORE_END_OF_FILE\n");
    g_string_erase(text, 0, (gssize)aicpu_byte_order_mark(text->str, text->len));
    return g_string_prepend(text, directive);
}

static bool write_copy(struct mirror *mirror, const struct aicpu_reference *reference,
                       GError **error)
{
    if (!make_folders(mirror, reference->path, error))
        return false;
    g_autofree char *path = mirrored(mirror, reference->path);
    const char *first = g_hash_table_lookup(mirror->copies, reference->source);
    /* One file under two names stays one file, for #pragma once. */
    if (first)
        return !symlink(first, path) || errno == EEXIST ||
               aicpu_refuse(error, "cannot make a temporary copy of %s: %s", reference->path,
                            g_strerror(errno));

    g_autoptr(GString) text = rewritten_text(mirror, reference->source);
    g_hash_table_insert(mirror->copies, reference->source, g_strdup(path));
    return file_write(path, text, error);
}

static bool write_copies(struct mirror *mirror, struct workspace *workspace, ptrdiff_t job_number,
                         GError **error)
{
    const struct aicpu_unit *unit = mirror->unit;
    /* The path is part of a compiler cache's key, so it must not depend on the jobs' timing. */
    g_autofree char *folder = g_strdup_printf("%s/mirror-%td", workspace->folder, job_number);
    g_autofree char *cwd_link = g_strconcat(folder, "/cwd", NULL);
    mirror->root = g_strconcat(folder, "/root", NULL);
    mirror->cwd = g_strconcat(cwd_link, "/", NULL);
    workspace_add_alias(workspace, mirror->root, "");
    workspace_add_alias(workspace, mirror->cwd, "");
    if (!make_folder(mirror, ".", cwd_link, error))
        return false;

    const struct aicpu_reference *references = (const void *)unit->references->data;
    for (guint i = 0; i < unit->references->len; i++)
        if (is_copied(mirror, references[i].source) && !write_copy(mirror, &references[i], error))
            return false;
    return true;
}

static void add_folders(GPtrArray *command, const struct mirror *mirror, const GArray *folders,
                        const struct aicpu_unit *unit)
{
    g_autoptr(GHashTable) with_copies = g_hash_table_new(NULL, NULL);
    for (guint i = 0; unit && i < unit->references->len; i++) {
        const struct aicpu_reference *reference =
            &g_array_index(unit->references, struct aicpu_reference, i);
        if (is_copied(mirror, reference->source))
            g_hash_table_add(with_copies, (void *)reference->folder);
    }

    for (guint i = 0; i < folders->len; i++) {
        const struct aicpu_folder *folder = &g_array_index(folders, struct aicpu_folder, i);
        if (g_hash_table_contains(with_copies, folder)) {
            g_autofree char *copy = mirrored(mirror, folder->path);
            aicpu_strings_add(command, folder->flag, copy);
        }
        aicpu_strings_add(command, folder->flag, folder->path);
    }
}

/* A computed include may name a neighbour that was never seen, and so never copied. */
static void add_original_folders(GPtrArray *command, const struct mirror *mirror,
                                 const struct aicpu_unit *unit)
{
    for (guint i = 0; i < unit->sources->len; i++) {
        const struct aicpu_source *source = unit->sources->pdata[i];
        if (source->has_computed_include && is_copied(mirror, source)) {
            g_autofree char *folder = g_path_get_dirname(source->path);
            aicpu_strings_add(command, "-iquote", folder);
        }
    }
}

/* -DHEADER="/a/b.h" may be the operand of a computed include. */
static void redirect_absolute_definitions(GPtrArray *command, const struct mirror *mirror)
{
    const GPtrArray *sources = mirror->unit->sources;
    for (guint i = 0; i < command->len; i++) {
        if (!strstr(command->pdata[i], "=\"/") && !strstr(command->pdata[i], "=</"))
            continue;
        GString *word = g_string_new(command->pdata[i]);
        for (guint j = 0; j < sources->len; j++) {
            const struct aicpu_source *source = sources->pdata[j];
            if (source->has_computed_include && is_copied(mirror, source))
                redirect_absolute_includes(mirror, source, word);
        }
        g_free(command->pdata[i]);
        command->pdata[i] = g_string_free(word, false);
    }
}

/* The copy of a file that the command line names, or the file itself if it has none. */
static char *copy_or_original(const struct mirror *mirror, const char *path)
{
    g_autofree char *copy = mirror->root ? mirrored(mirror, path) : NULL;
    return g_strdup(copy && g_file_test(copy, G_FILE_TEST_IS_REGULAR) ? copy : path);
}

bool mirror_add_sources(GPtrArray *command, struct build *build, const struct job *job,
                        GError **error)
{
    const struct aicpu_options *options = build->options;
    const struct aicpu_unit *unit = job->unit;
    g_autoptr(GHashTable) copies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct mirror mirror = { .unit = unit,
                             .original_lines = build->workspace.original_lines,
                             .copies = copies };
    bool is_written = true;
    if (unit)
        choose_copies(&mirror, unit);
    if (unit && g_hash_table_size(copies)) {
        is_written = write_copies(&mirror, &build->workspace, job - build->jobs, error);
        prefix_map_add_mirror_flags(command, options, mirror.root, mirror.cwd);
        ccache_keep_paths(&build->workspace);
        redirect_absolute_definitions(command, &mirror);
        add_original_folders(command, &mirror, unit);
    }

    add_folders(command, &mirror, options->folders, unit);
    aicpu_add_fallback_folders(command, &build->installation);
    for (guint i = 0; i < options->forced_includes->len; i++) {
        g_autofree char *path = copy_or_original(&mirror, options->forced_includes->pdata[i]);
        /* Our own -include comes first, which rules out a precompiled header. clang's driver would
         * warn of one that it finds, so the flag goes past it. */
        if (job->back_end->is_clang && (unit || options->checks))
            aicpu_strings_add(command, "-Xclang", "-include", "-Xclang", path);
        else
            aicpu_strings_add(command, "-include", path);
    }
    g_ptr_array_add(command, copy_or_original(&mirror, job->input->word));
    g_free(mirror.root);
    g_free(mirror.cwd);
    return is_written;
}
