/* launches.c: the rules on a launch of a kernel. */
#include <string.h>

#include "rules/walk.h"

/* How many variables are followed to their first value. */
#define MAX_HOPS 4

/* The arguments of a call, whether clang has resolved it, put it off, or given up on it. */
static GArray *arguments_of(CXCursor call)
{
    GArray *children = aicpu_cursor_children(call);
    if (children->len > 1) {
        const CXCursor second = aicpu_cursor_unwrap(g_array_index(children, CXCursor, 1));
        if (second.kind == CXCursor_DeclRefExpr &&
            g_str_equal(aicpu_cursor_name(second), "operator()"))
            g_array_remove_index(children, 1);
    }
    return children->len ? g_array_remove_index(children, 0) : children;
}

static bool is_call(CXCursor cursor)
{
    return cursor.kind == CXCursor_CallExpr || cursor.kind == CXCursor_UnexposedExpr;
}

static bool is_last_child(CXCursor parent, CXCursor child)
{
    g_autoptr(GArray) children = aicpu_cursor_children(parent);
    return aicpu_cursor_is(g_array_index(children, CXCursor, children->len - 1), child);
}

/* Whether a `return` here hands a value on. A deduced result is taken to be void. */
static bool returns_value(const struct walk *walk, unsigned level)
{
    while (level < walk->path->len && !aicpu_is_function(walk_up(walk, level)) &&
           walk_up(walk, level).kind != CXCursor_LambdaExpr)
        level++;
    const CXType result = clang_getResultType(clang_getCursorType(walk_up(walk, level)));
    const CXType canonical = clang_getCanonicalType(result);
    return canonical.kind != CXType_Void && !aicpu_type_is_open(canonical) &&
           !g_str_has_prefix(aicpu_type_name(canonical), AICPU_LAUNCH_MARKER);
}

/* For libclang a launch has a value, so it reports an error where only void is allowed. This hides
 * that error. */
static void ignore_errors_at(const struct walk *walk, CXCursor construct)
{
    const CXSourceRange extent = clang_getCursorExtent(construct);
    struct aicpu_place place = aicpu_parse_place(walk->parse, clang_getRangeStart(extent));
    g_hash_table_add(walk->ignored_lines, (void *)aicpu_place_key(&place));
}

/* libclang does not tell the statement before an if's condition from the condition. */
static bool precedes_semicolon(const struct walk *walk, CXCursor expression)
{
    size_t offset;
    const char *text = aicpu_parse_text(
        walk->parse, clang_getRangeEnd(clang_getCursorExtent(expression)), &offset);
    return text && text[offset + strspn(text + offset, " \t\r\n")] == ';';
}

static bool is_used_as_value(const struct walk *walk, unsigned level)
{
    level = walk_enclosing(walk, level);
    const CXCursor parent = walk_up(walk, level);
    const CXCursor child = walk_up(walk, level - 1);
    const bool is_first = aicpu_cursor_is(aicpu_cursor_child(parent, 0), child);
    switch (parent.kind) {
    case CXCursor_IfStmt:
        return is_first && !precedes_semicolon(walk, child);
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt:
        return is_first;
    case CXCursor_DoStmt:
        return !is_first;
    case CXCursor_ReturnStmt:
        ignore_errors_at(walk, parent);
        return returns_value(walk, level);
    case CXCursor_ConditionalOperator:
        return is_first || is_used_as_value(walk, level);
    case CXCursor_UnexposedExpr: /* such as a fold, or a ?: whose other side is void */
        return false;
    case CXCursor_BinaryOperator:
        return clang_getCursorBinaryOperatorKind(parent) != CXBinaryOperator_Comma ||
               (is_last_child(parent, child) && is_used_as_value(walk, level));
    default:
        return (!clang_isStatement(parent.kind) && aicpu_cursor_type(parent).kind != CXType_Void) ||
               parent.kind == CXCursor_CallExpr;
    }
}

static bool is_stream(CXType type)
{
    return g_str_equal(aicpu_clang_string(clang_getTypedefName(type)), "aclrtStream");
}

/* Whether the value is certainly not null. */
static bool is_not_null(CXCursor value, unsigned hops)
{
    long long constant;
    value = aicpu_cursor_uncast(value);
    if (aicpu_cursor_constant(value, &constant))
        return constant != 0;
    if (value.kind == CXCursor_StringLiteral || value.kind == CXCursor_CXXNewExpr ||
        clang_getCursorUnaryOperatorKind(value) == CXUnaryOperator_AddrOf ||
        is_stream(clang_getCursorType(value)))
        return true;
    const CXCursor variable = clang_getCursorReferenced(value);
    return value.kind == CXCursor_DeclRefExpr && variable.kind == CXCursor_VarDecl &&
           (aicpu_cursor_type(variable).kind == CXType_ConstantArray ||
            (hops && is_not_null(clang_Cursor_getVarDeclInitializer(variable), hops - 1)));
}

static bool is_null(CXCursor value)
{
    long long constant;
    value = aicpu_cursor_uncast(value);
    return aicpu_cursor_type(value).kind == CXType_NullPtr ||
           (aicpu_cursor_constant(value, &constant) && !constant);
}

static bool may_be_stream(CXCursor value)
{
    value = aicpu_cursor_uncast(value);
    return aicpu_cursor_type(value).kind == CXType_Pointer &&
           !is_null(clang_Cursor_getVarDeclInitializer(clang_getCursorReferenced(value)));
}

static void check_values(struct walk *walk, CXCursor call, const char *name)
{
    g_autoptr(GArray) values = arguments_of(call);
    const CXCursor *value = (const void *)values->data;
    long long blocks;
    if (values->len > 0 && aicpu_cursor_constant(aicpu_cursor_unwrap(value[0]), &blocks) &&
        blocks > 1)
        walk_report(walk, LAUNCH_BLOCKS, value[0],
                    "%lld blocks only run kernel '%s' %lld times, on the same arguments", blocks,
                    name, blocks);
    const bool lacks_stream = values->len == 2 || (values->len > 2 && is_null(value[2]));
    if (values->len > 1 &&
        (is_not_null(value[1], MAX_HOPS) || (lacks_stream && may_be_stream(value[1]))))
        walk_report(walk, LAUNCH_RESERVED, value[1],
                    "the second launch value is reserved, and should be nullptr");
}

static bool is_in_template(const struct walk *walk)
{
    for (unsigned level = 0; level < walk->path->len; level++)
        if (clang_getTemplateCursorKind(walk_up(walk, level)) != CXCursor_NoDeclFound)
            return true;
    return false;
}

static void note_instance(const struct walk *walk, CXCursor kernel, CXCursor name)
{
    if ((aicpu_is_instance(kernel) || kernel.kind == CXCursor_FunctionTemplate) &&
        !clang_isInvalidDeclaration(kernel)) {
        const struct aicpu_fact fact =
            aicpu_kernel_fact(walk->parse, AICPU_FACT_LAUNCHED, kernel, name);
        g_array_append_val(walk->results->facts, fact);
    }
}

/* Whether every function that the name may mean is a kernel. */
static bool names_kernel(struct walk *walk, CXCursor name, const GArray *functions)
{
    guint kernels = 0;
    for (guint i = 0; i < functions->len; i++)
        kernels += aicpu_is_kernel(g_array_index(functions, CXCursor, i)) ||
                   aicpu_is_core_kernel(g_array_index(functions, CXCursor, i));
    if (functions->len == 1 &&
        !(aicpu_qualifiers_of(g_array_index(functions, CXCursor, 0)).all & AICPU_KERNEL))
        walk_report(walk, MISSING_GLOBAL, name,
                    "'%s' is launched, but is not declared __global__%s",
                    aicpu_cursor_name(g_array_index(functions, CXCursor, 0)),
                    aicpu_qualifiers_of(g_array_index(functions, CXCursor, 0)).all & AICPU_AICORE
                        ? ""
                        : " __aicpu__");
    return kernels && kernels == functions->len;
}

static void check_host_launch(struct walk *walk, CXCursor name, const GArray *functions,
                              unsigned values, unsigned arguments)
{
    const CXCursor kernel = g_array_index(functions, CXCursor, 0);
    if (is_used_as_value(walk, arguments) && !aicpu_is_core_kernel(kernel))
        walk_report(walk, LAUNCH_RESULT_USED, name,
                    "the launch of '%s' is used as a value, but has none",
                    aicpu_cursor_name(kernel));
    /* Inside a template the arguments may still be open; each of its instances comes here too. */
    const bool is_resolved = functions->len == 1 && !is_in_template(walk);
    g_autoptr(GArray) list = arguments_of(walk_up(walk, arguments));
    if (is_resolved)
        layouts_note_launch(walk->layouts, kernel, name, list);
    if (aicpu_is_core_kernel(kernel))
        return;
    check_values(walk, walk_up(walk, values), aicpu_cursor_name(kernel));

    /* The arguments for a wrong declaration would be a second finding for one mistake. */
    for (guint i = 0; i < functions->len; i++)
        if (!check_shape(walk, g_array_index(functions, CXCursor, i)))
            return;
    if (is_resolved)
        note_instance(walk, kernel, name);
    if (!walk->parse->options->launches_by_value)
        check_launch_size(walk, name, list);
}

/* A comment on a launch's first line covers all of its lines. */
static void extend_disabled_rules(const struct walk *walk, CXCursor name, guint first)
{
    GArray *findings = walk->results->findings;
    for (guint i = first; i < findings->len; i++) {
        struct aicpu_place *place = &g_array_index(findings, struct aicpu_finding, i).place;
        if (place->silenced)
            place->silenced =
                aicpu_intern(g_strconcat(place->silenced, walk_place(walk, name).silenced, NULL));
    }
}

void check_launch(struct walk *walk)
{
    const unsigned marker = walk_enclosing(walk, 0);
    const unsigned values = walk_enclosing(walk, marker);
    const unsigned arguments = walk_enclosing(walk, values);
    const CXCursor name = aicpu_cursor_unwrap(aicpu_cursor_child(walk_up(walk, marker), 1));
    g_autoptr(GArray) functions = functions_named(name);
    const guint first = walk->results->findings->len;
    if (name.kind != CXCursor_DeclRefExpr || !is_call(walk_up(walk, arguments)) ||
        !names_kernel(walk, name, functions))
        return;
    if (walk_is_on_device(walk))
        walk_report(walk, DEVICE_CALL, name, "device code launches kernel '%s'",
                    aicpu_cursor_name(g_array_index(functions, CXCursor, 0)));
    else
        check_host_launch(walk, name, functions, values, arguments);
    extend_disabled_rules(walk, name, first);
}
