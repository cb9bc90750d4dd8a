/* build.c: plans a job for each source, names its output files, and runs the stages in order. */
#include "driver/build.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "driver/compile_commands.h"
#include "driver/cores/assembly.h"
#include "driver/instrument.h"
#include "driver/mirror/ccache.h"
#include "frontend/error.h"
#include "frontend/flags.h"
#include "frontend/string_list.h"

/* Passes a question such as -dumpmachine on to the system compiler. */
static bool pass_query(struct build *build, GError **error)
{
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    aicpu_strings_extend(command, build->back_ends.system.command);
    aicpu_strings_extend(command, build->options->common_flags);
    return workspace_run(&build->workspace, command, NULL, error);
}

static bool list_jobs(struct build *build, GError **error)
{
    const struct aicpu_options *options = build->options;
    build->jobs = g_new0(struct job, options->inputs->len);
    build->job_count = 0;
    for (guint i = 0; i < options->inputs->len; i++) {
        const struct aicpu_input *input = &g_array_index(options->inputs, struct aicpu_input, i);
        if (input->language == AICPU_LANGUAGE_LINK_FLAG)
            continue;
        if (g_str_equal(input->word, "-") && aicpu_language_is_dialect(input->language))
            return aicpu_refuse(
                error,
                "a source with launches or kernels must be a file, and not the standard input");
        if (!g_str_equal(input->word, "-") && access(input->word, R_OK))
            return aicpu_refuse(error, "%s: %s", input->word, g_strerror(errno));
        if (input->back_end_language)
            build->jobs[build->job_count++].input = input;
        else if (!build_combines_objects(build))
            report("warning", "%s is unused: it is no source, and nothing is linked", input->word);
    }

    if (!build_combines_objects(build) && options->goal != AICPU_GOAL_SYNTAX && options->output &&
        build->job_count > 1)
        return aicpu_refuse(error, "-o names one file, but each of the %zu sources makes its own",
                            build->job_count);
    return build->job_count || (build_combines_objects(build) && options->inputs->len) ||
           aicpu_refuse(error, "no input files; see aicpu-cc --help");
}

/* Registers an output, which is removed if the call fails. So it must not be one of the user's
 * sources. */
static bool claim_output(struct build *build, const char *path, GError **error)
{
    const GArray *inputs = build->options->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const struct aicpu_input *input = &g_array_index(inputs, struct aicpu_input, i);
        if (input->language != AICPU_LANGUAGE_LINK_FLAG && file_is_same(path, input->word))
            return aicpu_refuse(error, "the output %s is also an input", path);
    }
    if (build->options->goal != AICPU_GOAL_PREPROCESS &&
        g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        aicpu_language_is_dialect(aicpu_input_classify(path, NULL).language))
        return aicpu_refuse(error, "the output %s would overwrite a source file", path);
    if (!build->options->is_dry_run)
        aicpu_strings_add(build->workspace.outputs, path);
    return true;
}

/* Names an object that only the link needs. */
static char *name_intermediate(struct build *build, const struct job *job, const char *base)
{
    struct workspace *workspace = &build->workspace;
    g_autofree char *name = g_strconcat(base, ".o", NULL);
    char *path = workspace_path(workspace, name);
    if (build->options->writes_side_files && file_is_ordinary(build_product(build))) {
        /* The side files must outlive the call, so the object goes beside the product. */
        g_autofree char *temporary = path;
        path = g_strconcat(build_product(build), "-", name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) ||
            g_ptr_array_find_with_equal_func(workspace->temporaries, path, g_str_equal, NULL)) {
            g_free(path);
            path = g_strconcat(build_product(build), "-", strrchr(temporary, '/') + 1, NULL);
        }
        aicpu_strings_add(workspace->temporaries, path);
    }
    /* clang looks for the linker's inputs even in a dry run. */
    if (build->options->is_dry_run)
        g_file_set_contents(path, "", 0, NULL);
    else
        workspace_add_alias(workspace, path, job->input->word);
    return path;
}

static char *name_output(struct build *build, const struct job *job)
{
    const struct aicpu_options *options = build->options;
    g_autofree char *base = g_path_get_basename(job->input->word);
    if (build_combines_objects(build))
        return name_intermediate(build, job, base);
    if (options->goal == AICPU_GOAL_SYNTAX)
        return NULL;
    if (options->output || options->goal == AICPU_GOAL_PREPROCESS)
        return g_strdup(options->output ? options->output : "-");
    if (options->goal == AICPU_GOAL_OBJECT && aicpu_input_is_header(job->input))
        return g_strconcat(job->input->word, ".gch", NULL);
    return file_with_suffix(base, options->goal == AICPU_GOAL_OBJECT ? ".o" : ".s");
}

/* Null if the job writes no dependencies. */
static char *name_dependency_file(const struct build *build, const struct job *job)
{
    const struct aicpu_options *options = build->options;
    if (options->dependency_file || !options->writes_dependencies)
        return g_strdup(options->dependency_file);
    g_autofree char *base = g_path_get_basename(job->input->word);
    const char *model = build_combines_objects(build) ? build_product(build) : options->output;
    return file_with_suffix(model && file_is_ordinary(model) ? model : base, ".d");
}

static bool claim_outputs(struct build *build, GError **error)
{
    if (build_combines_objects(build) && !claim_output(build, build_product(build), error))
        return false;
    GPtrArray *claimed = build->workspace.outputs;
    for (size_t i = 0; i < build->job_count; i++) {
        struct job *job = &build->jobs[i];
        job->output = name_output(build, job);
        if (job->output && !build_combines_objects(build) && file_is_ordinary(job->output)) {
            if (g_ptr_array_find_with_equal_func(claimed, job->output, g_str_equal, NULL))
                return aicpu_refuse(error,
                                    "two sources would both be compiled to %s; compile "
                                    "each with its own -o",
                                    job->output);
            if (!claim_output(build, job->output, error))
                return false;
        }
        g_autofree char *dependencies = name_dependency_file(build, job);
        if (dependencies && !claim_output(build, dependencies, error))
            return false;
    }
    return true;
}

static bool load_units(struct build *build, GError **error)
{
    bool has_errors = false;
    for (size_t i = 0; i < build->job_count; i++) {
        struct job *job = &build->jobs[i];
        if (build->options->goal <= AICPU_GOAL_OBJECT)
            assembly_recognise(job);
        if (!aicpu_language_is_dialect(job->input->language))
            continue;
        job->unit = aicpu_unit_load(build->options, job->input, error);
        if (!job->unit)
            return false;
        has_errors |= report_certain_launch_errors(job->unit);
    }
    return !has_errors &&
           (!build->job_count ||
            back_ends_identify(&build->back_ends, build->options, &build->workspace, error));
}

static bool deliver_dependencies(const struct build *build, GError **error)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (size_t i = 0; i < build->job_count && build->jobs[i].dependencies; i++) {
        const struct job *job = &build->jobs[i];
        g_autoptr(GString) rule = workspace_read(&build->workspace, job->dependencies);
        g_string_append(rules, rule->str);

        /* Sources that share a dependency file each add their rule to it. */
        g_autofree char *path = name_dependency_file(build, job);
        g_autofree char *next =
            i + 1 < build->job_count ? name_dependency_file(build, job + 1) : NULL;
        if (g_strcmp0(path, next) == 0)
            continue;
        if (!file_write(path, rules, error))
            return false;
        g_string_truncate(rules, 0);
    }
    return true;
}

static bool deliver_preprocessed(const struct build *build, GError **error)
{
    for (size_t i = 0; i < build->job_count; i++) {
        g_autoptr(GString) text = workspace_read(&build->workspace, build->jobs[i].compiled);
        ccache_complete_key(text, build, &build->jobs[i]);
        if (!file_write(build->jobs[i].output, text, error))
            return false;
    }
    return true;
}

static bool run_stages(struct build *build, GError **error)
{
    const struct aicpu_options *options = build->options;
    if (options->queries_back_end && !options->inputs->len)
        return pass_query(build, error);
    if (!instrument_validate(options, error) || !list_jobs(build, error) ||
        !claim_outputs(build, error) ||
        (options->database_folder && !compile_commands_record(build, error)) ||
        !load_units(build, error) || !build_compile(build, error))
        return false;
    if (options->is_dry_run)
        return options->goal != AICPU_GOAL_LINK || build_link(build, error);
    if (!deliver_dependencies(build, error))
        return false;

    switch (options->goal) {
    case AICPU_GOAL_LINK:
        return build_link(build, error);
    case AICPU_GOAL_ARCHIVE:
        return build_archive(build, error);
    case AICPU_GOAL_PREPROCESS:
        return deliver_preprocessed(build, error);
    default:
        return true;
    }
}

static void clear_job(struct job *job)
{
    if (job->unit)
        aicpu_unit_free(job->unit);
    g_free(job->output);
    g_free(job->compiled);
    g_free(job->image);
    g_free(job->dependencies);
    g_free(job->facts);
    g_free(job->findings);
    g_clear_pointer(&job->assembled.core_functions, g_ptr_array_unref);
    g_clear_pointer(&job->clash.names, g_ptr_array_unref);
    g_free(job->header_copy);
    child_clear(&job->before_hiding);
    arm_attempt_clear(&job->arm);
    child_clear(&job->compiler);
    child_clear(&job->first_compiler);
    child_clear(&job->linter);
    child_clear(&job->objcopy);
    for (enum aicpu_pass pass = 0; pass < AICPU_PASSES; pass++)
        device_pass_clear(&job->device_passes[pass]);
    g_clear_pointer(&job->merge_steps, g_ptr_array_unref);
    child_clear(&job->merger);
}

/* Returns a name that depends only on the current folder and the inputs. See workspace_open(). */
static char *name_call(const struct aicpu_options *options)
{
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GString) text = g_string_new(folder);
    for (guint i = 0; i < options->inputs->len; i++)
        g_string_append_printf(text, "\n%s",
                               g_array_index(options->inputs, struct aicpu_input, i).word);
    return g_strdup_printf("%08x", g_string_hash(text));
}

bool build_run(const struct aicpu_options *options, GError **error)
{
    struct build build = { .options = options };
    g_autofree char *name = name_call(options);
    bool has_succeeded = false;
    if (aicpu_installation_find(&build.installation, error) &&
        back_ends_find(&build.back_ends, error) && workspace_open(&build.workspace, name, error)) {
        has_succeeded = run_stages(&build, error);
        workspace_close(&build.workspace, has_succeeded);
    }

    for (size_t i = 0; i < build.job_count; i++)
        clear_job(&build.jobs[i]);
    g_free(build.jobs);
    back_ends_clear(&build.back_ends);
    aicpu_installation_clear(&build.installation);
    return has_succeeded;
}
