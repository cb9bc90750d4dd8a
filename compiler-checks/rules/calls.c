/* calls.c: the rules on calling a kernel like a function. */
#include <string.h>

#include "rules/walk.h"

GArray *functions_named(CXCursor name)
{
    GArray *functions = g_array_new(false, false, sizeof(CXCursor));
    const CXCursor meaning = clang_getCursorReferenced(name);
    if (aicpu_is_function(meaning))
        g_array_append_val(functions, meaning);
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(meaning); i++) {
        const CXCursor overload = clang_getOverloadedDecl(meaning, i);
        g_array_append_val(functions, overload);
    }
    return functions;
}

static bool ends_with(const char *text, size_t length, const char *word)
{
    return length >= strlen(word) && memcmp(text + length - strlen(word), word, strlen(word)) == 0;
}

/* libclang shows sizeof and noexcept, but no node for decltype: only the token before tells. */
static bool is_unevaluated(const struct walk *walk, unsigned call)
{
    for (unsigned level = call; level < walk->path->len; level++)
        if (walk_up(walk, level).kind == CXCursor_UnaryExpr ||
            walk_up(walk, level).kind == CXCursor_CXXTypeidExpr)
            return true;
    size_t offset;
    const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(walk_up(walk, call)));
    const char *text = aicpu_parse_text(walk->parse, start, &offset);
    while (
        text && offset &&
        (text[offset - 1] == '(' || text[offset - 1] == '_' || g_ascii_isspace(text[offset - 1])))
        offset--;
    return text && (ends_with(text, offset, "decltype") || ends_with(text, offset, "typeof"));
}

/* With an argument of unknown class, the instance may find another function of the same name. Each
 * instance is checked by itself. */
static bool may_find_another(CXCursor call)
{
    g_autoptr(GArray) children = aicpu_cursor_children(call);
    for (guint i = 1; i < children->len; i++)
        if (aicpu_type_is_open(aicpu_cursor_type(g_array_index(children, CXCursor, i))))
            return true;
    return false;
}

/* A call that clang refuses, as one with the wrong arguments, is an unexposed expression. */
static bool is_called(const struct walk *walk)
{
    unsigned level = walk_enclosing(walk, 0);
    while (walk_up(walk, level).kind == CXCursor_UnaryOperator)
        level = walk_enclosing(walk, level);
    const CXCursor call = walk_up(walk, level);
    const CXCursor callee = walk_up(walk, level - 1);
    /* A constructor or an operator may have the kernel for its first argument. */
    const CXCursor target = clang_getCursorReferenced(call);
    return (call.kind == CXCursor_CallExpr || call.kind == CXCursor_UnexposedExpr) &&
           (!aicpu_is_function(target) || aicpu_qualifiers_of(target).all) &&
           aicpu_cursor_is(aicpu_cursor_child(call, 0), callee) &&
           clang_equalLocations(clang_getRangeStart(clang_getCursorExtent(call)),
                                clang_getRangeStart(clang_getCursorExtent(callee))) &&
           !is_unevaluated(walk, level) && !may_find_another(call);
}

/* A function with one qualifier counts only if a whole kernel shares its name. */
static bool means_kernel(const struct walk *walk, CXCursor function)
{
    const unsigned qualifiers = aicpu_qualifiers_of(function).all;
    return qualifiers & AICPU_KERNEL && !aicpu_is_member(function) &&
           g_hash_table_contains(walk->kernel_names, aicpu_cursor_full_name(function));
}

/* A function that is called was meant as a helper, so --fix must not turn it into a kernel. */
static void withdraw_fix(const struct walk *walk, CXCursor function)
{
    const guint number = GPOINTER_TO_UINT(
        g_hash_table_lookup(walk->incomplete_kernels, aicpu_cursor_full_name(function)));
    if (number)
        g_array_index(walk->results->findings, struct aicpu_finding, number - 1).fix.replacement =
            NULL;
}

void check_reference(struct walk *walk)
{
    const CXCursor name = walk_up(walk, 0);
    g_autoptr(GArray) functions = functions_named(name);
    if (!functions->len)
        return;
    const CXCursor first = g_array_index(functions, CXCursor, 0);
    if (g_str_equal(aicpu_cursor_name(first), AICPU_LAUNCH_MARKER)) {
        check_launch(walk);
        return;
    }
    if (!aicpu_qualifiers_of(first).all || !is_called(walk))
        return;

    withdraw_fix(walk, first);
    for (guint i = 0; i < functions->len; i++)
        if (!means_kernel(walk, g_array_index(functions, CXCursor, i)))
            return;
    if (walk_is_on_device(walk))
        walk_report(walk, DEVICE_CALL, name, "device code calls kernel '%s'",
                    aicpu_cursor_name(first));
    else
        walk_report(walk, DIRECT_CALL, name, "kernel '%s' is called without <<<>>>",
                    aicpu_cursor_name(first));
}
