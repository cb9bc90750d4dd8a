#include "frontend/name_clash.h"

#include <string.h>

#include "frontend/own_headers.h"
#include "frontend/string_list.h"
#include "support/log.h"
#include "support/names.h"

/* The patterns read one error with its notes. */
#define QUOTED "['\"](\\w+)"

#define DECLARED_TWICE                                                                             \
    "^.*error: (?!.*macro)(?:.*ambigu|redefinition|redeclar|.*conflict)"                           \
    "|note: (?:previous (?:decl|def|use)|old declaration)"
#define IN_STANDARD_HEADER "/(?:stdlib|stdio|std_abs|sys/select|sys/types)\\.h:"
#define NAME_IN_MESSAGE                                                                            \
    "^.*error: (?:reference to|call to|call of overloaded|redefinition of) " QUOTED "(?![\\w :])"
#define MISUSED_MACRO "macro " QUOTED ". (?:passed|requires|defined here)"
#define REDEFINED_MACRO "^.*error: " QUOTED ". (?:macro )?redefined"
#define EXPANDED_MACRO                                                                             \
    "(?|(?:expansion of|expanded from) macro " QUOTED "|\\A.*\\n[ \\d|]*#\\s*define\\s+(\\w+))"

/* Where g++ must guess at the syntax, as among template arguments, it does not say that a name is
 * ambiguous. It reports only that no guess fits. */
#define BAD_SYNTAX "^.*error: .*(?:expected|parse error|is invalid|does not name).*\\n(.*)"
#define DECLARATION                                                                                \
    "\\b(?:(?:using|struct|class|union|enum)\\s+%s\\b|typedef[^;]*\\b%s\\s*;|%s\\s*=[^=])"

struct search {
    const struct aicpu_installation *installation;
    const struct aicpu_options *options;
    const struct aicpu_unit *unit;
    struct aicpu_clash *clash;
    GHashTable *words; /* see aicpu_own_headers_words(); null until it is needed */
    bool has_found;
};

/* Adds the name if aicpu's headers use it in all the `wanted` ways, and in none of the `unwanted`.
 */
static void consider(struct search *search, const char *name, unsigned wanted, unsigned unwanted)
{
    /* Names of these forms are reserved, so they cannot be a program's own. */
    if (!name || g_str_has_prefix(name, "__") || strchr(name, '$'))
        return;
    name = g_intern_string(name);
    if (!search->words)
        search->words = aicpu_own_headers_words(search->installation);
    const unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(search->words, name));
    if ((uses & wanted) != wanted || uses & unwanted)
        return;
    if (!search->clash->names)
        search->clash->names = g_ptr_array_new();
    if (g_ptr_array_find(search->clash->names, name, NULL))
        return;
    g_ptr_array_add(search->clash->names, (void *)name);
    search->has_found = true;
}

/* Considers the first group of each match, and returns whether there was any. */
static bool consider_matches(struct search *search, const char *pattern, const char *error,
                             unsigned wanted, unsigned unwanted)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const bool has_match = g_regex_match(regex, error, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        consider(search, name, wanted, unwanted);
    }
    return has_match;
}

/* Returns the identifier that the error's caret points to, or null. */
static char *word_at_caret(const char *error)
{
    g_auto(GStrv) lines = g_strsplit(error, "\n", 4);
    const char *caret = g_strv_length(lines) > 2 ? strchr(lines[2], '^') : NULL;
    if (!caret || !g_utf8_validate(lines[1], -1, NULL))
        return NULL;
    const char *at = lines[1];
    for (ptrdiff_t column = 0; *at && column < caret - lines[2]; at = g_utf8_next_char(at))
        column += g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    size_t length = 0;
    while (g_ascii_isalnum(at[length]) || at[length] == '_')
        length++;
    return length ? g_strndup(at, length) : NULL;
}

static void consider_declaration(struct search *search, const char *error)
{
    /* The installed headers are always below a folder of this name. */
    const bool is_with_ours = strstr(error, "/aicpu/") != NULL;
    if (g_regex_match_simple(IN_STANDARD_HEADER, error, G_REGEX_RAW, 0)) {
        search->has_found |= !search->clash->omits_standard_headers;
        search->clash->omits_standard_headers = true;
    } else if (is_with_ours && !consider_matches(search, NAME_IN_MESSAGE, error, 0, 0)) {
        g_autofree char *word = word_at_caret(error);
        consider(search, word, 0, 0);
    }
}

/* The compilers do not always say which macro of the command line an error is in. */
static void consider_definitions(struct search *search)
{
    const GPtrArray *definitions = search->options->definitions;
    for (guint i = 0; i < definitions->len; i++) {
        const char *definition = definitions->pdata[i];
        g_autofree char *name = g_strndup(definition, strcspn(definition, "=("));
        consider(search, name, WORD_IS_USED, WORD_IS_MACRO | WORD_IS_TESTED);
    }
}

/* Either a macro of aicpu's has replaced a name of the program's, or the other way round. */
static void consider_macros(struct search *search, const char *error)
{
    g_autofree char *word = word_at_caret(error);
    consider(search, word, WORD_IS_MACRO, 0);
    consider_matches(search, MISUSED_MACRO, error, WORD_IS_USED, 0);
    consider_matches(search, REDEFINED_MACRO, error, WORD_IS_MACRO, 0);
    consider_matches(search, EXPANDED_MACRO, error, WORD_IS_USED, WORD_IS_MACRO | WORD_IS_TESTED);
    if (strstr(error, "<command-line>") || strstr(error, "<command line>"))
        consider_definitions(search);
}

static bool is_declared_by(const struct aicpu_unit *unit, const char *name)
{
    g_autofree char *pattern = g_strdup_printf(DECLARATION, name, name, name);
    for (guint i = 0; unit && i < unit->sources->len; i++) {
        const struct aicpu_source *source = unit->sources->pdata[i];
        if (!source->is_own_header && g_regex_match_simple(pattern, source->text, G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

static void consider_line(struct search *search, const char *error)
{
    g_autoptr(GRegex) regex = g_regex_new(BAD_SYNTAX, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, error, 0, &match))
        return;
    g_autofree char *line = g_match_info_fetch(match, 1);
    g_auto(GStrv) words = g_regex_split_simple("\\W+", line, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++)
        if (aicpu_vendor_name_find(*word) && is_declared_by(search->unit, *word))
            consider(search, *word, WORD_IS_USED, 0);
}

/* A macro may cause any kind of error. So only the first error is trusted to show one, because the
 * others may be consequences. */
static void search_log(struct search *search, const char *log)
{
    g_autoptr(GRegex) declared_twice = g_regex_new(DECLARED_TWICE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) errors = aicpu_list_errors(log);
    for (guint i = 0; i < errors->len; i++) {
        const char *error = errors->pdata[i];
        if (g_regex_match(declared_twice, error, 0, NULL)) {
            consider_declaration(search, error);
        } else if (i == 0) {
            consider_macros(search, error);
        }
    }
    if (errors->len && !search->has_found)
        consider_line(search, errors->pdata[0]);
}

bool aicpu_clash_find(struct aicpu_clash *clash, const char *log,
                      const struct aicpu_installation *installation,
                      const struct aicpu_options *options, const struct aicpu_unit *unit)
{
    struct search search = { installation, options, unit, clash, NULL, false };
    search_log(&search, log);
    g_clear_pointer(&search.words, g_hash_table_unref);
    return search.has_found;
}

void aicpu_clash_add_flags(GPtrArray *words, const struct aicpu_clash *clash)
{
    if (clash->omits_standard_headers)
        aicpu_strings_add(words, "-DAICPU_NO_STANDARD_HEADERS");
}
