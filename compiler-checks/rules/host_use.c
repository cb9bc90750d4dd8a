/* host_use.c: the rule on AI Core code that uses a function or a variable of the host. */
#include <string.h>

#include "rules/walk.h"

/* Whether the declaration is inside a function, as a lambda or a static local variable is. */
static bool is_local(CXCursor declaration)
{
    for (CXCursor scope = clang_getCursorSemanticParent(declaration);
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope))
        if (aicpu_is_function(scope))
            return true;
    return false;
}

static bool is_host_function(CXCursor function)
{
    const CXCursor pattern = clang_getSpecializedCursorTemplate(function);
    const unsigned qualifiers =
        aicpu_qualifiers_of(function).all | aicpu_qualifiers_of(pattern).all;
    return aicpu_is_function(function) && !(qualifiers & (AICPU_AICORE | AICPU_KERNEL)) &&
           !clang_CXXMethod_isDefaulted(function) &&
           !strstr(aicpu_cursor_printed(function), "constexpr ");
}

/* Address spaces are blank macros, so only the text of the declaration's line shows one. */
static bool is_in_global_memory(const struct walk *walk, CXCursor variable)
{
    size_t end;
    const char *text = aicpu_parse_text(walk->parse, clang_getCursorLocation(variable), &end);
    if (!text)
        return false;
    size_t start = end;
    while (start && !strchr(";{}\n", text[start - 1]))
        start--;
    return g_strstr_len(text + start, (gssize)(end - start), "__gm__") != NULL;
}

/* A constant is built into the code that uses it. */
static bool is_host_variable(const struct walk *walk, CXCursor variable)
{
    if (variable.kind != CXCursor_VarDecl)
        return false;
    CXType type = aicpu_cursor_type(variable);
    while (!clang_isConstQualifiedType(type) && clang_getArrayElementType(type).kind)
        type = clang_getArrayElementType(type);
    return !clang_isConstQualifiedType(type) && !aicpu_type_is_open(type) &&
           !strstr(aicpu_cursor_printed(variable), "constexpr ") &&
           !is_in_global_memory(walk, variable);
}

static bool is_declared_by_user(const struct walk *walk, CXCursor declaration)
{
    const struct aicpu_source *source =
        g_hash_table_lookup(walk->parse->sources, walk_place(walk, declaration).real_path);
    return source && !source->is_own_header;
}

void check_host_use(struct walk *walk, CXCursor expression, CXCursor function)
{
    const bool is_call = expression.kind == CXCursor_CallExpr;
    if (!is_call && expression.kind != CXCursor_DeclRefExpr)
        return;
    const CXCursor used = clang_getCursorReferenced(expression);
    /* A reserved name is the compiler's, or is declared by one of aicpu's macros. */
    if (!clang_isDeclaration(used.kind) || is_local(used) || !is_declared_by_user(walk, used) ||
        g_str_has_prefix(aicpu_cursor_name(used), "__"))
        return;
    for (unsigned level = 0; level < walk->path->len; level++)
        if (walk_up(walk, level).kind == CXCursor_UnaryExpr) /* such as sizeof */
            return;
    if (is_call ? is_host_function(used) : is_host_variable(walk, used))
        walk_report(walk, CORE_HOST_USE, expression, "AI Core function '%s' %s '%s'",
                    aicpu_cursor_name(function),
                    is_call ? "calls the host function" : "uses the host variable",
                    aicpu_cursor_name(used));
}
