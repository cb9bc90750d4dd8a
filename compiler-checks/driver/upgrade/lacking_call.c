#include "driver/upgrade/lacking_call.h"

#include <sys/wait.h>

#include "driver/elf/object.h"
#include "support/names.h"

/* Between the words there are quotation marks, and perhaps colours. */
#define GAP "(?:\\e\\[[0-9;]*[mK]|[^A-Za-z])+"
#define IMPLICIT_CALL "warning(:" GAP "implicit declaration of function" GAP "(acl[A-Za-z0-9]+))"

static bool is_defined(const struct job *job, const char *name)
{
    g_autoptr(GPtrArray) objects = objects_new();
    if (job->compiled)
        objects_read(objects, job->compiled);
    const struct object *object = objects->len ? objects->pdata[0] : NULL;
    return object && g_hash_table_contains(object->exported, g_intern_string(name));
}

static gboolean judge(const GMatchInfo *match, GString *log, void *data)
{
    struct job *job = data;
    g_autofree char *rest = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    const struct aicpu_vendor_name *known = aicpu_vendor_name_find(name);
    const bool is_lacking = known && !known->is_present && !is_defined(job, name);
    if (is_lacking)
        job->compiler.status = W_EXITCODE(1, 0);
    g_string_append_printf(log, "%s%s", is_lacking ? "error" : "warning", rest);
    return false;
}

void lacking_calls_refuse(const struct build *build, struct job *job)
{
    /* The link of a program sees every definition, and has the same explanation. */
    if (job->compiler.status || job->input->language != AICPU_LANGUAGE_OTHER ||
        (build->options->goal == AICPU_GOAL_LINK && !build->options->makes_library))
        return;
    g_autoptr(GRegex) regex = g_regex_new(IMPLICIT_CALL, G_REGEX_RAW, 0, NULL);
    g_autofree char *log =
        g_regex_replace_eval(regex, job->compiler.log->str, -1, 0, 0, judge, job, NULL);
    g_string_assign(job->compiler.log, log);
}
