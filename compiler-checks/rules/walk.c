/* walk.c: visits the user's declarations, and hands each node to the check that it concerns. */
#include "rules/walk.h"

#include <string.h>

#include "ast/errors.h"

/* Far beyond any nesting that people write, and well within a thread's stack. */
#define MAX_DEPTH 1000

unsigned walk_enclosing(const struct walk *walk, unsigned level)
{
    do
        level++;
    while (aicpu_cursor_is_wrapper(walk_up(walk, level)));
    return level;
}

bool walk_is_on_device(const struct walk *walk)
{
    for (unsigned level = 0; level < walk->path->len; level++)
        if (aicpu_qualifiers_of(walk_up(walk, level)).all & (AICPU_AICPU | AICPU_AICORE))
            return true;
    return walk->parse->language == AICPU_LANGUAGE_DEVICE;
}

bool walk_is_written(const struct walk *walk, CXSourceLocation location, const char *word)
{
    size_t offset;
    unsigned in_file;
    unsigned expanded;
    clang_getFileLocation(location, NULL, NULL, NULL, &in_file);
    clang_getExpansionLocation(location, NULL, NULL, NULL, &expanded);
    const char *text = aicpu_parse_text(walk->parse, location, &offset);
    if (!text || in_file != expanded || strncmp(text + offset, word, strlen(word)) != 0)
        return false;
    const char next = text[offset + strlen(word)];
    return !g_ascii_isalnum(next) && next != '_';
}

/* Records that device code uses a function or a variable that its file does not define. At the
 * link, the driver checks that the definition does not come from the host. */
static void note_use(struct walk *walk, CXCursor expression)
{
    const CXCursor used = clang_getCursorReferenced(expression);
    const CXSourceLocation location = clang_getCursorLocation(used);
    if ((!aicpu_is_function(used) && used.kind != CXCursor_VarDecl) ||
        !clang_Cursor_isNull(clang_getCursorDefinition(used)) ||
        clang_Location_isInSystemHeader(location) || clang_isInvalidDeclaration(used))
        return;
    /* clang cannot mangle what belongs to a template that has no arguments yet. */
    for (CXCursor scope = used; clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope))
        if (clang_getTemplateCursorKind(scope) != CXCursor_NoDeclFound)
            return;
    if (aicpu_type_is_open(aicpu_cursor_type(used)))
        return;

    const char *symbol = aicpu_clang_string(clang_Cursor_getMangling(used));
    if (!g_hash_table_add(walk->used, (void *)symbol))
        return;
    const char *name = aicpu_cursor_full_name(used);
    const struct aicpu_fact fact = { .kind = AICPU_FACT_USED,
                                     .name = name,
                                     .symbol = symbol,
                                     .shown = name,
                                     .place = walk_place(walk, expression) };
    g_array_append_val(walk->results->facts, fact);
}

static void check_node(struct walk *walk, CXCursor cursor)
{
    if (aicpu_is_function(cursor))
        check_declaration(walk, cursor);
    else if (cursor.kind == CXCursor_DeclRefExpr)
        check_reference(walk);
    if (walk->parse->unit->views.has_aicore_code)
        check_core_node(walk, cursor);
    if (walk->parse->language == AICPU_LANGUAGE_DEVICE &&
        (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_CallExpr))
        note_use(walk, cursor);
}

static enum CXChildVisitResult visit(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, void *data)
{
    struct walk *walk = data;
    if (walk->path->len == MAX_DEPTH ||
        (!walk->path->len && !aicpu_parse_is_users(walk->parse, clang_getCursorLocation(cursor))))
        return CXChildVisit_Continue;
    g_array_append_val(walk->path, cursor);
    check_node(walk, cursor);
    clang_visitChildren(cursor, visit, walk);
    g_array_set_size(walk->path, walk->path->len - 1);
    return CXChildVisit_Continue;
}

/* clang does not instantiate what has errors, so such a file cannot show that an instance is
 * missing. */
static void forget_templates(GArray *facts)
{
    struct aicpu_fact *all = (void *)facts->data;
    guint kept = 0;
    for (guint i = 0; i < facts->len; i++)
        if (all[i].kind != AICPU_FACT_DEFINED || all[i].symbol)
            all[kept++] = all[i];
    g_array_set_size(facts, kept);
}

void aicpu_apply_rules(const struct aicpu_parse *parse, struct aicpu_results *results)
{
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GHashTable) kernel_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) incomplete_kernels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ignored_lines = g_hash_table_new(NULL, NULL);
    struct walk walk = { parse, results,       path, kernel_names,      incomplete_kernels,
                         used,  ignored_lines, NULL, layouts_new(parse) };
    clang_visitChildren(clang_getTranslationUnitCursor(parse->tu), visit, &walk);

    /* On a line where a rule has found an error, clang's own would only repeat it. */
    for (guint i = 0; i < results->findings->len; i++) {
        const struct aicpu_finding *finding =
            &g_array_index(results->findings, struct aicpu_finding, i);
        if (!finding->is_warning && !aicpu_place_silences(&finding->place, finding->rule->id) &&
            !results->is_disabled[finding->rule - aicpu_rules])
            g_hash_table_add(ignored_lines, (void *)aicpu_place_key(&finding->place));
    }
    results->lacks_input = aicpu_parse_add_errors(parse, ignored_lines, results->errors);
    /* After an error, clang may have left a member out, or put `int` for its type. */
    if (results->errors->len)
        forget_templates(results->facts);
    else
        layouts_add_facts(walk.layouts, results->facts);
    layouts_free(walk.layouts);
}

void aicpu_results_init(struct aicpu_results *results, const bool *is_disabled)
{
    *results = (struct aicpu_results){ .is_disabled = is_disabled,
                                       .findings = aicpu_findings_new(),
                                       .errors = aicpu_findings_new(),
                                       .facts = aicpu_facts_new() };
}

void aicpu_results_clear(struct aicpu_results *results)
{
    g_array_unref(results->findings);
    g_array_unref(results->errors);
    g_array_unref(results->facts);
}
