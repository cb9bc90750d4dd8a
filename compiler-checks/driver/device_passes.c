#include "driver/device_passes.h"

#include <string.h>

#include "driver/base/diagnostics.h"
#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "driver/command.h"
#include "frontend/string_list.h"

static bool is_needed(const struct job *job, enum aicpu_pass pass)
{
    return aicpu_pass_for(job_views(job), pass) == pass &&
           aicpu_pass_for(job_views(job), AICPU_PASS_HOST) != pass;
}

/* The back end names coverage notes and similar files after its output, so that may have to lie
 * beside the host's. */
static char *name_output(struct build *build, const struct job *job, enum aicpu_pass pass)
{
    const struct aicpu_options *options = build->options;
    const char *kind = pass == AICPU_PASS_CUBE ? "aic" : "aiv";
    if (!job->output)
        return NULL;
    if (options->goal == AICPU_GOAL_PREPROCESS || !options->writes_side_files ||
        g_str_equal(job->output, "-") || !file_is_ordinary(job->output))
        return workspace_path(&build->workspace, kind);

    g_autofree char *suffix = g_strdup_printf(".%s.o", kind);
    char *path = file_with_suffix(job->output, suffix);
    if (!options->is_dry_run)
        aicpu_strings_add(build->workspace.temporaries, path);
    return path;
}

bool device_passes_start(struct build *build, struct job *job, GPtrArray *command, GError **error)
{
    /* Making a command writes the mirror, so no compiler may be reading that yet. */
    g_autoptr(GPtrArray) for_cube = aicpu_strings_new();
    g_autoptr(GPtrArray) for_vector = aicpu_strings_new();
    GPtrArray *const commands[AICPU_PASSES] = { command, for_cube, for_vector };
    for (enum aicpu_pass pass = AICPU_PASS_CUBE; pass <= AICPU_PASS_VECTOR; pass++) {
        struct device_pass *own = &job->device_passes[pass];
        device_pass_clear(own);
        own->compiler.owner = job;
        if (!is_needed(job, pass))
            continue;
        own->compiled = name_output(build, job, pass);
        if (!command_for_device_pass(commands[pass], build, job, pass, error))
            return false;
    }
    for (enum aicpu_pass pass = 0; pass < AICPU_PASSES; pass++) {
        struct child *child =
            pass == AICPU_PASS_HOST ? &job->compiler : &job->device_passes[pass].compiler;
        if (commands[pass]->len &&
            !workspace_start(&build->workspace, commands[pass], NULL, child, error))
            return false;
    }
    return true;
}

bool device_passes_are_running(const struct job *job)
{
    return job->device_passes[AICPU_PASS_CUBE].compiler.id ||
           job->device_passes[AICPU_PASS_VECTOR].compiler.id;
}

bool device_passes_have_failed(const struct job *job)
{
    return job->compiler.status || job->device_passes[AICPU_PASS_CUBE].compiler.status ||
           job->device_passes[AICPU_PASS_VECTOR].compiler.status;
}

/* Adds one file's text to another, unless that has it already. make takes several rules for one
 * target as the union of their dependencies. */
static bool append_text(const struct build *build, const char *path, const char *more,
                        GError **error)
{
    if (!path || !more)
        return true;
    g_autoptr(GString) text = workspace_read(&build->workspace, path);
    g_autoptr(GString) addition = workspace_read(&build->workspace, more);
    return strstr(text->str, addition->str) ||
           file_write(path, g_string_append(text, addition->str), error);
}

/* Whether the host's first error is in code that was written for the host alone. */
static bool fails_in_host_code(const struct job *job)
{
    g_autofree char *message = diagnostics_first_error(job->compiler.log->str);
    for (guint i = 0; i < job->unit->sources->len; i++) {
        const struct aicpu_source *source = job->unit->sources->pdata[i];
        const size_t length = strlen(source->path);
        if (g_str_has_prefix(message, source->path) && message[length] == ':')
            return aicpu_line_depends_on_pass(
                source->text, (unsigned)g_ascii_strtoull(message + length + 1, NULL, 10));
    }
    return false;
}

/* A file may need the device's macros in its host code too. It still builds, with the vector
 * pass in the place of the host's. */
static bool replace_host_pass(const struct build *build, struct job *job, GError **error)
{
    if (!build->options->hides_warnings) {
        g_autofree char *reason = diagnostics_first_error(job->compiler.log->str);
        report("warning",
               "%s compiles only with the macros of a device pass, such as __NPU_ARCH__, so its "
               "host code gets them too; the vendor's compiler does not define them for the host",
               job->input->word);
        report("note", "%s", reason);
    }
    job->host_has_device_macros = true;
    job->compiler.status = 0;
    g_string_truncate(job->compiler.log, 0);
    if (!job->compiled)
        return true;
    g_autoptr(GString) contents = file_read(job->device_passes[AICPU_PASS_VECTOR].compiled);
    return file_write(job->compiled, contents, error);
}

bool device_passes_collect(struct build *build, struct job *job, GError **error)
{
    const struct child *cube = &job->device_passes[AICPU_PASS_CUBE].compiler;
    const struct child *vector = &job->device_passes[AICPU_PASS_VECTOR].compiler;
    if (job->compiler.status && job->unit && vector->log && !fails_in_host_code(job)) {
        /* The device passes repeat the real errors in the code that all passes see. The host's
         * others only come from what its macros hide, and would not stop the build. */
        if (vector->status || cube->status)
            g_string_truncate(job->compiler.log, 0);
        else if (!replace_host_pass(build, job, error))
            return false;
    }

    for (enum aicpu_pass pass = AICPU_PASS_CUBE; pass <= AICPU_PASS_VECTOR; pass++) {
        struct device_pass *own = &job->device_passes[pass];
        if (!own->compiler.log)
            continue;
        g_autoptr(GString) log = g_steal_pointer(&own->compiler.log);
        diagnostics_add_new(job->compiler.log, log->str);
        if (!job->compiler.status)
            job->compiler.status = own->compiler.status;
        if (!append_text(build, job->dependencies, own->dependencies, error) ||
            (build->options->goal == AICPU_GOAL_PREPROCESS &&
             !append_text(build, job->compiled, own->compiled, error)))
            return false;
    }
    return true;
}
