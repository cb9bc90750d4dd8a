#include "driver/compile_commands.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <sys/file.h>
#include <unistd.h>

#include "frontend/error.h"

static json_t *describe(const struct build *build, const struct job *job)
{
    g_autofree char *program = g_build_filename(build->installation.programs, "aicpu-cc", NULL);
    json_t *arguments = json_pack("[s]", program);
    const GPtrArray *words = build->options->words;
    for (guint i = 0; i < words->len; i++)
        json_array_append_new(arguments, json_string_nocheck(words->pdata[i]));
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *file = g_canonicalize_filename(job->input->word, folder);
    g_autofree char *output = g_canonicalize_filename(job->output ? job->output : "-", folder);
    return json_pack("{ss so ss ss}", "directory", folder, "arguments", arguments, "file", file,
                     "output", output);
}

/* Replaces the entry with the same output, and drops those whose source has gone. */
static bool add_entry(const char *folder, const char *name, json_t *entry, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    json_auto_t *before = json_load_file(path, 0, NULL);
    json_auto_t *after = json_array();
    for (size_t i = 0; i < json_array_size(before); i++) {
        json_t *other = json_array_get(before, i);
        const char *file = json_string_value(json_object_get(other, "file"));
        if (!json_object_get(other, "arguments") ||
            (!json_equal(json_object_get(other, "output"), json_object_get(entry, "output")) &&
             file && g_file_test(file, G_FILE_TEST_EXISTS)))
            json_array_append(after, other);
    }
    json_array_append(after, entry);
    g_autofree char *text = json_dumps(after, JSON_INDENT(2));
    if (!text)
        return aicpu_refuse(error, "%s cannot hold a command that is not UTF-8", path);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

/* CMake rewrites its file whenever it runs again, so the entries are kept in a second one too. */
bool compile_commands_record(const struct build *build, GError **error)
{
    const char *folder = build->options->database_folder;
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return aicpu_refuse(error, "%s: %s", folder, g_strerror(errno));
    flock(lock, LOCK_EX);
    bool has_succeeded = true;
    for (size_t i = 0; i < build->job_count && has_succeeded; i++) {
        json_auto_t *entry = describe(build, &build->jobs[i]);
        has_succeeded = add_entry(folder, AICPU_OWN_DATABASE, entry, error) &&
                        add_entry(folder, "compile_commands.json", entry, error);
    }
    close(lock);
    return has_succeeded;
}
