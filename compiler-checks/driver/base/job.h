/* job.h: the state of one call of aicpu-cc (a build), and of each source in it (a job). */
#ifndef AICPU_DRIVER_BASE_JOB_H
#define AICPU_DRIVER_BASE_JOB_H

#include "driver/base/back_end.h"
#include "driver/base/workspace.h"
#include "frontend/installation.h"
#include "frontend/name_clash.h"
#include "frontend/translation_unit.h"

/* The translation of ARM source (arm_source.h), for one back end. */
struct arm_attempt {
    char *preprocessed; /* where the preprocessor writes, once it has started */
    char *translated;   /* the text to compile in place of the source, or null */
    bool uses_fp16;
    struct child preprocessor;
};

/* A compile for one kind of core, beside the host's (device_passes.h). */
struct device_pass {
    char *compiled;
    char *dependencies;
    struct child compiler;
};

/* What a file of assembly says about the AI Core source that it came from (cores/assembly.h). */
struct assembled_source {
    struct aicpu_views views;
    GPtrArray *core_functions;
};

/* The compilation of one source. */
struct job {
    const struct aicpu_input *input;
    struct aicpu_unit *unit; /* null for plain C and C++, which are not rewritten */
    char *output;            /* where its result belongs; null if it has none */
    char *compiled;          /* where the back end writes */
    char *image;             /* where objcopy writes, once that has started */
    char *dependencies;      /* where the back end writes the rule for make */
    char *facts;             /* where aicpu-lint writes the facts, once it has started */
    char *findings;
    const struct back_end *back_end; /* of the latest attempt */
    struct arm_attempt arm;          /* the same */
    struct assembled_source assembled;
    struct aicpu_clash clash;
    char *header_copy;           /* the root of the headers that lack those names, or null */
    struct child before_hiding;  /* the compile that failed because of them */
    bool host_has_device_macros; /* its pass has them, although the vendor's does not */
    bool is_linted;              /* the findings have been printed */
    struct child compiler;
    struct child first_compiler; /* the failed first attempt, once a second has started */
    struct child linter;
    struct child objcopy;
    struct device_pass device_passes[AICPU_PASSES]; /* the host's entry stays empty */
    GPtrArray *merge_steps; /* the commands left to run, once the merge has begun (cores/merge.h) */
    struct child merger;
};

struct build {
    const struct aicpu_options *options;
    struct aicpu_installation installation;
    struct workspace workspace;
    struct back_ends back_ends;
    struct job *jobs; /* in the order of the inputs */
    size_t job_count;
};

static inline const struct aicpu_views *job_views(const struct job *job)
{
    return job->unit ? &job->unit->views : &job->assembled.views;
}

/* Where the back end has written the code that serves for a pass. */
static inline const char *job_result_of(const struct job *job, enum aicpu_pass pass)
{
    const char *own = job->device_passes[aicpu_pass_for(job_views(job), pass)].compiled;
    return own ? own : job->compiled;
}

static inline void arm_attempt_clear(struct arm_attempt *attempt)
{
    g_free(attempt->preprocessed);
    g_free(attempt->translated);
    child_clear(&attempt->preprocessor);
    *attempt = (struct arm_attempt){ 0 };
}

static inline void device_pass_clear(struct device_pass *pass)
{
    g_free(pass->compiled);
    g_free(pass->dependencies);
    child_clear(&pass->compiler);
    *pass = (struct device_pass){ 0 };
}

static inline bool build_combines_objects(const struct build *build)
{
    return build->options->goal == AICPU_GOAL_LINK || build->options->goal == AICPU_GOAL_ARCHIVE;
}

/* The program, library or archive that the objects go into. */
static inline const char *build_product(const struct build *build)
{
    if (build->options->output)
        return build->options->output;
    return build->options->goal == AICPU_GOAL_ARCHIVE ? "a.a" : "a.out";
}

#endif
