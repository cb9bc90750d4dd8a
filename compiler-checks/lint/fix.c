#include "lint/fix.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "frontend/error.h"

static int compare_fixes(const void *left, const void *right)
{
    const struct aicpu_place *a = &((const struct aicpu_fix *)left)->place;
    const struct aicpu_place *b = &((const struct aicpu_fix *)right)->place;
    const int order = g_strcmp0(a->real_path, b->real_path);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

/* Fixes that touch an earlier one are left for the next round. */
static bool fix_file(const struct aicpu_fix *fixes, size_t total, size_t *count, GError **error)
{
    const char *path = fixes->place.real_path;
    struct stat status;
    if (stat(path, &status) || access(path, W_OK))
        return aicpu_refuse(error, "cannot fix %s: %s", fixes->place.path, g_strerror(errno));
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents(path, &text, &size, error))
        return false;

    g_autoptr(GString) fixed = g_string_sized_new(size);
    size_t copied = 0;
    size_t applied = 0;
    for (const struct aicpu_fix *fix = fixes; fix < fixes + total; fix++) {
        if ((applied && fix->place.offset <= copied) || fix->place.offset + fix->length > size)
            continue;
        g_string_append_len(fixed, text + copied, (gssize)(fix->place.offset - copied));
        g_string_append(fixed, fix->replacement);
        copied = fix->place.offset + fix->length;
        applied++;
    }
    g_string_append_len(fixed, text + copied, (gssize)(size - copied));
    if (!g_file_set_contents(path, fixed->str, (gssize)fixed->len, error))
        return false;
    *count += applied;
    (void)!chown(path, status.st_uid, status.st_gid);
    chmod(path, status.st_mode);
    return true;
}

bool fixes_apply(const GArray *findings, size_t *count, GError **error)
{
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(struct aicpu_fix));
    for (guint i = 0; i < findings->len; i++)
        if (g_array_index(findings, struct aicpu_finding, i).fix.replacement)
            g_array_append_val(list, g_array_index(findings, struct aicpu_finding, i).fix);
    g_array_sort(list, compare_fixes);

    const struct aicpu_fix *fixes = (const void *)list->data;
    for (guint first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && fixes[end].place.real_path == fixes[first].place.real_path)
            end++;
        if (!fix_file(fixes + first, end - first, count, error))
            return false;
    }
    return true;
}
