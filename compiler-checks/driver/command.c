#include "driver/command.h"

#include "driver/arm_source.h"
#include "driver/base/files.h"
#include "driver/cores/assembly.h"
#include "driver/instrument.h"
#include "driver/mirror/mirror.h"
#include "driver/upgrade/header_copy.h"
#include "findings/finding.h"
#include "frontend/string_list.h"

enum image_kind job_image_kind(const struct build *build, const struct job *job)
{
    if (job->input->language == AICPU_LANGUAGE_DEVICE)
        return IMAGE_KERNELS;
    return aicpu_input_is_device_code(build->options, job->input) ? IMAGE_LIBRARY : IMAGE_HOST;
}

bool job_makes_image(const struct build *build, const struct job *job)
{
    return (job->unit || job_views(job)->has_aicore_code ||
            job_image_kind(build, job) == IMAGE_LIBRARY) &&
           build->options->goal <= AICPU_GOAL_OBJECT && !build->options->is_dry_run;
}

bool job_joins_assembly(const struct build *build, const struct job *job)
{
    return job->unit && job->unit->views.has_aicore_code &&
           build->options->goal == AICPU_GOAL_ASSEMBLY && !build->options->is_dry_run;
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

/* With g++'s marks, a breakpoint also finds a line that only makes an inlined call. But g++ 12 puts
 * none into a template or a generic lambda, and gdb then finds no line there at all. */
static const char *statement_marks_flag(const struct aicpu_unit *unit)
{
    for (guint i = 0; i < unit->sources->len; i++) {
        const struct aicpu_source *source = unit->sources->pdata[i];
        if (!source->is_own_header &&
            g_regex_match_simple("\\btemplate\\s*<|\\]\\s*\\([^)]*\\bauto\\b", source->text,
                                 G_REGEX_RAW, 0))
            return "-gno-statement-frontiers";
    }
    return "-gstatement-frontiers";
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
    /* The driver itself explains a call that aicpu lacks. */
    if (!job->unit)
        aicpu_strings_add(command, "-DAICPU_NO_LACKING_MACROS");
    if (!build->options->sets_debug_level)
        aicpu_strings_add(command, "-g1");
    else if (!job->back_end->is_clang && job->unit)
        aicpu_strings_add(command, statement_marks_flag(job->unit));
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

static void add_aicore_flags(GPtrArray *command, const struct job *job)
{
    /* Views of one buffer as several types are everyday in Ascend C. */
    aicpu_strings_add(command, "-fno-strict-aliasing");
    /* The driver reads from the object what refers to what (cores/kernels.h). */
    aicpu_strings_add(command, "-fno-lto", "-ffunction-sections", "-fdata-sections");
    if (!aicpu_views_differ(&job->unit->views))
        return;
    /* The passes share their variables, so the optimiser must not assume that it sees every use of
     * a static one. clang has no flag for that, so aicpu_core_launch.h tells it. Nor may g++ assume
     * which registers a callee changes, because a stub may take its place. */
    if (job->back_end->is_clang)
        aicpu_strings_add(command, "-D__AICPU_SHARES_VARIABLES__");
    else
        aicpu_strings_add(command, "-fno-toplevel-reorder", "-fno-ipa-ra");
}

static void add_pass_flags(GPtrArray *command, const struct build *build, const struct job *job,
                           enum aicpu_pass pass)
{
    const struct aicpu_views *views = job_views(job);
    pass = aicpu_pass_for(views, pass);
    if (!job->unit && views->has_aicore_code) {
        assembly_add_pass_flag(command, pass);
    } else if (pass == AICPU_PASS_HOST && job->host_has_device_macros) {
        aicpu_add_pass_flags(command, build->options, views, AICPU_PASS_VECTOR);
        aicpu_strings_add(command, "-D__AICPU_HOST_PASS__");
    } else {
        aicpu_add_pass_flags(command, build->options, views, pass);
    }
}

static void add_compiler(GPtrArray *command, const struct build *build, const struct job *job,
                         enum aicpu_pass pass)
{
    const struct aicpu_options *options = build->options;
    aicpu_strings_extend(command, job->back_end->command);
    add_defaults(command, build, job);
    aicpu_add_language_flags(command, &build->installation, options, job->input);
    add_pass_flags(command, build, job, pass);
    aicpu_clash_add_flags(command, &job->clash);
    aicpu_strings_extend(command, options->common_flags);
    aicpu_strings_extend(command, options->compile_flags);
    if (job->back_end->is_substitute)
        back_end_add_substitute_flags(command);
    /* A plain file's build is clean under g++, and clang's own warnings must not end it. */
    if (job->back_end->is_substitute && !job->unit)
        aicpu_strings_add(command, "-Wno-error");
    if (job->unit) {
        /* A kernel's address must come from the GOT, wherever the kernel is linked. */
        aicpu_strings_add(command, "-fPIC");
        tolerate_missing_returns(command, build, job);
    }
    if (job->unit && job->unit->views.has_aicore_code)
        add_aicore_flags(command, job);
    image_add_compile_flags(command, job_image_kind(build, job), job->back_end->is_clang);
    arm_source_add_flags(command, build, job);
    if (options->checks)
        instrument_add_compile_flags(command, build, job);
}

/* Chooses where the back end writes the job's result. */
static void name_compiled(struct build *build, struct job *job)
{
    if (!job->output || job->compiled)
        return;
    /* The back end writes straight to the output where it can, because it names coverage notes and
     * similar files after that path. */
    const bool is_read_back = job_makes_image(build, job) || job_joins_assembly(build, job);
    const bool is_direct = build->options->goal != AICPU_GOAL_PREPROCESS &&
                           (!is_read_back || file_is_ordinary(job->output));
    job->compiled =
        is_direct ? g_strdup(job->output) : workspace_path(&build->workspace, "compiled");
}

/* `output` is the command's -o, or null. `path` is set to where the rule will be written. */
static void add_dependency_flags(GPtrArray *command, struct build *build, const struct job *job,
                                 const char *output, char **path)
{
    const struct aicpu_options *options = build->options;
    if (!options->writes_dependencies && !options->dependency_file)
        return;
    g_free(*path);
    *path = workspace_path(&build->workspace, "dependencies");
    aicpu_strings_add(command, "-MF", *path);
    if (!options->names_dependency_target && options->goal < AICPU_GOAL_SYNTAX)
        aicpu_strings_add(command, "-MQ",
                          build_combines_objects(build) ? build_product(build) : job->output);
    else if (output && job->output)
        workspace_add_alias(&build->workspace, output, job->output);
}

static bool add_sources(GPtrArray *command, struct build *build, const struct job *job,
                        GError **error)
{
    return mirror_add_sources(command, build, job, error) &&
           (!job->header_copy || header_copy_use(command, build, job->header_copy, error));
}

bool command_to_compile(GPtrArray *command, struct build *build, struct job *job, GError **error)
{
    if (build->options->launcher)
        aicpu_strings_add(command, build->options->launcher);
    add_compiler(command, build, job, AICPU_PASS_HOST);
    aicpu_strings_add(command, goal_flag(build->options->goal));
    name_compiled(build, job);
    if (job->compiled)
        aicpu_strings_add(command, "-o", job->compiled);
    if (job->arm.translated) {
        arm_source_add_translation(command, job);
        return true;
    }
    add_dependency_flags(command, build, job, job->compiled, &job->dependencies);
    return add_sources(command, build, job, error);
}

bool command_for_device_pass(GPtrArray *command, struct build *build, struct job *job,
                             enum aicpu_pass pass, GError **error)
{
    struct device_pass *own = &job->device_passes[pass];
    if (build->options->launcher)
        aicpu_strings_add(command, build->options->launcher);
    add_compiler(command, build, job, pass);
    aicpu_strings_add(command, goal_flag(build->options->goal));
    if (own->compiled)
        aicpu_strings_add(command, "-o", own->compiled);
    add_dependency_flags(command, build, job, own->compiled, &own->dependencies);
    return add_sources(command, build, job, error);
}

bool command_to_preprocess(GPtrArray *command, struct build *build, struct job *job, GError **error)
{
    add_compiler(command, build, job, AICPU_PASS_HOST);
    aicpu_strings_add(command, "-E", "-o", job->arm.preprocessed);
    add_dependency_flags(command, build, job, job->arm.preprocessed, &job->dependencies);
    return add_sources(command, build, job, error);
}
