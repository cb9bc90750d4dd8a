/* link.c: combines the objects into a program, a shared library or an archive. */
#include <string.h>

#include "driver/base/files.h"
#include "driver/build.h"
#include "driver/elf/link_check.h"
#include "driver/elf/object.h"
#include "driver/instrument.h"
#include "frontend/error.h"
#include "frontend/string_list.h"
#include "support/log.h"

static bool holds_library(const char *folder, const char *name)
{
    g_autofree char *shared = g_strdup_printf("%s/lib%s.so", folder, name);
    g_autofree char *archive = g_strdup_printf("%s/lib%s.a", folder, name);
    return g_file_test(shared, G_FILE_TEST_EXISTS) || g_file_test(archive, G_FILE_TEST_EXISTS);
}

/* Whether the flag names one of the vendor's libraries, which libaicpu replaces. */
static bool is_vendor_library(const struct aicpu_options *options, const char *flag)
{
    static const char *const distinct[] = {
        "ascendcl",     "acl_rt", "acl_rt_impl", "ascendc_runtime", "profapi",    "ascendalog",
        "unified_dlog", "c_sec",  "mmpa",        "ascend_dump",     "tiling_api", "graph_base",
        "aicpu_api",    NULL,
    };
    static const char *const for_operators[] = { "nnopbase",
                                                 "opapi",
                                                 "aicpu_context",
                                                 "aicpu_context_host",
                                                 "aicpu_nodedef_host",
                                                 "base_ascend_protobuf",
                                                 "host_ascend_protobuf",
                                                 NULL };
    static const char *const generic[] = { "runtime", "register", "platform", "error_manager",
                                           NULL };
    if (!g_str_has_prefix(flag, "-l"))
        return false;
    const char *name = flag + strlen("-l");
    if (!g_strv_contains(generic, name))
        return g_strv_contains(distinct, name) || g_strv_contains(for_operators, name);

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
        if (aicpu_input_is_header(input))
            continue;
        if (input->language != AICPU_LANGUAGE_LINK_FLAG ||
            (with_flags && !is_vendor_library(build->options, word)))
            aicpu_strings_add(command, word);
    }
}

static bool add_runtime(GPtrArray *command, const struct build *build, GError **error)
{
    const char *folder = build->installation.libraries;
    aicpu_strings_add(command, "-L", folder, "-Wl,--push-state,--as-needed", "-laicpu-aicore",
                      "-laicpu-blas", "-laicpu-operator", "-Wl,--pop-state", "-laicpu", "-pthread");
    if (build->options->links_statically)
        return aicpu_strings_split(command, AICPU_STATIC_LIBS " -lm", "the runtime's libraries",
                                   error);
    /* Objects that were compiled with --check need no flag here. A sanitizer's own library has
     * hooks of the same names. */
    if (!build->options->other_sanitizer)
        aicpu_strings_add(command, "-Wl,--push-state,--as-needed", "-laicpu-check",
                          "-Wl,--pop-state");
    aicpu_strings_add(command, "-Xlinker", "-rpath", "-Xlinker", folder);
    return true;
}

static void read_library(GPtrArray *objects, const struct aicpu_options *options, const char *name)
{
    for (guint i = 0; i < options->library_folders->len; i++) {
        for (int is_static = options->links_statically; is_static <= 1; is_static++) {
            g_autofree char *path =
                g_strdup_printf("%s/lib%s.%s", (char *)options->library_folders->pdata[i], name,
                                is_static ? "a" : "so");
            if (g_file_test(path, G_FILE_TEST_EXISTS)) {
                objects_read(objects, path);
                return;
            }
        }
    }
}

static void check_inputs(const struct build *build, GArray *errors, GArray *unresolved)
{
    g_autoptr(GPtrArray) objects = objects_new();
    const GArray *inputs = build->options->inputs;
    const struct job *job = build->jobs;
    for (guint i = 0; i < inputs->len; i++) {
        const struct aicpu_input *input = &g_array_index(inputs, struct aicpu_input, i);
        const guint first = objects->len;
        if (input->language != AICPU_LANGUAGE_LINK_FLAG)
            objects_read(objects, input->back_end_language ? (job++)->output : input->word);
        else if (g_str_has_prefix(input->word, "-l") &&
                 !is_vendor_library(build->options, input->word))
            read_library(objects, build->options, input->word + strlen("-l"));
        if (input->back_end_language && objects->len > first)
            ((struct object *)objects->pdata[first])->path = input->word;
    }
    link_check(objects, errors, unresolved);
}

/* A shared library may find a kernel in another library when it is loaded, so there an unresolved
 * symbol is only a warning. */
static bool finish_link(const struct build *build, const struct child *linker,
                        const GArray *unresolved, GError **error)
{
    const struct aicpu_options *options = build->options;
    g_autoptr(GArray) findings = aicpu_findings_new();
    for (guint i = 0; i < unresolved->len; i++) {
        struct unresolved symbol = g_array_index(unresolved, struct unresolved, i);
        symbol.finding.is_warning = !linker->status;
        if (linker->status ? strstr(linker->log->str, symbol.name) != NULL
                           : options->makes_library && !options->hides_warnings)
            g_array_append_val(findings, symbol.finding);
    }
    aicpu_findings_sort_and_filter(findings);
    aicpu_findings_print(findings, stderr, aicpu_stream_takes_colour(stderr));
    if (linker->status)
        aicpu_explain_linker_log(linker->log);
    return !aicpu_findings_count_errors(findings) &&
           workspace_check_result(&build->workspace, linker, error);
}

bool build_link(struct build *build, GError **error)
{
    const struct aicpu_options *options = build->options;
    g_autoptr(GArray) errors = aicpu_findings_new();
    g_autoptr(GArray) unresolved = g_array_new(false, false, sizeof(struct unresolved));
    if (!options->skips_rules && !options->links_partially)
        check_inputs(build, errors, unresolved);
    const bool is_refused = aicpu_findings_count_errors(errors);
    if (is_refused || !options->hides_warnings)
        aicpu_findings_print(errors, stderr, aicpu_stream_takes_colour(stderr));
    if (is_refused)
        return false;

    g_autoptr(GPtrArray) command = aicpu_strings_new();
    aicpu_strings_extend(command, build->back_ends.system.command);
    aicpu_strings_extend(command, options->common_flags);
    add_inputs(command, build, true);
    aicpu_strings_add(command, "-o", build_product(build));
    /* On the device, a library cannot bind to the host's functions and variables of the same name.
     */
    if (options->compiles_device_code && options->makes_library)
        aicpu_strings_add(command, "-Wl,-Bsymbolic");
    struct child linker = { 0 };
    const bool has_succeeded = (options->links_partially || add_runtime(command, build, error)) &&
                               workspace_start(&build->workspace, command, NULL, &linker, error) &&
                               workspace_wait(&build->workspace) &&
                               finish_link(build, &linker, unresolved, error);
    if (linker.status)
        instrument_explain_link(options, linker.log->str);
    child_clear(&linker);
    return has_succeeded;
}

/* ar adds to an existing archive, and makes its temporary files beside it. */
bool build_archive(struct build *build, GError **error)
{
    g_autofree char *path = workspace_path(&build->workspace, "archive.a");
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    aicpu_strings_add(command, "ar", "qcsD", path);
    add_inputs(command, build, false);
    if (!workspace_run(&build->workspace, command, NULL, error))
        return false;
    g_autoptr(GString) archive = file_read(path);
    return file_write(build_product(build), archive, error);
}
