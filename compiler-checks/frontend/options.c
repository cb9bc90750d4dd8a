#include "frontend/options.h"

#include <string.h>

#include "frontend/error.h"
#include "frontend/flags.h"
#include "frontend/string_list.h"

#define MAX_RESPONSE_DEPTH 16
#define DEFAULT_ARCH 2201

struct parser {
    struct aicpu_options *options;
    const char *language; /* of the -x in force */
};

static char *keep(struct aicpu_options *options, const char *string)
{
    return g_string_chunk_insert_const(options->strings, string);
}

static void route(struct aicpu_options *options, enum aicpu_flag_route way, const char *word)
{
    char *kept = keep(options, word);
    const struct aicpu_input input = { .word = kept, .language = AICPU_LANGUAGE_LINK_FLAG };
    if (way == AICPU_ROUTE_LINK)
        g_array_append_val(options->inputs, input);
    else if (way == AICPU_ROUTE_COMPILE)
        g_ptr_array_add(options->compile_flags, kept);
    else if (way == AICPU_ROUTE_BOTH)
        g_ptr_array_add(options->common_flags, kept);
}

static bool set_arch(struct aicpu_options *options, const char *name, GError **error)
{
    static const char *const known[] = { "dav-2201", "dav-3510", "dav-3002",
                                         "dav-2002", "dav-1001", NULL };
    if (!g_strv_contains(known, name)) {
        g_autofree char *list = g_strjoinv(", ", (char **)known);
        return aicpu_refuse(error, "unknown architecture '%s'; --npu-arch takes %s", name, list);
    }
    options->npu_arch = (unsigned)g_ascii_strtoull(name + strlen("dav-"), NULL, 10);
    return true;
}

/* --npu-arch wins over --npu-soc, wherever each stands. */
static bool choose_arch(struct aicpu_options *options, GError **error)
{
    /* The first match wins. A 910B with no digit is of the first generation. */
    static const struct {
        const char *pattern;
        unsigned arch;
    } chips[] = {
        { "^Ascend910(B[1-4]|_93)", 2201 },
        { "^Ascend950", 3510 },
        { "^Ascend310B", 3002 },
        { "^Ascend310P", 2002 },
        { "^Ascend910[a-z]*$", 1001 },
    };
    if (!options->npu_arch && !options->npu_soc)
        options->npu_arch = DEFAULT_ARCH;
    for (size_t i = 0; i < G_N_ELEMENTS(chips) && !options->npu_arch; i++)
        if (g_regex_match_simple(chips[i].pattern, options->npu_soc, G_REGEX_CASELESS | G_REGEX_RAW,
                                 0))
            options->npu_arch = chips[i].arch;
    return options->npu_arch ||
           aicpu_refuse(error, "unknown chip '%s'; --npu-soc takes a name such as Ascend910B3",
                        options->npu_soc);
}

/* Every mode runs on this machine, in the same way. */
static bool validate_run_mode(const char *mode, GError **error)
{
    return g_strv_contains((const char *const[]){ "npu", "sim", "cpu", NULL }, mode) ||
           aicpu_refuse(error, "unknown mode '%s'; --run-mode takes npu, sim or cpu", mode);
}

static void warn_ignored(struct aicpu_options *options, const struct aicpu_flag *flag,
                         const char *rest)
{
    g_autofree char *text =
        flag->note ? g_strdup_printf("ignoring '%s%s': %s", flag->name, rest, flag->note)
                   : g_strdup_printf("ignoring the unknown flag '%s%s'", flag->name, rest);
    char *warning = keep(options, text);
    if (!g_ptr_array_find(options->warnings, warning, NULL))
        g_ptr_array_add(options->warnings, warning);
}

/* The flag alone means "on". The last one holds. */
static void set_auto_sync(struct aicpu_options *options, const struct aicpu_flag *flag,
                          const char *rest)
{
    if (g_strv_contains((const char *const[]){ "", "=on", "=off", NULL }, rest))
        options->lacks_auto_sync = g_str_equal(rest, "=off");
    else
        warn_ignored(options, flag, rest);
}

static bool apply(struct parser *parser, const struct aicpu_flag *flag, char *value, GError **error)
{
    struct aicpu_options *options = parser->options;
    void *field = (char *)options + flag->detail;
    switch (flag->effect) {
    case AICPU_EFFECT_NONE:
        break;
    case AICPU_EFFECT_SWITCH:
        *(bool *)field = true;
        break;
    case AICPU_EFFECT_STRING:
        *(const char **)field = value;
        break;
    case AICPU_EFFECT_LIST:
        g_ptr_array_add(*(GPtrArray **)field, value);
        break;
    case AICPU_EFFECT_GOAL:
        options->goal = MAX(options->goal, (enum aicpu_goal)flag->detail);
        break;
    case AICPU_EFFECT_FOLDER:
        g_array_append_vals(
            options->folders,
            &(struct aicpu_folder){ flag->name, value, (enum aicpu_folder_kind)flag->detail }, 1);
        break;
    case AICPU_EFFECT_LANGUAGE:
        parser->language = g_str_equal(value, "none") ? NULL : value;
        break;
    case AICPU_EFFECT_STANDARD:
        *(strstr(value, "++") ? &options->cxx_standard : &options->c_standard) = value;
        break;
    case AICPU_EFFECT_SANITIZE:
        if (strstr(value, "address") || strstr(value, "thread") || strstr(value, "memory") ||
            strstr(value, "leak"))
            options->other_sanitizer = value;
        options->sanitizes_undefined |= strstr(value, "undefined") != NULL;
        break;
    case AICPU_EFFECT_DEPENDENCIES:
        route(options, AICPU_ROUTE_COMPILE, strstr(flag->name, "-MMD") ? "-MMD" : "-MD");
        options->writes_dependencies = true;
        options->dependency_file = value;
        break;
    case AICPU_EFFECT_ARCH:
        return set_arch(options, value, error);
    case AICPU_EFFECT_RUN_MODE:
        return validate_run_mode(value, error);
    case AICPU_EFFECT_AUTO_SYNC:
        set_auto_sync(options, flag, value);
        break;
    case AICPU_EFFECT_WARNING:
        warn_ignored(options, flag, value);
        break;
    }
    return true;
}

/* These flags of two words tune the vendor's code generator, or choose an ARM processor. */
static bool is_for_another_machine(const char *flag, const char *value)
{
    return (g_str_equal(flag, "-mllvm") && g_str_has_prefix(value, "-cce-")) ||
           (!AICPU_HOST_IS_ARM && g_str_equal(flag, "-target") &&
            g_str_has_prefix(value, "aarch64"));
}

/* Leaves `index` on the flag's last word. */
static bool parse_flag(struct parser *parser, const GPtrArray *words, guint *index, GError **error)
{
    const char *word = words->pdata[*index];
    const struct aicpu_flag *flag = aicpu_flag_find(word);
    const char *value = word + strlen(flag->name);
    if (!aicpu_flag_takes_next_word(word)) {
        value += flag->form == AICPU_FORM_EQUALS;
        route(parser->options, flag->route, word);
    } else if (++*index == words->len) {
        return aicpu_refuse(error, "'%s' needs a value after it", word);
    } else if (is_for_another_machine(word, words->pdata[*index])) {
        return true;
    } else if (g_str_equal(word, "-l")) {
        /* Joined, so that a library is always one input. */
        g_autofree char *joined = g_strconcat(word, words->pdata[*index], NULL);
        route(parser->options, flag->route, joined);
    } else {
        value = words->pdata[*index];
        route(parser->options, flag->route, word);
        route(parser->options, flag->route, value);
    }
    return apply(parser, flag, keep(parser->options, value), error);
}

/* Replaces each @file with the words in it. */
static bool expand(GPtrArray *expanded, const GPtrArray *words, unsigned depth, GError **error)
{
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (word[0] != '@') {
            aicpu_strings_add(expanded, word);
            continue;
        }
        if (depth == MAX_RESPONSE_DEPTH)
            return aicpu_refuse(error, "%s is nested more than %u deep", word, depth);
        g_autofree char *text = NULL;
        g_autoptr(GPtrArray) inner = aicpu_strings_new();
        if (!g_file_get_contents(word + 1, &text, NULL, error) ||
            !aicpu_strings_split(inner, text, word, error) ||
            !expand(expanded, inner, depth + 1, error))
            return false;
    }
    return true;
}

/* Unlike -x asc, this leaves the objects and libraries of the line what they are. */
static void read_cxx_as_asc(struct aicpu_options *options)
{
    for (guint i = 0; i < options->inputs->len; i++) {
        struct aicpu_input *input = &g_array_index(options->inputs, struct aicpu_input, i);
        if (input->language == AICPU_LANGUAGE_CXX && g_str_equal(input->back_end_language, "c++"))
            input->language = AICPU_LANGUAGE_HOST;
    }
}

/* As in `echo | gcc -dM -E -`, with which builds ask a compiler for its macros. */
static void read_standard_input_as_c(struct aicpu_options *options)
{
    for (guint i = 0; i < options->inputs->len; i++) {
        struct aicpu_input *input = &g_array_index(options->inputs, struct aicpu_input, i);
        if (input->language == AICPU_LANGUAGE_LINK_FILE && g_str_equal(input->word, "-"))
            *input = aicpu_input_classify(input->word, "c");
    }
}

static bool has_only_headers(const GArray *inputs)
{
    bool has_header = false;
    for (guint i = 0; i < inputs->len; i++) {
        const struct aicpu_input *input = &g_array_index(inputs, struct aicpu_input, i);
        if (aicpu_input_is_header(input))
            has_header = true;
        else if (input->language != AICPU_LANGUAGE_LINK_FLAG)
            return false;
    }
    return has_header;
}

static bool parse(struct aicpu_options *options, const GPtrArray *given, GError **error)
{
    GPtrArray *words = options->words;
    if (!expand(words, given, 0, error))
        return false;

    struct parser parser = { .options = options };
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        if (word[0] != '-' || !word[1]) {
            const bool is_cxx =
                options->reads_c_as_cxx && !parser.language && g_str_has_suffix(word, ".c");
            const struct aicpu_input input =
                aicpu_input_classify(keep(options, word), is_cxx ? "c++" : parser.language);
            g_array_append_val(options->inputs, input);
        } else if (!parse_flag(&parser, words, &i, error)) {
            return false;
        }
    }
    if (options->reads_cxx_as_asc)
        read_cxx_as_asc(options);
    if (options->goal == AICPU_GOAL_PREPROCESS)
        read_standard_input_as_c(options);
    if (options->goal == AICPU_GOAL_LINK && has_only_headers(options->inputs))
        options->goal = AICPU_GOAL_OBJECT;
    return choose_arch(options, error);
}

/* Adds the include folders of an environment variable, because their headers may hold launches too.
 */
static void add_folders_from(struct aicpu_options *options, const char *variable, const char *flag,
                             enum aicpu_folder_kind kind)
{
    const char *value = g_getenv(variable);
    g_auto(GStrv) paths = g_strsplit(value ? value : "", ":", -1);
    for (char **path = paths; *path; path++)
        g_array_append_vals(
            options->folders,
            &(struct aicpu_folder){ flag, keep(options, **path ? *path : "."), kind }, 1);
}

static int compare_folders(const void *left, const void *right)
{
    const struct aicpu_folder *a = left;
    const struct aicpu_folder *b = right;
    return (int)a->kind - (int)b->kind;
}

struct aicpu_options *aicpu_options_parse(const GPtrArray *words, GError **error)
{
    struct aicpu_options *options = g_new(struct aicpu_options, 1);
    *options = (struct aicpu_options){
        .words = aicpu_strings_new(),
        .inputs = g_array_new(false, false, sizeof(struct aicpu_input)),
        .common_flags = g_ptr_array_new(),
        .compile_flags = g_ptr_array_new(),
        .folders = g_array_new(false, false, sizeof(struct aicpu_folder)),
        .forced_includes = g_ptr_array_new(),
        .definitions = g_ptr_array_new(),
        .library_folders = g_ptr_array_new(),
        .cxx_standard = "gnu++17",
        .warnings = g_ptr_array_new(),
        .strings = g_string_chunk_new(4096),
    };
    if (!parse(options, words, error)) {
        aicpu_options_free(options);
        return NULL;
    }
    add_folders_from(options, "CPATH", "-I", AICPU_FOLDER_PLAIN);
    add_folders_from(options, "CPLUS_INCLUDE_PATH", "-isystem", AICPU_FOLDER_SYSTEM);
    g_array_sort(options->folders, compare_folders); /* a stable sort */
    return options;
}

void aicpu_options_free(struct aicpu_options *options)
{
    g_ptr_array_unref(options->words);
    g_array_unref(options->inputs);
    g_ptr_array_unref(options->common_flags);
    g_ptr_array_unref(options->compile_flags);
    g_array_unref(options->folders);
    g_ptr_array_unref(options->forced_includes);
    g_ptr_array_unref(options->definitions);
    g_ptr_array_unref(options->library_folders);
    g_ptr_array_unref(options->warnings);
    g_string_chunk_free(options->strings);
    g_free(options);
}
