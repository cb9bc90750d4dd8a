/* main.c: aicpu-stubs, which lets a host launch AI Core kernels without <<<>>>. A "stub" is a
 * generated function that holds the <<<>>> of one kernel. ascendc.cmake runs this program. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "frontend/error.h"
#include "frontend/flags.h"
#include "frontend/string_list.h"
#include "stubs/headers.h"
#include "stubs/source.h"

static const char usage[] =
    "Usage: aicpu-stubs library SOURCE OUTPUT.asc [FLAG]...\n"
    "       aicpu-stubs binary SOURCE OUTPUT.asc [FLAG]...\n"
    "       aicpu-stubs headers FOLDER [OUTPUT.asc.json]...\n"
    "Lets a host launch the AI Core kernels of SOURCE without <<<>>>.\n"
    "\n"
    "  library   write a file that holds the kernels, and aclrtlaunch_NAME for each\n"
    "  binary    write a file that holds the kernels, for aclrtBinaryLoadFromFile\n"
    "  headers   write aclrtlaunch_NAME.h for each kernel of a library's files\n"
    "\n"
    "Compile OUTPUT.asc with aicpu-cc, and give both programs the same FLAGs.\n";

/* What the passes of one source have shown. */
struct survey {
    GArray *kernels;
    GString *rule;
    unsigned passes;
};

/* The vector pass comes first. Another one is read only if macros can make it differ. */
static bool survey_source(struct survey *survey, const struct aicpu_installation *installation,
                          const struct aicpu_options *options, const char *source, GError **error)
{
    static const enum aicpu_pass order[] = { AICPU_PASS_VECTOR, AICPU_PASS_CUBE, AICPU_PASS_HOST };
    const struct aicpu_input input = aicpu_input_classify(source, "asc");
    struct aicpu_views views = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        const enum aicpu_pass pass = order[i];
        if ((pass == AICPU_PASS_CUBE && !views.has_kind_macros) ||
            (pass == AICPU_PASS_HOST && !views.asks_for_device))
            continue;
        struct aicpu_parse *parse = aicpu_parse_file(installation, options, &input, pass, error);
        if (!parse)
            return false;
        views = parse->unit->views;
        survey->passes |= 1U << pass;
        stub_kernels_add(survey->kernels, parse, pass);
        stub_rule_add_files(survey->rule, parse);
        aicpu_parse_free(parse);
    }
    g_string_append_c(survey->rule, '\n');
    return true;
}

static bool write_outputs(const struct survey *survey, enum stub_kind kind, const char *source,
                          const char *output, GError **error)
{
    g_autofree char *list = g_strconcat(output, ".json", NULL);
    g_autofree char *dependencies = g_strconcat(output, ".d", NULL);
    /* The source comes last, because a build takes it as the sign that all is written. */
    return (kind != STUB_FOR_LIBRARY || stub_write_list(list, survey->kernels, error)) &&
           g_file_set_contents(dependencies, survey->rule->str, -1, error) &&
           stub_write_source(output, source, survey->kernels, survey->passes, kind, error);
}

static struct aicpu_options *parse_flags(char *const *flags, GError **error)
{
    g_autoptr(GPtrArray) words = aicpu_strings_new();
    for (; *flags; flags++)
        aicpu_strings_add(words, *flags);
    const char *appended = g_getenv("AICPU_CC_FLAGS");
    if (appended && !aicpu_strings_split(words, appended, "AICPU_CC_FLAGS", error))
        return NULL;
    return aicpu_options_parse(words, error);
}

/* Errors in the source are left to the compiler, which reads it next. */
static bool write_stubs(enum stub_kind kind, const char *given, const char *output,
                        char *const *flags, GError **error)
{
    g_autofree char *source = g_canonicalize_filename(given, NULL);
    g_autofree char *full_output = g_canonicalize_filename(output, NULL);
    if (!g_str_has_suffix(output, ".asc") || g_str_equal(source, full_output))
        return aicpu_refuse(error, "the output %s must end in .asc, and must not be the source",
                            output);
    struct aicpu_options *options = parse_flags(flags, error);
    if (!options)
        return false;
    struct aicpu_installation installation = { 0 };
    g_autoptr(GArray) kernels = stub_kernels_new();
    g_autoptr(GString) rule = stub_rule_new(output);
    struct survey survey = { kernels, rule, 0 };
    const bool has_succeeded = aicpu_installation_find(&installation, error) &&
                               survey_source(&survey, &installation, options, source, error) &&
                               write_outputs(&survey, kind, source, output, error);
    aicpu_installation_clear(&installation);
    aicpu_options_free(options);
    return has_succeeded;
}

static bool act(int count, char **words, GError **error)
{
    if (count == 1 && g_str_equal(words[0], "--help"))
        return fputs(usage, stdout) >= 0;
    if (count >= 2 && g_str_equal(words[0], "headers"))
        return stub_write_headers(words[1], (const char *const *)words + 2, error);
    if (count >= 3 && g_str_equal(words[0], "library"))
        return write_stubs(STUB_FOR_LIBRARY, words[1], words[2], words + 3, error);
    if (count >= 3 && g_str_equal(words[0], "binary"))
        return write_stubs(STUB_FOR_BINARY, words[1], words[2], words + 3, error);
    return aicpu_refuse(error, "expected a command and its files; see aicpu-stubs --help");
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_set_prgname("aicpu-stubs");
    g_autoptr(GError) error = NULL;
    const bool has_succeeded = act(argc - 1, argv + 1, &error);
    if (error)
        fprintf(stderr, "aicpu-stubs: error: %s\n", error->message);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
