#include "driver/arm_source.h"

#include <string.h>

#include "arm/fp16.h"
#include "arm/translate.h"
#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "frontend/error.h"
#include "frontend/string_list.h"

/* Before this version, clang has another name for the flag below. */
#define CLANG_WITH_NATIVE_HALF_ARGUMENTS 16

static bool is_device_source(const struct build *build, const struct job *job)
{
    return aicpu_input_is_device_code(build->options, job->input) &&
           aicpu_input_is_c_or_cxx(job->input);
}

void arm_source_add_flags(GPtrArray *command, const struct build *build, const struct job *job)
{
    if (AICPU_HOST_IS_ARM || !job->back_end->is_clang || !is_device_source(build, job))
        return;
    /* On x86, clang otherwise refuses __fp16 as a parameter and as a result. */
    const char *version = strstr(build->back_ends.version, "clang version ");
    const bool is_old = !job->back_end->is_substitute && version &&
                        g_ascii_strtoull(version + strlen("clang version "), NULL, 10) <
                            CLANG_WITH_NATIVE_HALF_ARGUMENTS;
    aicpu_strings_add(command, "-Xclang",
                      is_old ? "-fallow-half-arguments-and-returns"
                             : "-fnative-half-arguments-and-returns");
}

/* Searches a file in the dialect, and the headers that the driver has read for it. */
static bool known_text_matches(const struct job *job, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < job->unit->sources->len; i++)
        if (g_regex_match(regex, ((const struct aicpu_source *)job->unit->sources->pdata[i])->text,
                          0, NULL))
            return true;
    return false;
}

/* The source is read a second time, which a pipe does not allow. */
static bool can_translate(const struct build *build, const struct job *job)
{
    return build->options->goal < AICPU_GOAL_PREPROCESS && !build->options->is_dry_run &&
           !aicpu_input_is_header(job->input) && file_is_ordinary(job->input->word);
}

bool arm_source_is_expected(const struct build *build, const struct job *job)
{
    if (!is_device_source(build, job) || !can_translate(build, job))
        return false;
    /* In these two cases ARM assembly compiles, so no failure would show that it is there. */
    if (AICPU_HOST_IS_ARM)
        return build->options->checks;
    /* The driver does not read a plain file's headers, and x86 accepts some of ARM's `mov`s with
     * another meaning. */
    return build->options->goal == AICPU_GOAL_ASSEMBLY || !job->unit ||
           known_text_matches(job, "\\b(asm|__asm|__asm__)\\b");
}

bool arm_source_is_possible(const struct build *build, const struct job *job)
{
    /* A host file may share a header with a device file, and meet __fp16 in it. */
    return !AICPU_HOST_IS_ARM && can_translate(build, job) &&
           (is_device_source(build, job) || (job->unit && known_text_matches(job, "__fp16")));
}

static bool has_flag(const struct build *build, const char *flag)
{
    return g_ptr_array_find_with_equal_func(build->options->common_flags, flag, g_str_equal, NULL);
}

/* clang's __fp16 behaves exactly as on ARM, so _Float16 is only the last resort. */
static bool must_replace_fp16(const struct build *build, const struct job *job)
{
    return job->arm.uses_fp16 && !job->back_end->is_clang &&
           (job->first_compiler.log ||
            !back_ends_second(&build->back_ends, build->options, job->input, true));
}

bool arm_source_translate(struct build *build, struct job *job, GError **error)
{
    g_autoptr(GString) text = workspace_read(&build->workspace, job->arm.preprocessed);
    if (text->len > AICPU_MAX_SOURCE_SIZE)
        return aicpu_refuse(error, "%s is larger than %zu MiB once it is preprocessed",
                            job->input->word, AICPU_MAX_SOURCE_SIZE >> 20);
    job->arm.uses_fp16 = !AICPU_HOST_IS_ARM && arm_uses_fp16(text);
    g_autoptr(GString) replaced = must_replace_fp16(build, job) ? arm_replace_fp16(text) : NULL;

    g_autoptr(GString) translated = NULL;
    if (is_device_source(build, job))
        translated = arm_translate_assembly(replaced ? replaced : text,
                                            AICPU_HOST_IS_ARM ? ARM_ASSEMBLY_SHOW_BARRIERS
                                                              : ARM_ASSEMBLY_EMULATE,
                                            has_flag(build, "-masm=intel"));
    if (!translated && !replaced)
        return true;
    /* The path is part of a compiler cache's key, so it must not depend on the jobs' timing. */
    job->arm.translated =
        g_strdup_printf("%s/translated-%td.i", build->workspace.folder, job - build->jobs);
    return file_write(job->arm.translated, translated ? translated : replaced, error);
}

void arm_source_add_translation(GPtrArray *command, const struct job *job)
{
    /* The compiler no longer sees comments or macros, on which some warnings depend. */
    if (job->back_end->is_clang)
        aicpu_strings_add(command, "-Wno-error", "-Wno-parentheses-equality", "-Wno-self-assign",
                          "-Wno-tautological-compare", "-Wno-constant-logical-operand",
                          "-Wno-unused-value", "-Wno-unknown-warning-option",
                          "-Wno-gnu-line-marker");
    else
        aicpu_strings_add(command, "-Wno-implicit-fallthrough");
    const bool is_c = g_str_equal(job->input->back_end_language, "c");
    aicpu_strings_add(command, "-x", is_c ? "cpp-output" : "c++-cpp-output", job->arm.translated);
}

void arm_source_explain_failure(const struct build *build, const struct job *job)
{
    if (!AICPU_HOST_IS_ARM && aicpu_input_is_device_code(build->options, job->input) &&
        g_str_has_prefix(job->input->back_end_language, "assembler"))
        report("note",
               "%s is assembled for x86-64. To run the whole program as AArch64 code, see "
               "'Running under qemu' in docs/arm.md",
               job->input->word);
}
