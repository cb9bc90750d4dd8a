#include "frontend/own_headers.h"

#include <string.h>

#include "frontend/string_list.h"
#include "syntax/lexer.h"

#define HIDDEN_PREFIX "__aicpu_hidden_"

struct word {
    const char *name; /* interned */
    size_t offset;
    unsigned uses;
};

/* Adds every file below the path. */
static void list_files(GPtrArray *paths, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        aicpu_strings_add(paths, path);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        list_files(paths, entry);
    }
}

static GPtrArray *list_headers(const struct aicpu_installation *installation)
{
    GPtrArray *paths = aicpu_strings_new();
    list_files(paths, installation->headers);
    return paths;
}

static GString *read_header(const char *path)
{
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return g_string_new(text);
}

/* Whether the last token is the standard library's, as in std::max or std::numeric_limits<T>::max.
 */
static bool is_standard(const char *text, const struct aicpu_token *tokens, size_t last)
{
    while (last >= 2 && tokens[last - 1].kind == AICPU_TOKEN_SCOPE) {
        last -= 2;
        for (int depth = 0; last && (depth || tokens[last].kind == '>'); last--)
            depth += (tokens[last].kind == '>') - (tokens[last].kind == '<');
        if (aicpu_token_is(text, &tokens[last], "std"))
            return true;
    }
    return false;
}

/* The bits for the token at this place of a line, or 0 if it is no identifier of the program. */
static unsigned uses_on_line(const char *text, const struct aicpu_token *line, size_t place)
{
    if (line[0].kind != '#')
        return WORD_IS_USED;
    g_autofree char *directive = place > 1 ? aicpu_token_spelling(text, &line[1]) : NULL;
    if (!directive || g_str_has_prefix(directive, "include") || g_str_equal(directive, "pragma"))
        return 0;
    if (place == 2 && g_str_equal(directive, "define"))
        return WORD_IS_USED | WORD_IS_MACRO;
    return strstr(directive, "if") ? WORD_IS_USED | WORD_IS_TESTED : WORD_IS_USED;
}

/* Returns a struct word for each identifier that is aicpu's to rename. */
static GArray *find_words(const GString *text)
{
    GArray *words = g_array_new(false, false, sizeof(struct word));
    g_autoptr(GArray) seen = g_array_new(false, false, sizeof(struct aicpu_token));
    struct aicpu_lexer lexer = aicpu_lexer_start(text->str, text->len);
    size_t line = 0;
    for (struct aicpu_token token; (token = aicpu_lexer_next(&lexer)).kind != AICPU_TOKEN_END;) {
        const size_t last = seen->len;
        line = token.starts_line ? last : line;
        g_array_append_val(seen, token);
        const struct aicpu_token *tokens = (const void *)seen->data;
        if (token.kind != AICPU_TOKEN_WORD || is_standard(text->str, tokens, last))
            continue;
        g_autofree char *name = aicpu_token_spelling(text->str, &token);
        const struct word word = { g_intern_string(name), token.offset,
                                   uses_on_line(text->str, tokens + line, last - line) };
        if (word.uses)
            g_array_append_val(words, word);
    }
    return words;
}

GHashTable *aicpu_own_headers_words(const struct aicpu_installation *installation)
{
    GHashTable *table = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) paths = list_headers(installation);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GString) text = read_header(paths->pdata[i]);
        g_autoptr(GArray) words = find_words(text);
        for (guint j = 0; j < words->len; j++) {
            const struct word *word = &g_array_index(words, struct word, j);
            const unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(table, word->name));
            g_hash_table_insert(table, (void *)word->name, GUINT_TO_POINTER(known | word->uses));
        }
    }
    return table;
}

/* The headers paste some names together, such as MakeShape, and only a macro can rename those. No
 * such name starts in lower case, as those of the standard headers that the macro would reach do.
 */
static void rename_pasted(GString *text, const GPtrArray *names)
{
    g_autoptr(GString) start = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!g_ascii_isupper(*name))
            continue;
        g_string_append_printf(
            start, "#pragma push_macro(\"%s\")\n#undef %s\n#define %s " HIDDEN_PREFIX "%s\n", name,
            name, name, name);
        g_string_append_printf(text, "#pragma pop_macro(\"%s\")\n", name);
    }
    g_string_prepend(text, g_string_append(start, "#line 1\n")->str);
}

/* A renamed identifier may also be pasted into a longer one, as Pad is into PadTiling. Returns the
 * macros that lead each such result back to the spelling that the headers use elsewhere. */
static GString *restore_longer_names(const struct aicpu_installation *installation,
                                     GPtrArray *names)
{
    GString *macros = g_string_new(NULL);
    g_autoptr(GHashTable) words = aicpu_own_headers_words(installation);
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(words), (GCompareFunc)strcmp);
    for (const GList *each = sorted; each; each = each->next) {
        const char *word = each->data;
        const bool is_hidden = g_ptr_array_find(names, word, NULL);
        for (guint i = 0; i < names->len; i++)
            for (const char *at = word; (at = strstr(at, names->pdata[i])); at++)
                if (at > word || !is_hidden)
                    g_string_append_printf(macros, "#define %.*s" HIDDEN_PREFIX "%s %s\n",
                                           (int)(at - word), word, at, word);
    }
    return g_string_append(macros, "#line 1\n");
}

GHashTable *aicpu_own_headers_without(const struct aicpu_installation *installation,
                                      GPtrArray *names)
{
    GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) paths = list_headers(installation);
    g_autoptr(GString) restorers = restore_longer_names(installation, names);
    for (guint i = 0; i < paths->len; i++) {
        GString *text = read_header(paths->pdata[i]);
        g_autoptr(GArray) words = find_words(text);
        for (guint j = words->len; j-- > 0;) {
            const struct word *word = &g_array_index(words, struct word, j);
            if (g_ptr_array_find(names, word->name, NULL))
                g_string_insert(text, (gssize)word->offset, HIDDEN_PREFIX);
        }
        if (strstr(text->str, "##"))
            g_string_prepend(text, restorers->str);
        rename_pasted(text, names);
        g_hash_table_insert(texts, g_strdup(paths->pdata[i]), g_string_free(text, false));
    }
    return texts;
}
