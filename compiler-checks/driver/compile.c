/* compile.c: compiles the jobs, as many at once as there are CPUs.
 *
 * For each job the compiler and aicpu-lint run side by side. Source for ARM is translated before
 * the compile, or after it has failed (arm_source.h). If the compiler still refuses the source, the
 * other back end may get a second attempt (base/back_end.h). Then objcopy finishes the object
 * (image.h). A file with AI Core code may need several compiles (device_passes.h), whose objects
 * are merged before that last step (cores/merge.h). A file that was written for an earlier version
 * of aicpu may need further attempts (upgrade/).
 */
#include <string.h>
#include <sys/stat.h>

#include "driver/arm_source.h"
#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "driver/build.h"
#include "driver/command.h"
#include "driver/cores/assembly.h"
#include "driver/cores/constructors.h"
#include "driver/cores/merge.h"
#include "driver/device_passes.h"
#include "driver/mirror/prefix_map.h"
#include "driver/run_lint.h"
#include "driver/upgrade/host_branch.h"
#include "driver/upgrade/lacking_call.h"
#include "driver/upgrade/name_clash.h"
#include "frontend/error.h"
#include "frontend/string_list.h"
#include "support/log.h"

static bool start_compiler(struct build *build, struct job *job, GError **error)
{
    /* clang's vector pass cannot serve as the host's. Its launches would leave out the arguments
     * that only cube cores read. See __global__ in aicpu_language.h. */
    if (job->unit && job->back_end->is_clang)
        job->unit->views.asks_for_device |= job->unit->views.asks_for_kind;
    child_clear(&job->compiler);
    job->compiler = (struct child){ .owner = job };
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    return command_to_compile(command, build, job, error) &&
           device_passes_start(build, job, command, error);
}

static bool start_preprocessor(struct build *build, struct job *job, GError **error)
{
    job->arm.preprocessor.owner = job;
    job->arm.preprocessed = workspace_path(&build->workspace, "preprocessed");
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    return command_to_preprocess(command, build, job, error) &&
           workspace_start(&build->workspace, command, NULL, &job->arm.preprocessor, error);
}

static bool start_attempt(struct build *build, struct job *job, GError **error)
{
    return arm_source_is_expected(build, job) ? start_preprocessor(build, job, error)
                                              : start_compiler(build, job, error);
}

static bool start_job(struct build *build, struct job *job, GError **error)
{
    job->linter.owner = job->objcopy.owner = job;
    /* Preprocessing never fails for a missing declaration, so it must see all of them. */
    if (job->unit && build->options->goal == AICPU_GOAL_PREPROCESS)
        job->unit->views.may_use_high_level = true;
    job->back_end = back_ends_first(&build->back_ends, build->options, job->input);
    return start_attempt(build, job, error) &&
           (!lint_applies_to(build, job) || lint_start(build, job, error));
}

/* Each back end has its own macros and headers, so the second needs its own translation. */
static bool start_second_attempt(struct build *build, struct job *job,
                                 const struct back_end *back_end, GError **error)
{
    const bool is_arm_source = job->arm.translated || arm_source_is_expected(build, job);
    job->back_end = back_end;
    job->first_compiler = job->compiler;
    job->compiler = (struct child){ 0 };
    arm_attempt_clear(&job->arm);
    return is_arm_source ? start_preprocessor(build, job, error)
                         : start_compiler(build, job, error);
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
    const enum image_kind kind = job_image_kind(build, job);
    struct stat status;
    const char *facts =
        job->facts && !stat(job->facts, &status) && status.st_size ? job->facts : NULL;
    if (facts && !prefix_map_facts(build->options, facts, error))
        return false;
    job->image = workspace_path(&build->workspace, "image.o");
    g_autoptr(GPtrArray) command = image_command(job->compiled, job->image, kind, facts);
    if (command)
        return workspace_start(&build->workspace, command, NULL, &job->objcopy, error);
    if (kind == IMAGE_KERNELS)
        return aicpu_refuse(error, "the back end made no ELF object of %s", job->input->word);
    return deliver(job, job->compiled, error);
}

/* If both compilers have refused, this is the system compiler, which the user's flags were written
 * for. But g++ has no __fp16, and its complaint about that would hide the real mistake. */
static struct child *attempt_to_show(struct job *job)
{
    if (job->compiler.status && job->before_hiding.log)
        return &job->before_hiding;
    const GString *first_log = job->first_compiler.log;
    const bool have_both_refused = job->compiler.status && first_log;
    return have_both_refused && job->back_end->is_substitute && !strstr(first_log->str, "__fp16")
               ? &job->first_compiler
               : &job->compiler;
}

/* Goes back to the first back end. */
static bool start_with_hidden_names(struct build *build, struct job *job, GError **error)
{
    struct child *refusal = attempt_to_show(job);
    if (refusal != &job->before_hiding) {
        job->before_hiding = *refusal;
        *refusal = (struct child){ 0 };
    }
    child_clear(&job->first_compiler);
    job->first_compiler = (struct child){ 0 };
    arm_attempt_clear(&job->arm);
    job->back_end = back_ends_first(&build->back_ends, build->options, job->input);
    return name_clash_hide(build, job, error) && start_attempt(build, job, error);
}

/* Only the host's pass runs constructors. So if it does not see a variable that needs one, it is
 * compiled again with the macros of the device. */
static bool needs_device_macros(const struct build *build, struct job *job)
{
    if (job->compiler.status || !job->unit || !job->unit->views.asks_for_device ||
        job->host_has_device_macros || !job_makes_image(build, job))
        return false;
    const char *variable = constructors_find_within_reach(job);
    if (variable && !build->options->hides_warnings)
        report("warning",
               "%s constructs the variable with the symbol %s only with the macros of a device "
               "pass, such as __NPU_ARCH__, so its host code gets them too; make the variable "
               "constexpr, or define it for the host too",
               job->input->word, variable);
    job->host_has_device_macros = variable != NULL;
    return job->host_has_device_macros;
}

/* Runs the next step of the merge, or goes on to the image if none is left. */
static bool continue_merge(struct build *build, struct job *job, GError **error)
{
    if (!job->merge_steps->len)
        return start_image(build, job, error);
    child_clear(&job->merger);
    job->merger = (struct child){ .owner = job };
    g_autoptr(GPtrArray) command = g_ptr_array_steal_index(job->merge_steps, 0);
    return workspace_start(&build->workspace, command, NULL, &job->merger, error);
}

static bool finish_compile(struct build *build, struct job *job, GError **error)
{
    const bool is_substitute = job->back_end->is_substitute;
    lacking_calls_refuse(build, job);
    const struct child *shown = attempt_to_show(job);
    if (shown->status)
        aicpu_explain_compiler_log(shown->log, job->unit && job->unit->views.has_aicore_code);
    if (!workspace_check_result(&build->workspace, shown, error)) {
        if (job->unit)
            report_possible_launch_errors(job->unit);
        arm_source_explain_failure(build, job);
        return false;
    }
    name_clash_warn(build, job);
    host_branch_warn(build, job);
    if (!is_substitute)
        back_ends_warn_of_missed_checks(&build->back_ends, build->options, job->input,
                                        job->first_compiler.log ? job->first_compiler.log->str
                                                                : NULL);
    if (job_joins_assembly(build, job))
        return assembly_join(job, error);
    if (!job_makes_image(build, job))
        return true;
    if (job_views(job)->has_aicore_code)
        return merge_prepare(build, job, error) && continue_merge(build, job, error);
    return start_image(build, job, error);
}

/* If the preprocessor has failed, the compiler will report the cause. */
static bool finish_preprocessing(struct build *build, struct job *job, GError **error)
{
    if (!job->arm.preprocessor.status && !arm_source_translate(build, job, error))
        return false;
    const bool has_compiled = job->compiler.log;
    return (has_compiled && !job->arm.translated) || start_compiler(build, job, error);
}

/* Takes the next step for a job, one of whose children has ended. */
static bool advance(struct build *build, const struct child *ended, GError **error)
{
    struct job *job = ended->owner;
    if (ended == &job->objcopy)
        return workspace_check_result(&build->workspace, ended, error) &&
               deliver(job, job->image, error);
    if (ended == &job->merger)
        return workspace_check_result(&build->workspace, ended, error) &&
               continue_merge(build, job, error);
    if (ended == &job->arm.preprocessor && !finish_preprocessing(build, job, error))
        return false;
    /* The compiler of a translated text does not see #warning, and the like. */
    if (ended == &job->compiler && job->arm.translated)
        g_string_prepend(job->compiler.log, job->arm.preprocessor.log->str);
    if (job->arm.preprocessor.id || job->compiler.id || job->linter.id ||
        device_passes_are_running(job))
        return true;

    /* If a rule is broken, the compiler's messages are left out. They mostly say the same less
     * clearly. */
    if (job->facts && !job->is_linted && !lint_finish(build, job))
        return false;
    job->is_linted = true;
    if (job->unit && device_passes_have_failed(job) &&
        aicpu_views_skip_high_level(&job->unit->views)) {
        job->unit->views.may_use_high_level = true;
        return start_compiler(build, job, error);
    }
    if (!device_passes_collect(build, job, error))
        return false;
    if (job->compiler.status && !job->arm.preprocessed && arm_source_is_possible(build, job))
        return start_preprocessor(build, job, error);
    const struct back_end *second =
        back_ends_second(&build->back_ends, build->options, job->input, job->arm.uses_fp16);
    if (job->compiler.status && second && !job->first_compiler.log)
        return start_second_attempt(build, job, second, error);
    if (job->compiler.status && name_clash_find(build, job))
        return start_with_hidden_names(build, job, error);
    if (needs_device_macros(build, job))
        return start_compiler(build, job, error);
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
        has_failed |= !child || !advance(build, child, error);
        if (!child || *error)
            return false;
    }
    return !has_failed;
}
