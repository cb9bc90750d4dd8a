/* compile.c: compiles the jobs, as many at once as there are CPUs.
 *
 * For each job the compiler and aicpu-lint run side by side. If the compiler refuses the source,
 * the other back end may get a second attempt (base/back_end.h). Then objcopy finishes the object
 * (image.h).
 */
#include <sys/stat.h>

#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "driver/build.h"
#include "driver/image.h"
#include "driver/instrument.h"
#include "driver/mirror/mirror.h"
#include "driver/mirror/prefix_map.h"
#include "driver/run_lint.h"
#include "findings/finding.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

/* Whether objcopy may have to finish the object. */
static bool makes_image(const struct build *build, const struct job *job)
{
    return job->unit && build->options->goal <= AICPU_GOAL_OBJECT && !build->options->is_dry_run;
}

static const char *goal_flag(enum aicpu_goal goal)
{
    switch (goal) {
    case AICPU_GOAL_ASSEMBLY:
        return "-S";
    case AICPU_GOAL_SYNTAX:
        return "-fsyntax-only";
    case AICPU_GOAL_PREPROCESS:
        return "-E";
    default:
        return "-c";
    }
}

/* Flags that the user's own may override. */
static void add_defaults(GPtrArray *command, const struct build *build, const struct job *job)
{
    /* The back end writes to a log, so it cannot see the terminal itself. */
    if (aicpu_stream_takes_colour(stderr))
        aicpu_strings_add(command, "-fdiagnostics-color=always");
    /* Reports find the line of an acl call by its return address, which a tail call would lose. */
    if (job->input->language == AICPU_LANGUAGE_HOST)
        aicpu_strings_add(command, "-fno-optimize-sibling-calls");
    if (!build->options->sets_debug_level)
        aicpu_strings_add(command, "-g1");
    /* A frame that is larger than the stack's guard would step over it, into the host's memory.
     * A kernel may call into any file. On AArch64, clang before 18 calls this flag unused. */
    aicpu_strings_add(command, "-fstack-clash-protection");
    if (job->back_end->is_clang)
        aicpu_strings_add(command, "-Qunused-arguments");
}

/* Makes a function that lacks a return statement return at its end, where the compiler would let it
 * run into the next function. g++ has no flag for that, but behaves so whenever it checks for
 * unreachable code and not for missing returns. */
static void tolerate_missing_returns(GPtrArray *command, const struct build *build,
                                     const struct job *job)
{
    if (job->back_end->is_clang)
        aicpu_strings_add(command, "-fno-strict-return");
    else if (!build->options->sanitizes_undefined)
        aicpu_strings_add(command, "-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error");
    aicpu_strings_add(command, "-fno-sanitize=return");
}

static void add_outputs(GPtrArray *command, struct build *build, struct job *job)
{
    const struct aicpu_options *options = build->options;
    aicpu_strings_add(command, goal_flag(options->goal));
    if (job->output) {
        /* The back end writes straight to the output where it can, because it names coverage notes
         * and similar files after that path. */
        const bool is_direct = options->goal != AICPU_GOAL_PREPROCESS &&
                               (!makes_image(build, job) || file_is_ordinary(job->output));
        job->compiled =
            is_direct ? g_strdup(job->output) : workspace_path(&build->workspace, "compiled");
        aicpu_strings_add(command, "-o", job->compiled);
    }

    if (!options->writes_dependencies && !options->dependency_file)
        return;
    job->dependencies = workspace_path(&build->workspace, "dependencies");
    aicpu_strings_add(command, "-MF", job->dependencies);
    if (!options->names_dependency_target && options->goal < AICPU_GOAL_SYNTAX)
        aicpu_strings_add(command, "-MQ",
                          build_combines_objects(build) ? build_product(build) : job->output);
    else if (job->compiled)
        workspace_add_alias(&build->workspace, job->compiled, job->output);
}

static bool start_compiler(struct build *build, struct job *job, GError **error)
{
    const struct aicpu_options *options = build->options;
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    if (options->launcher)
        aicpu_strings_add(command, options->launcher);
    aicpu_strings_extend(command, job->back_end->command);
    add_defaults(command, build, job);
    aicpu_add_language_flags(command, &build->installation, options, job->input);
    aicpu_strings_extend(command, options->common_flags);
    aicpu_strings_extend(command, options->compile_flags);
    if (job->back_end->is_substitute)
        back_end_add_substitute_flags(command);
    if (job->unit) {
        /* A kernel's address must come from the GOT, wherever the kernel is linked. */
        aicpu_strings_add(command, "-fPIC");
        tolerate_missing_returns(command, build, job);
    }
    /* Views of one buffer as several types are everyday in Ascend C. */
    if (job->unit && job->unit->has_aicore_code)
        aicpu_strings_add(command, "-D__AICPU_HAS_CORES__", "-fno-strict-aliasing");
    if (job->input->language == AICPU_LANGUAGE_DEVICE)
        image_add_compile_flags(command, job->back_end->is_clang);
    if (options->checks)
        instrument_add_compile_flags(command, build, job);
    add_outputs(command, build, job);
    return mirror_add_sources(command, build, job, error) &&
           workspace_start(&build->workspace, command, NULL, &job->compiler, error);
}

static bool start_job(struct build *build, struct job *job, GError **error)
{
    job->compiler.owner = job->linter.owner = job->objcopy.owner = job;
    job->back_end = back_ends_first(&build->back_ends, build->options, job->input);
    return start_compiler(build, job, error) &&
           (!lint_applies_to(build, job) || lint_start(build, job, error));
}

static bool start_second_attempt(struct build *build, struct job *job,
                                 const struct back_end *back_end, GError **error)
{
    job->back_end = back_end;
    job->first_compiler = job->compiler;
    job->compiler = (struct child){ .owner = job };
    g_clear_pointer(&job->compiled, g_free);
    g_clear_pointer(&job->dependencies, g_free);
    return start_compiler(build, job, error);
}

static bool deliver(const struct job *job, const char *path, GError **error)
{
    if (g_str_equal(path, job->output))
        return true;
    g_autoptr(GString) contents = file_read(path);
    /* The back end's output may be a hard link into a compiler cache, which must not change. */
    file_remove_output(job->output);
    return file_write(job->output, contents, error);
}

static bool start_image(struct build *build, struct job *job, GError **error)
{
    const bool is_device = job->input->language == AICPU_LANGUAGE_DEVICE;
    struct stat status;
    const char *facts =
        job->facts && !stat(job->facts, &status) && status.st_size ? job->facts : NULL;
    if (facts && !prefix_map_facts(build->options, facts, error))
        return false;
    job->image = workspace_path(&build->workspace, "image.o");
    g_autoptr(GPtrArray) command =
        is_device || facts ? image_command(job->compiled, job->image, is_device, facts) : NULL;
    if (command)
        return workspace_start(&build->workspace, command, NULL, &job->objcopy, error);
    if (is_device)
        return aicpu_refuse(error, "the back end made no ELF object of %s", job->input->word);
    return deliver(job, job->compiled, error);
}

static bool finish_compile(struct build *build, struct job *job, GError **error)
{
    /* If both compilers have refused, show the messages of the system compiler, which the user's
     * flags were written for. */
    const bool is_substitute = job->back_end->is_substitute;
    const struct child *shown = job->compiler.status && is_substitute && job->first_compiler.log
                                    ? &job->first_compiler
                                    : &job->compiler;
    if (!workspace_check_result(&build->workspace, shown, error)) {
        if (job->unit)
            report_possible_launch_errors(job->unit);
        return false;
    }
    if (!is_substitute)
        back_ends_warn_of_missed_checks(&build->back_ends, build->options, job->input,
                                        job->first_compiler.log ? job->first_compiler.log->str
                                                                : NULL);
    return !makes_image(build, job) || start_image(build, job, error);
}

/* Takes the next step for a job, one of whose children has ended. */
static bool advance(struct build *build, struct job *job, GError **error)
{
    if (job->image)
        return workspace_check_result(&build->workspace, &job->objcopy, error) &&
               deliver(job, job->image, error);
    if (job->compiler.id || job->linter.id)
        return true;
    if (job->first_compiler.log)
        return finish_compile(build, job, error);

    /* If a rule is broken, the compiler's messages are left out. They mostly say the same less
     * clearly. */
    if (job->facts && !lint_finish(build, job))
        return false;
    const struct back_end *second = back_ends_second(&build->back_ends, build->options, job->input);
    if (job->compiler.status && second)
        return start_second_attempt(build, job, second, error);
    return finish_compile(build, job, error);
}

/* A failed compile does not stop the others, so that one call shows every file's errors. */
bool build_compile(struct build *build, GError **error)
{
    struct workspace *workspace = &build->workspace;
    const guint cpus = g_get_num_processors();
    bool has_failed = false;
    for (size_t started = 0; started < build->job_count || workspace->running->len;) {
        if (started < build->job_count && workspace->running->len < cpus) {
            if (!start_job(build, &build->jobs[started++], error))
                return false;
            continue;
        }
        const struct child *child = workspace_wait(workspace);
        has_failed |= !child || !advance(build, child->owner, error);
        if (!child || *error)
            return false;
    }
    return !has_failed;
}
