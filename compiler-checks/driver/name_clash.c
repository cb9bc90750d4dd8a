#include "driver/name_clash.h"

#include "driver/base/messages.h"
#include "frontend/string_list.h"
#include "support/names.h"

/* Between the words and the name there is a quotation mark, and perhaps a colour. Names in lower
 * case are left out, because the standard headers that kernel_operator.h includes may use them. */
#define AMBIGUITY                                                                                  \
    "reference to (?:\\W|\\e\\[[0-9;]*[mK])+([A-Z]\\w*)(?:\\W|\\e\\[[0-9;]*[mK])+is ambiguous"

static bool add_name(struct job *job, const char *name)
{
    const struct aicpu_vendor_name *known = aicpu_vendor_name_find(name);
    if (!known || !known->is_present)
        return false;
    if (!job->hidden_names)
        job->hidden_names = aicpu_strings_new();
    if (g_ptr_array_find_with_equal_func(job->hidden_names, name, g_str_equal, NULL))
        return false;
    aicpu_strings_add(job->hidden_names, name);
    return true;
}

static bool search(struct job *job, const GString *log)
{
    g_autoptr(GRegex) regex = g_regex_new(AMBIGUITY, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool has_found = false;
    for (g_regex_match(regex, log ? log->str : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        has_found |= add_name(job, name);
    }
    return has_found;
}

bool name_clash_find(struct job *job)
{
    if (!job->unit || !job->unit->views.has_aicore_code)
        return false;
    const bool is_in_first = search(job, job->first_compiler.log);
    return search(job, job->compiler.log) || is_in_first;
}

void name_clash_add_flags(GPtrArray *command, const struct job *job)
{
    if (!job->hidden_names)
        return;
    aicpu_strings_add(command, "-D__AICPU_CLASHING(name)=name");
    for (guint i = 0; i < job->hidden_names->len; i++) {
        const char *name = job->hidden_names->pdata[i];
        g_autofree char *flag = g_strdup_printf("-D%s=__AICPU_CLASHING(%s)", name, name);
        aicpu_strings_add(command, flag);
    }
}

void name_clash_warn(const struct build *build, const struct job *job)
{
    for (guint i = 0;
         job->hidden_names && i < job->hidden_names->len && !build->options->hides_warnings; i++) {
        const char *name = job->hidden_names->pdata[i];
        report(
            "warning",
            "%s has its own '%s', which the vendor's compiler cannot tell from AscendC::%s; aicpu "
            "hides the vendor's name in this file, but you should rename yours",
            job->input->word, name, name);
    }
}
