#include "driver/upgrade/name_clash.h"

#include "driver/base/messages.h"
#include "driver/upgrade/header_copy.h"

static bool search(const struct build *build, struct job *job, const GString *log)
{
    return log &&
           aicpu_clash_find(&job->clash, log->str, &build->installation, build->options, job->unit);
}

bool name_clash_find(const struct build *build, struct job *job)
{
    /* The standard input cannot be read for another attempt. */
    if (g_str_equal(job->input->word, "-"))
        return false;
    const bool is_in_last = search(build, job, job->compiler.log);
    return search(build, job, job->first_compiler.log) || is_in_last;
}

bool name_clash_hide(struct build *build, struct job *job, GError **error)
{
    if (!job->clash.names)
        return true;
    if (!job->header_copy) {
        /* The path is part of a compiler cache's key, so it must not depend on the jobs' timing. */
        job->header_copy =
            g_strdup_printf("%s/headers-%td/root", build->workspace.folder, job - build->jobs);
        workspace_add_alias(&build->workspace, job->header_copy, "");
    }
    return header_copy_write(build, job->header_copy, job->clash.names, error);
}

void name_clash_warn(const struct build *build, const struct job *job)
{
    if (build->options->hides_warnings)
        return;
    if (job->clash.omits_standard_headers)
        report("warning",
               "%s has a name of its own that is also in <stdlib.h> or <stdio.h>; aicpu's headers "
               "leave those out in this file, but you should rename yours",
               job->input->word);
    const GPtrArray *names = job->clash.names;
    for (guint i = 0; names && i < names->len; i++)
        report("warning",
               "%s has its own '%s', which clashes with that name in aicpu's headers, and may do "
               "so in the vendor's; aicpu hides its name in this file, but you should rename yours",
               job->input->word, (const char *)names->pdata[i]);
}
