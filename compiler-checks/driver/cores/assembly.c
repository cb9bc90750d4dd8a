#include "driver/cores/assembly.h"

#include <string.h>

#include "driver/base/files.h"

/* The first line goes on with words: the two below where they apply, and the core functions. */
#define FIRST_LINE "/* aicpu passes:"
#define ASKS_FOR_DEVICE "+device"
#define ASKS_FOR_KIND "+kind"

/* A symbol with this prefix stays out of the object. */
#define PASS ".Laicpu_pass"

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GString *begin_text(const struct aicpu_unit *unit)
{
    GString *text = g_string_new(FIRST_LINE);
    if (unit->views.asks_for_device)
        g_string_append(text, " " ASKS_FOR_DEVICE);
    if (unit->views.asks_for_kind)
        g_string_append(text, " " ASKS_FOR_KIND);
    g_ptr_array_sort(unit->core_functions, compare_names);
    for (guint i = 0; i < unit->core_functions->len; i++)
        g_string_append_printf(text, " %s", (const char *)unit->core_functions->pdata[i]);
    g_string_append(text, " */\n");
    if (aicpu_views_differ(&unit->views))
        g_string_append_printf(text,
                               ".ifndef " PASS "\n"
                               ".warning \"this takes only the pass for vector cores; give the "
                               "file to aicpu-cc to get all passes\"\n"
                               ".set " PASS ", %d\n.endif\n",
                               AICPU_PASS_VECTOR);
    return text;
}

bool assembly_join(const struct job *job, GError **error)
{
    static const char *const names[AICPU_PASSES] = { "the host", "cube cores", "vector cores" };
    const struct aicpu_views *views = &job->unit->views;
    g_autoptr(GString) text = begin_text(job->unit);
    for (enum aicpu_pass pass = 0; pass < AICPU_PASSES; pass++) {
        if (aicpu_pass_for(views, pass) != pass)
            continue;
        g_autoptr(GString) own = file_read(job_result_of(job, pass));
        if (aicpu_views_differ(views))
            g_string_append_printf(text, "\n.if " PASS " == %d /* %s */\n%s\n.endif\n", pass,
                                   names[pass], own->str);
        else
            g_string_append(text, own->str);
    }
    /* The back end's output may be a hard link into a compiler cache, which must not change. */
    file_remove_output(job->output);
    return file_write(job->output, text, error);
}

void assembly_recognise(struct job *job)
{
    if (!g_str_has_prefix(job->input->back_end_language, "assembler") ||
        !file_is_ordinary(job->input->word))
        return;
    g_autoptr(GString) text = file_read(job->input->word);
    if (!g_str_has_prefix(text->str, FIRST_LINE))
        return;
    char *line = text->str + strlen(FIRST_LINE);
    line[strcspn(line, "*\n")] = '\0';
    g_auto(GStrv) words = g_strsplit(g_strstrip(line), " ", -1);
    job->assembled.views = (struct aicpu_views){
        .has_aicore_code = true,
        .asks_for_device = g_strv_contains((const char *const *)words, ASKS_FOR_DEVICE),
        .asks_for_kind = g_strv_contains((const char *const *)words, ASKS_FOR_KIND),
    };
    job->assembled.core_functions = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(job->assembled.core_functions, (void *)g_intern_string(*word));
}

void assembly_add_pass_flag(GPtrArray *command, enum aicpu_pass pass)
{
    g_ptr_array_add(command, g_strdup_printf("-Wa,-defsym," PASS "=%d", pass));
}
