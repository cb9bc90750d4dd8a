/* options.h: the command line of aicpu-cc, parsed.
 *
 * "The dialect" is C++ with the vendor's qualifiers and <<<>>> launches: the language of .aicpu,
 * .asc and .cce files. Only those files are rewritten and linted.
 */
#ifndef AICPU_FRONTEND_OPTIONS_H
#define AICPU_FRONTEND_OPTIONS_H

#include <glib.h>
#include <stdbool.h>

/* The file beside compile_commands.json that holds only the commands that the driver has recorded.
 */
#define AICPU_OWN_DATABASE "aicpu_commands.json"

/* Whether aicpu runs on AArch64, where source for the AI CPU needs no emulation. */
#ifdef __aarch64__
#define AICPU_HOST_IS_ARM true
#else
#define AICPU_HOST_IS_ARM false
#endif

enum aicpu_language {
    AICPU_LANGUAGE_DEVICE, /* .aicpu */
    AICPU_LANGUAGE_HOST,   /* .asc and .cce */
    AICPU_LANGUAGE_CXX,
    AICPU_LANGUAGE_OTHER,     /* C, assembly, or whatever else the back end compiles */
    AICPU_LANGUAGE_LINK_FILE, /* an object or a library */
    AICPU_LANGUAGE_LINK_FLAG, /* -l or -Wl, whose place among the files matters */
};

/* Of several on one command line, the last in this list wins. */
enum aicpu_goal {
    AICPU_GOAL_LINK,
    AICPU_GOAL_ARCHIVE,
    AICPU_GOAL_OBJECT,
    AICPU_GOAL_ASSEMBLY,
    AICPU_GOAL_SYNTAX,
    AICPU_GOAL_PREPROCESS,
    AICPU_GOAL_VERSION,
    AICPU_GOAL_HELP,
};

/* In the order of the compiler's search. */
enum aicpu_folder_kind {
    AICPU_FOLDER_QUOTE,
    AICPU_FOLDER_PLAIN,
    AICPU_FOLDER_SYSTEM,
    AICPU_FOLDER_AFTER,
};

struct aicpu_input {
    const char *word;
    enum aicpu_language language;
    const char *back_end_language; /* for -x; null unless it is a source */
};

struct aicpu_folder {
    const char *flag;
    const char *path;
    enum aicpu_folder_kind kind;
};

/* All strings belong to the options. */
struct aicpu_options {
    enum aicpu_goal goal;
    const char *output;
    GPtrArray *words; /* the whole line, with each @file read in */
    GArray *inputs;   /* struct aicpu_input */

    GPtrArray *common_flags; /* for compiling and for linking */
    GPtrArray *compile_flags;
    GArray *folders;            /* struct aicpu_folder, in the order of the search */
    GPtrArray *forced_includes; /* -include */
    GPtrArray *definitions;     /* NAME=VALUE; each is among the compile flags too */
    GPtrArray *library_folders; /* -L; each is among the inputs too */
    const char *cxx_standard;
    const char *c_standard;

    const char *launcher;        /* a program to put before the back end when it compiles */
    const char *database_folder; /* where to record the command */
    const char *dependency_file;
    bool writes_dependencies;
    bool names_dependency_target;

    bool checks;
    const char *other_sanitizer; /* a sanitizer that cannot be used with --check */
    bool skips_rules;
    bool hides_warnings;
    bool makes_library;
    bool sets_debug_level;
    bool sanitizes_undefined;
    bool writes_side_files; /* such as coverage notes, which take their name from the object */
    bool links_statically;
    bool links_partially;
    bool queries_back_end;
    bool is_dry_run;

    unsigned npu_arch;
    const char *npu_soc;
    bool reads_cxx_as_asc;
    bool reads_c_as_cxx;       /* as g++ does */
    bool compiles_device_code; /* plain C and C++ files are for the AI CPU too */
    bool asks_for_simt;
    bool launches_by_value;
    bool skips_cache_flush;
    bool lacks_auto_sync;

    GPtrArray *warnings;
    GStringChunk *strings;
};

/* `words` holds no program name. Returns null, with an error, for a line that makes no sense. */
struct aicpu_options *aicpu_options_parse(const GPtrArray *words, GError **error);
void aicpu_options_free(struct aicpu_options *options);

static inline bool aicpu_language_is_dialect(enum aicpu_language language)
{
    return language == AICPU_LANGUAGE_DEVICE || language == AICPU_LANGUAGE_HOST;
}

/* Whether the input is compiled for the AI CPU. */
static inline bool aicpu_input_is_device_code(const struct aicpu_options *options,
                                              const struct aicpu_input *input)
{
    return input->language == AICPU_LANGUAGE_DEVICE ||
           (options->compiles_device_code && input->language != AICPU_LANGUAGE_HOST);
}

/* The dialect and headers count too, and text that is preprocessed already does not. */
static inline bool aicpu_input_is_c_or_cxx(const struct aicpu_input *input)
{
    static const char *const languages[] = { "c", "c++", "c-header", "c++-header", NULL };
    return input->back_end_language && g_strv_contains(languages, input->back_end_language);
}

/* Compiling a header makes a precompiled header, which is not linked. */
static inline bool aicpu_input_is_header(const struct aicpu_input *input)
{
    return input->back_end_language && g_str_has_suffix(input->back_end_language, "-header");
}

#endif
