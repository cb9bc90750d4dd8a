#include "editor/user_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLANGD ".clangd"
#define SPARE_COPY EDITOR_FOLDER "/clangd.yaml"
#define VSCODE ".vscode/settings.json"
#define ASSOCIATIONS                                                                               \
    "\"files.associations\": { \"*.asc\": \"cpp\", \"*.aicpu\": \"cpp\", \"*.cce\": \"cpp\" }"

/* Our part of .clangd lies between these lines. The second ends in a checksum of the text between
 * them, which shows whether the user has changed that. */
#define BEGIN "# BEGIN aicpu-lint --editor-config"
#define END "# END aicpu-lint --editor-config"

static char *replace_all(const char *text, const char *from, const char *to)
{
    g_auto(GStrv) parts = g_strsplit(text, from, -1);
    return g_strjoinv(to, parts);
}

static char *add_markers(const char *settings)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, settings, -1);
    return g_strdup_printf(BEGIN ". Write your own settings above or below this part.\n"
                                 "%s" END " %.8s\n",
                           settings, sum);
}

/* Finds our part, or else the empty range at the end. Returns false if the user has changed it.
 * Editors and git may change the ends of its lines, and that does not count. */
static bool find_part(const char *text, size_t *start, size_t *end)
{
    const char *first = strstr(text, BEGIN);
    const char *last = strstr(text, END);
    *start = *end = strlen(text);
    if (!first || !last || last < first)
        return !first && !last;
    const char *inside = strchr(first, '\n');
    const char *after = strchrnul(last, '\n');
    if (!inside || inside > last)
        return false;
    *start = (size_t)(first - text);
    *end = (size_t)(after - text) + (*after == '\n');

    g_autofree char *settings = g_strndup(inside + 1, (size_t)(last - inside - 1));
    g_autofree char *plain_settings = replace_all(settings, "\r", "");
    g_autofree char *expected = add_markers(plain_settings);
    g_autofree char *part = g_strndup(first, *end - *start);
    g_autofree char *plain_part = replace_all(part, "\r", "");
    return g_str_equal(g_strchomp(plain_part), g_strchomp(expected));
}

/* Returns the text with `part` in place of the range, and with the text's own kind of line end. */
static char *splice(const char *text, size_t start, size_t end, const char *part)
{
    const char *line_end = strstr(text, "\r\n") ? "\r\n" : "\n";
    g_autofree char *converted = replace_all(part, "\n", line_end);
    const bool lacks_line_end =
        start == end && start > aicpu_byte_order_mark(text, start) && text[start - 1] != '\n';
    return g_strdup_printf("%.*s%s%s%s", (int)start, text, lacks_line_end ? line_end : "",
                           converted, text + end);
}

/* The new text replaces the old in one step, so a full disk or a crash loses nothing. */
static bool rewrite(const char *text, const struct stat *status, GError **error)
{
    if (!g_file_set_contents_full(CLANGD, text, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0600, error))
        return false;
    /* Only root may give a file away, and only root needs to. */
    if (geteuid() == 0 && chown(CLANGD, status->st_uid, status->st_gid))
        perror("aicpu-lint: warning: cannot keep the owner of " CLANGD);
    if (chmod(CLANGD, status->st_mode & ALLPERMS))
        perror("aicpu-lint: warning: cannot keep the permissions of " CLANGD);
    return true;
}

/* Returns why the existing .clangd must stay as it is, or null. */
static const char *update_existing(const char *part, const struct stat *status, GError **error)
{
    g_autofree char *text = NULL;
    size_t size;
    size_t start;
    size_t end;
    if (!g_file_test(CLANGD, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(CLANGD, &text, &size, NULL))
        return "it is not a file that can be read";
    if (strlen(text) != size)
        return "it is not UTF-8";
    if (!find_part(text, &start, &end))
        return "aicpu's part of it has been edited";
    g_autofree char *updated = splice(text, start, end, part);
    if (g_str_equal(updated, text)) {
        puts(CLANGD " is up to date.");
        return NULL;
    }
    if (S_ISLNK(status->st_mode) || status->st_nlink > 1)
        return "it is a link, which other projects may share";
    if (!(status->st_mode & S_IWUSR) || access(CLANGD, W_OK))
        return "it is read-only";
    if (rewrite(updated, status, error))
        puts(start == end ? "Added aicpu's part to the end of " CLANGD "."
                          : "Updated aicpu's part of " CLANGD ".");
    return NULL;
}

bool user_files_update_clangd(struct editor_project *project, const char *settings,
                              bool *is_in_effect, GError **error)
{
    g_autofree char *part = add_markers(settings);
    struct stat status;
    const char *obstacle = NULL;
    if (!lstat(CLANGD, &status))
        obstacle = update_existing(part, &status, error);
    else if (g_file_set_contents(CLANGD, part, -1, error))
        puts("Created " CLANGD ".");
    if (*error)
        return false;
    *is_in_effect = !obstacle;
    if (!obstacle) {
        unlink(SPARE_COPY);
        return true;
    }
    printf("Left " CLANGD " as it is, because %s.\n", obstacle);
    editor_project_advise(project, "Copy the text of " SPARE_COPY " to the end of " CLANGD
                                   ", in place of aicpu's part if it has one.");
    return g_file_set_contents(SPARE_COPY, part, -1, error);
}

static bool has_association(const char *text, const char *suffix)
{
    g_autofree char *pattern = g_strdup_printf("^((?!//).)*\"\\*\\.%s\"\\s*:", suffix);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* That file may have comments, which a JSON library would lose. So we never edit it. */
void user_files_update_vscode(struct editor_project *project)
{
    struct stat status;
    if (lstat(VSCODE, &status) && errno == ENOENT && !g_mkdir_with_parents(".vscode", 0777) &&
        g_file_set_contents(VSCODE, "{\n    " ASSOCIATIONS "\n}\n", -1, NULL)) {
        puts("Created " VSCODE ".");
        return;
    }
    g_autofree char *text = NULL;
    if (!g_file_get_contents(VSCODE, &text, NULL, NULL) || !has_association(text, "asc") ||
        !has_association(text, "aicpu"))
        editor_project_advise(project, "For VS Code, add this to " VSCODE ": " ASSOCIATIONS);
}
