#include "driver/base/back_end.h"

#include <string.h>

#include "config.h"
#include "driver/base/diagnostics.h"
#include "driver/base/files.h"
#include "driver/base/messages.h"
#include "frontend/error.h"
#include "frontend/installation.h"
#include "frontend/string_list.h"

bool back_ends_find(struct back_ends *all, GError **error)
{
    *all = (struct back_ends){
        .system = { .command = aicpu_strings_new() },
        .clang = { .command = aicpu_strings_new(), .is_clang = true, .is_substitute = true },
    };
    aicpu_strings_add(all->clang.command, AICPU_CLANG);
    if (!aicpu_add_system_compiler(all->system.command, error))
        return false;

    const char *name = all->system.command->pdata[0];
    g_autofree char *program = g_find_program_in_path(name);
    if (!program)
        return aicpu_refuse(error,
                            "cannot find the C++ compiler '%s'; install g++ or clang++, "
                            "or name one in AICPU_CXX",
                            name);
    return !file_is_same(program, "/proc/self/exe") ||
           aicpu_refuse(error,
                        "the C++ compiler '%s' is aicpu-cc itself; name g++ or clang++ in "
                        "AICPU_CXX",
                        name);
}

void back_ends_clear(struct back_ends *all)
{
    g_clear_pointer(&all->system.command, g_ptr_array_unref);
    g_clear_pointer(&all->clang.command, g_ptr_array_unref);
    g_free(all->version);
    g_free(all->clang_obstacle);
}

/* With these flags, an object calls a support library that only its own compiler can link. */
static bool ties_object_to_link(const char *flag)
{
    static const char *const prefixes[] = {
        "--coverage", "-coverage", "-ftest-coverage", "-fprofile-", "-fopenacc", "-fsanitize=",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(flag, prefixes[i]))
            return true;
    return g_str_equal(flag, "-fopenmp");
}

static char *find_clang_obstacle(const struct aicpu_options *options)
{
    if (!*AICPU_CLANG)
        return g_strdup("aicpu was configured without clang");
    if (!g_file_test(AICPU_CLANG, G_FILE_TEST_IS_EXECUTABLE))
        return g_strdup(AICPU_CLANG " is not installed");
    for (guint i = 0; i < options->common_flags->len; i++) {
        const char *flag = options->common_flags->pdata[i];
        if (ties_object_to_link(flag))
            return g_strdup_printf("%s needs the compiler that also links", flag);
    }
    return NULL;
}

bool back_ends_identify(struct back_ends *all, const struct aicpu_options *options,
                        struct workspace *workspace, GError **error)
{
    g_autofree char *path = workspace_path(workspace, "version");
    g_autoptr(GPtrArray) command = aicpu_strings_new();
    aicpu_strings_extend(command, all->system.command);
    aicpu_strings_add(command, "--version");
    if (!workspace_run(workspace, command, path, error))
        return false;
    all->version = g_string_free(file_read(path), false);
    all->system.is_clang = strstr(all->version, "clang") != NULL;

    const char *setting = g_getenv("AICPU_CXX");
    all->may_choose = !(setting && *setting) && !all->system.is_clang;
    all->clang_obstacle = find_clang_obstacle(options);
    return true;
}

static bool is_instrumented(const struct aicpu_options *options, const struct aicpu_input *input)
{
    return options->checks && !g_str_has_prefix(input->back_end_language, "assembler");
}

/* The standard input cannot be read for a second attempt. */
static bool may_use_clang(const struct back_ends *all, const struct aicpu_input *input)
{
    return all->may_choose && !all->clang_obstacle && !g_str_equal(input->word, "-");
}

const struct back_end *back_ends_first(const struct back_ends *all,
                                       const struct aicpu_options *options,
                                       const struct aicpu_input *input)
{
    return may_use_clang(all, input) && is_instrumented(options, input) ? &all->clang
                                                                        : &all->system;
}

const struct back_end *back_ends_second(const struct back_ends *all,
                                        const struct aicpu_options *options,
                                        const struct aicpu_input *input, bool needs_clang)
{
    if (!may_use_clang(all, input))
        return NULL;
    if (is_instrumented(options, input))
        return &all->system;
    return needs_clang || aicpu_language_is_dialect(input->language) ? &all->clang : NULL;
}

void back_ends_warn_of_missed_checks(struct back_ends *all, const struct aicpu_options *options,
                                     const struct aicpu_input *input, const char *refusal)
{
    if (!all->may_choose || all->has_warned || options->hides_warnings ||
        options->goal > AICPU_GOAL_ASSEMBLY || !is_instrumented(options, input))
        return;
    all->has_warned = true;
    report("warning",
           "g++ compiles %s, so --check will not see a struct that is passed to a call or "
           "returned from one; AICPU_CXX=g++ accepts that",
           input->word);
    if (refusal) {
        g_autofree char *reason = diagnostics_first_error(refusal);
        report("note", "clang refused it: %s", reason);
    } else {
        report("note", "%s",
               all->clang_obstacle ? all->clang_obstacle : "clang is tried only for files");
    }
}

void back_end_add_substitute_flags(GPtrArray *command)
{
    /* g++ cannot link bitcode or assemble .addrsig, and it names some templates as clang did up to
     * version 17. */
    aicpu_strings_add(command, "-fno-lto", "-fno-addrsig", "-fclang-abi-compat=17");
    aicpu_strings_add(command, "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument");
}
