/* link.c: combines the objects into a program, a shared library or an archive. */
#include <string.h>

#include "driver/build.h"
#include "driver/files.h"
#include "frontend/error.h"
#include "frontend/words.h"

static bool holds_library(const char *folder, const char *name)
{
    g_autofree char *shared = g_strdup_printf("%s/lib%s.so", folder, name);
    g_autofree char *archive = g_strdup_printf("%s/lib%s.a", folder, name);
    return g_file_test(shared, G_FILE_TEST_EXISTS) || g_file_test(archive, G_FILE_TEST_EXISTS);
}

/* Whether the flag names one of the vendor's libraries, for which libaicpu stands in. */
static bool is_vendor_library(const struct aicpu_options *options, const char *flag)
{
    static const char *const distinct[] = {
        "ascendcl", "acl_rt", "ascendc_runtime", "profapi",    "ascendalog", "unified_dlog",
        "c_sec",    "mmpa",   "ascend_dump",     "tiling_api", "graph_base", "aicpu_api",
        NULL,
    };
    static const char *const everyday[] = { "runtime", "register", "platform", "error_manager",
                                            NULL };
    if (!g_str_has_prefix(flag, "-l"))
        return false;
    const char *name = flag + strlen("-l");
    if (!g_strv_contains(everyday, name))
        return g_strv_contains(distinct, name);

    /* A project may well have a library of such a name itself. */
    for (guint i = 0; i < options->library_folders->len; i++) {
        const char *folder = options->library_folders->pdata[i];
        if (holds_library(folder, name))
            return holds_library(folder, "ascendcl");
    }
    return true;
}

static void add_inputs(GPtrArray *command, const struct build *build, bool with_flags)
{
    const GArray *inputs = build->options->inputs;
    const struct job *job = build->jobs;
    for (guint i = 0; i < inputs->len; i++) {
        const struct aicpu_input *input = &g_array_index(inputs, struct aicpu_input, i);
        const char *word = input->back_end_language ? (job++)->output : input->word;
        if (input->language != AICPU_LANGUAGE_LINK_FLAG ||
            (with_flags && !is_vendor_library(build->options, word)))
            aicpu_words_add(command, word);
    }
}

static bool add_runtime(GPtrArray *command, const struct build *build, GError **error)
{
    const char *folder = build->installation.libraries;
    aicpu_words_add(command, "-L", folder, "-laicpu", "-pthread");
    if (build->options->links_statically)
        return aicpu_words_split(command, AICPU_STATIC_LIBS, "the runtime's libraries", error);
    aicpu_words_add(command, "-Xlinker", "-rpath", "-Xlinker", folder);
    return true;
}

bool build_link(struct build *build, GError **error)
{
    g_autoptr(GPtrArray) command = aicpu_words_new();
    aicpu_words_extend(command, build->back_end);
    aicpu_words_extend(command, build->options->common_flags);
    add_inputs(command, build, true);
    aicpu_words_add(command, "-o", build_product(build));
    return (build->options->links_partially || add_runtime(command, build, error)) &&
           workspace_run(&build->workspace, command, NULL, error);
}

/* ar adds to an existing archive, and makes its temporary files beside it. */
bool build_archive(struct build *build, GError **error)
{
    g_autofree char *path = workspace_path(&build->workspace, "archive.a");
    g_autoptr(GPtrArray) command = aicpu_words_new();
    aicpu_words_add(command, "ar", "qcsD", path);
    add_inputs(command, build, false);
    if (!workspace_run(&build->workspace, command, NULL, error))
        return false;
    g_autoptr(GString) archive = file_read(path);
    return file_write(build_product(build), archive, error);
}
