#include "driver/run_lint.h"

#include <sys/wait.h>

#include "config.h"
#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "findings/finding.h"
#include "frontend/string_list.h"

bool lint_applies_to(const struct build *build, const struct job *job)
{
    return AICPU_HAS_RULES && job->unit && !build->options->skips_rules &&
           !build->options->is_dry_run && build->options->goal != AICPU_GOAL_PREPROCESS;
}

bool lint_start(struct build *build, struct job *job, GError **error)
{
    job->facts = workspace_path(&build->workspace, "facts");
    job->findings = workspace_path(&build->workspace, "findings");
    g_autofree char *program = g_build_filename(build->installation.programs, "aicpu-lint", NULL);
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    aicpu_strings_add(command, program, "--facts-for-driver", job->facts,
                      aicpu_stream_takes_colour(stderr) ? "--color=always" : "--color=never",
                      job->input->word, "--");
    aicpu_strings_extend(command, build->options->words);
    return workspace_start(&build->workspace, command, job->findings, &job->linter, error);
}

bool lint_finish(const struct build *build, struct job *job)
{
    if (!g_file_test(job->facts, G_FILE_TEST_EXISTS)) {
        report("warning", "the rules could not be applied to %s; --no-lint leaves them out",
               job->input->word);
        g_autofree char *reason = g_strdup(job->linter.log->str);
        if (*g_strstrip(reason))
            report("note", "%s", reason);
        return true;
    }
    const bool has_errors = WIFEXITED(job->linter.status) && WEXITSTATUS(job->linter.status) == 1;
    g_autoptr(GString) findings = file_read(job->findings);
    if (has_errors || !build->options->hides_warnings)
        fputs(findings->str, stderr);
    return !has_errors;
}
