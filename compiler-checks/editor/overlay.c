#include "editor/overlay.h"

#include "findings/json.h"
#include "frontend/string_list.h"

#define OVERLAY EDITOR_FOLDER "/overlay.json"

static bool needs_copy(const struct aicpu_source *source)
{
    return source->number && !source->is_own_header && source_has_host_qualifier(source);
}

static gboolean blank_match(const GMatchInfo *match, GString *result, void *unused)
{
    (void)unused;
    g_autofree char *text = g_match_info_fetch(match, 0);
    g_string_append(result, g_strcanon(text, "\t\r\n", ' '));
    return false;
}

static bool write_copy(const char *path, const struct aicpu_source *source, GError **error)
{
    g_autoptr(GRegex) qualifier = g_regex_new(
        "\\[\\s*(host\\s*,\\s*aicore|aicore\\s*,\\s*host)\\s*\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_regex_replace_eval(qualifier, source->text, (gssize)source->size, 0,
                                                 0, blank_match, NULL, error);
    return text && g_file_set_contents(path, text, (gssize)source->size, error);
}

/* `copies` maps each path of a header to its entry in the overlay. */
static bool add_copy(struct editor_project *project, json_t *copies,
                     const struct aicpu_reference *reference, GError **error)
{
    g_autofree char *original = g_canonicalize_filename(reference->path, NULL);
    if (!g_utf8_validate(original, -1, NULL) || json_object_get(copies, original) ||
        !needs_copy(reference->source))
        return true;
    g_autofree char *name = g_strdup_printf(EDITOR_FOLDER "/copy-%zu", json_object_size(copies));
    g_autofree char *copy = g_canonicalize_filename(name, NULL);
    json_object_set_new(
        copies, original,
        json_pack("{ss ss ss}", "type", "file", "name", original, "external-contents", copy));
    editor_project_advise(project,
                          "Run this command again after you change %s. clangd reads a copy of it, "
                          "without [host, aicore].",
                          original);
    return write_copy(copy, reference->source, error);
}

bool overlay_write(struct editor_project *project, GError **error)
{
    json_auto_t *copies = json_object();
    for (guint i = 0; i < project->views->len; i++) {
        const struct aicpu_unit *unit = g_array_index(project->views, struct view, i).unit;
        for (guint k = 0; unit && k < unit->references->len; k++)
            if (!add_copy(project, copies,
                          &g_array_index(unit->references, struct aicpu_reference, k), error))
                return false;
    }
    if (!json_object_size(copies))
        return true;

    json_t *roots = json_array();
    for (void *at = json_object_iter(copies); at; at = json_object_iter_next(copies, at))
        json_array_append(roots, json_object_iter_value(at));
    json_auto_t *overlay =
        json_pack("{si sb so}", "version", 0, "use-external-names", false, "roots", roots);
    g_autofree char *text = json_dumps(overlay, JSON_INDENT(2));
    return g_file_set_contents(OVERLAY, text, -1, error);
}

void overlay_add_flags(GPtrArray *flags, const struct aicpu_unit *unit)
{
    for (guint i = 0; i < unit->sources->len; i++) {
        if (needs_copy(unit->sources->pdata[i])) {
            g_autofree char *path = g_canonicalize_filename(OVERLAY, NULL);
            aicpu_strings_add(flags, "-ivfsoverlay", path);
            return;
        }
    }
}
