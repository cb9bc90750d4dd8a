#include "ast/cursor.h"

#include "findings/place.h"

const char *aicpu_clang_string(CXString string)
{
    const char *text = clang_getCString(string);
    const char *interned = g_intern_string(text ? text : "");
    clang_disposeString(string);
    return interned;
}

const char *aicpu_cursor_name(CXCursor cursor)
{
    return aicpu_clang_string(clang_getCursorSpelling(cursor));
}

const char *aicpu_type_name(CXType type)
{
    return aicpu_clang_string(clang_getTypeSpelling(type));
}

const char *aicpu_cursor_full_name(CXCursor declaration)
{
    GString *name = g_string_new(aicpu_cursor_name(declaration));
    for (CXCursor scope = clang_getCursorSemanticParent(declaration);
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind != CXCursor_LinkageSpec && *aicpu_cursor_name(scope))
            g_string_prepend(g_string_prepend(name, "::"), aicpu_cursor_name(scope));
    }
    return aicpu_intern(g_string_free(name, false));
}

const char *aicpu_cursor_printed(CXCursor declaration)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, true);
    const char *text = aicpu_clang_string(clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

static enum CXChildVisitResult collect(CXCursor child, G_GNUC_UNUSED CXCursor parent, void *list)
{
    g_array_append_val(list, child);
    return CXChildVisit_Continue;
}

GArray *aicpu_cursor_children(CXCursor cursor)
{
    GArray *children = g_array_new(false, false, sizeof(CXCursor));
    clang_visitChildren(cursor, collect, children);
    return children;
}

struct search {
    unsigned left;
    CXCursor found;
};

static enum CXChildVisitResult count_down(CXCursor child, G_GNUC_UNUSED CXCursor parent, void *data)
{
    struct search *search = data;
    if (search->left--)
        return CXChildVisit_Continue;
    search->found = child;
    return CXChildVisit_Break;
}

CXCursor aicpu_cursor_child(CXCursor cursor, unsigned index)
{
    struct search search = { index, clang_getNullCursor() };
    clang_visitChildren(cursor, count_down, &search);
    return search.found;
}

/* What clang could not make sense of, such as a call with the wrong arguments, is unexposed too. It
 * has more children, or covers more text than its only one. */
bool aicpu_cursor_is_wrapper(CXCursor expression)
{
    if (expression.kind != CXCursor_UnexposedExpr)
        return expression.kind == CXCursor_ParenExpr;
    return clang_Cursor_isNull(aicpu_cursor_child(expression, 1)) &&
           clang_equalRanges(clang_getCursorExtent(expression),
                             clang_getCursorExtent(aicpu_cursor_child(expression, 0)));
}

CXCursor aicpu_cursor_unwrap(CXCursor expression)
{
    while (aicpu_cursor_is_wrapper(expression))
        expression = aicpu_cursor_child(expression, 0);
    return expression;
}

CXCursor aicpu_cursor_uncast(CXCursor expression)
{
    for (;;) {
        expression = aicpu_cursor_unwrap(expression);
        const enum CXCursorKind kind = expression.kind;
        if (kind != CXCursor_CStyleCastExpr && kind != CXCursor_CXXStaticCastExpr &&
            kind != CXCursor_CXXReinterpretCastExpr && kind != CXCursor_CXXConstCastExpr &&
            kind != CXCursor_CXXFunctionalCastExpr)
            return expression;
        /* The names in the type come first. */
        g_autoptr(GArray) children = aicpu_cursor_children(expression);
        if (!children->len)
            return expression;
        expression = g_array_index(children, CXCursor, children->len - 1);
    }
}

bool aicpu_cursor_constant(CXCursor expression, long long *value)
{
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    if (!result)
        return false;
    const bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_integer;
}

bool aicpu_cursor_is(CXCursor a, CXCursor b)
{
    return a.kind == b.kind && clang_hashCursor(a) == clang_hashCursor(b);
}
