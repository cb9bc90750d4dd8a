/* reuse.c: finds the nests of the user's functions. */
#include "reuse/reuse.h"

#include "reuse/analysis/analysis.h"
#include "reuse/extract/reader.h"

/* Inside this many nested loops that could not be analysed, the search stops. */
#define MAX_SKIPPED_AROUND 4

struct search {
    const struct aicpu_parse *parse;
    const struct aicpu_reuse_model *model;
    GArray *functions;
    GHashTable *instantiated; /* the places of templates */
    json_t *nests;

    CXCursor function;
    GHashTable *variables; /* NULL until the function is found to have a loop */
    unsigned skipped_around;
    bool is_in_nest; /* in a skipped loop that has a counter */
};

static const char *key_of(const struct search *search, CXCursor function)
{
    const struct aicpu_place place =
        aicpu_parse_place(search->parse, clang_getRangeEnd(clang_getCursorExtent(function)));
    return reuse_text("%s:%zu:%s", place.real_path, place.offset, aicpu_cursor_name(function));
}

static bool is_template(CXCursor function)
{
    for (; clang_isDeclaration(function.kind); function = clang_getCursorSemanticParent(function))
        if (clang_getTemplateCursorKind(function) != CXCursor_NoDeclFound)
            return true;
    return false;
}

static enum CXChildVisitResult list_function(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                             void *data)
{
    struct search *search = data;
    if (!clang_isDeclaration(cursor.kind) ||
        !aicpu_parse_is_users(search->parse, clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind != CXCursor_FunctionDecl && cursor.kind != CXCursor_FunctionTemplate &&
        cursor.kind != CXCursor_CXXMethod && cursor.kind != CXCursor_Constructor &&
        cursor.kind != CXCursor_Destructor && cursor.kind != CXCursor_ConversionFunction &&
        cursor.kind != CXCursor_VarDecl && cursor.kind != CXCursor_FieldDecl)
        return CXChildVisit_Recurse;
    g_array_append_val(search->functions, cursor);
    if (cursor.kind != CXCursor_VarDecl && !is_template(cursor) && clang_isCursorDefinition(cursor))
        g_hash_table_add(search->instantiated, (void *)key_of(search, cursor));
    return CXChildVisit_Continue;
}

/* A loop inside a skipped loop is listed only if that adds information. */
static enum CXChildVisitResult find_nest(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, void *data)
{
    struct search *search = data;
    struct search inner = *search;
    if (cursor.kind == CXCursor_LambdaExpr && search->skipped_around) {
        inner.is_in_nest = false;
        inner.skipped_around = 0;
        clang_visitChildren(cursor, find_nest, &inner);
        return CXChildVisit_Continue;
    }
    if (!cursor_is_loop(cursor))
        return CXChildVisit_Recurse;
    if (!search->variables)
        inner.variables = search->variables = variables_survey(search->function);

    struct nest *nest = read_nest(search->parse, search->variables, cursor);
    const struct aicpu_place place =
        aicpu_parse_place(search->parse, clang_getCursorLocation(cursor));
    nest->function = aicpu_cursor_full_name(search->function);
    nest->file = place.path;
    nest->line = place.line;
    const bool is_unreadable = nest->skipped && !g_str_has_prefix(nest->skipped, TOO_COSTLY);
    if (!search->is_in_nest || (!nest->skipped && nest->loop_count > 1))
        json_array_append_new(search->nests, report_nest(nest, search->model));
    nest_free(nest);
    inner.is_in_nest |= cursor.kind != CXCursor_WhileStmt && cursor.kind != CXCursor_DoStmt;
    if (is_unreadable && inner.skipped_around++ < MAX_SKIPPED_AROUND)
        clang_visitChildren(cursor, find_nest, &inner);
    return CXChildVisit_Continue;
}

/* A template that has an instance is left out, because the instance's types are known. */
json_t *aicpu_reuse_analyse(const struct aicpu_parse *parse, const struct aicpu_reuse_model *model)
{
    g_autoptr(GArray) functions = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GHashTable) instantiated = g_hash_table_new(NULL, NULL);
    struct search search = {
        parse, model, functions, instantiated, json_array(), .variables = NULL
    };
    clang_visitChildren(clang_getTranslationUnitCursor(parse->tu), list_function, &search);
    for (guint i = 0; i < functions->len; i++) {
        search.function = g_array_index(functions, CXCursor, i);
        if (!is_template(search.function) ||
            !g_hash_table_contains(instantiated, key_of(&search, search.function)))
            clang_visitChildren(search.function, find_nest, &search);
        g_clear_pointer(&search.variables, g_hash_table_unref);
    }
    return search.nests;
}
