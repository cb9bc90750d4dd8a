/* declarations.c: the rules on how a kernel is declared.
 *
 * If a function has only one of the two qualifiers, it is unclear whether it was meant to be a
 * kernel, so nothing else is reported about it. A kernel gets at most one finding for its shape
 * (its scope, result and parameters), and one for how a host file declares it.
 */
#include <string.h>

#include "rules/walk.h"

static bool is_in_unnamed_namespace(CXCursor cursor)
{
    for (; clang_isDeclaration(cursor.kind); cursor = clang_getCursorSemanticParent(cursor))
        if (cursor.kind == CXCursor_Namespace && clang_Cursor_isAnonymous(cursor))
            return true;
    return false;
}

static bool is_pack(CXType type)
{
    return type.kind == CXType_Unexposed && g_str_has_suffix(aicpu_type_name(type), "...");
}

static bool check_parameters(struct walk *walk, CXCursor kernel, const char *name)
{
    const CXType type = aicpu_cursor_type(kernel);
    const int count = clang_getNumArgTypes(type);
    int packs = 0;
    for (int i = 0; i < count; i++)
        packs += is_pack(clang_getArgType(type, (unsigned)i));
    const bool is_variadic = clang_isFunctionTypeVariadic(type);
    if (is_variadic || count == 0 || count - packs > 1) {
        walk_report(walk, PARAM_COUNT, kernel,
                    "kernel '%s' takes %d%s parameters, but without " BY_VALUE_FLAG
                    " it must take exactly one pointer",
                    name, count - packs, is_variadic || packs ? " or more" : "");
        return false;
    }

    const CXType first = clang_getArgType(type, 0);
    if (first.kind == CXType_Pointer || aicpu_type_is_open(first) || !aicpu_has_known_types(kernel))
        return true;
    const CXCursor parameter = aicpu_parameter(kernel, 0);
    walk_report(walk, PARAM_NOT_POINTER, clang_Cursor_isNull(parameter) ? kernel : parameter,
                "kernel '%s' takes '%s', but without " BY_VALUE_FLAG " it must take a pointer",
                name, aicpu_type_name(clang_getArgType(clang_getCursorType(kernel), 0)));
    return false;
}

bool check_shape(struct walk *walk, CXCursor kernel)
{
    const char *name = aicpu_cursor_name(kernel);
    if (aicpu_is_member(kernel))
        walk_report(walk, MEMBER_KERNEL, kernel, "kernel '%s' is a member of a class", name);
    else if (is_in_unnamed_namespace(kernel))
        walk_report(walk, ANONYMOUS_NAMESPACE, kernel, "kernel '%s' is inside an unnamed namespace",
                    name);
    else if (clang_getResultType(aicpu_cursor_type(kernel)).kind == CXType_Void)
        walk_report(walk, VOID_RETURN, kernel, "kernel '%s' returns void", name);
    else
        return walk->parse->options->launches_by_value || check_parameters(walk, kernel, name);
    return false;
}

static bool would_be_a_kernel(struct walk *walk, CXCursor function)
{
    const guint count = walk->results->findings->len;
    const bool has_shape = check_shape(walk, function);
    g_array_set_size(walk->results->findings, count);
    return has_shape &&
           !(walk->parse->language == AICPU_LANGUAGE_HOST && clang_isCursorDefinition(function));
}

static void report_lone_qualifier(struct walk *walk, CXCursor function,
                                  const struct aicpu_qualifiers *qualifiers)
{
    const bool is_global = qualifiers->written & AICPU_GLOBAL;
    const char *present = is_global ? "__global__" : "__aicpu__";
    const bool is_fixable =
        would_be_a_kernel(walk, function) && walk_is_written(walk, qualifiers->first, present);
    const char *name = aicpu_cursor_name(function);
    struct aicpu_finding *finding =
        is_global ? walk_report(walk, MISSING_AICPU, function,
                                "'%s' is __global__, but not __aicpu__", name)
                  : walk_report(walk, MISSING_GLOBAL, function,
                                "'%s' is __aicpu__, but not __global__", name);
    if (!is_fixable)
        return;
    finding->fix = (struct aicpu_fix){ aicpu_parse_place(walk->parse, qualifiers->first),
                                       strlen(present), "__global__ __aicpu__" };
    g_hash_table_insert(walk->incomplete_kernels, (void *)aicpu_cursor_full_name(function),
                        GUINT_TO_POINTER(walk->results->findings->len));
}

static bool has_extern(const struct walk *walk, CXCursor kernel)
{
    for (unsigned level = 1; level < walk->path->len; level++) {
        /* A friend cannot be declared extern. */
        const enum CXCursorKind kind = walk_up(walk, level).kind;
        if (kind == CXCursor_LinkageSpec || kind == CXCursor_FriendDecl)
            return true;
    }
    /* libclang gives no storage class for a template. */
    if (kernel.kind == CXCursor_FunctionTemplate)
        return strstr(aicpu_cursor_printed(kernel), "> extern ");
    return clang_Cursor_getStorageClass(kernel) == CX_SC_Extern;
}

static void report_missing_extern(struct walk *walk, CXCursor kernel,
                                  const struct aicpu_qualifiers *qualifiers)
{
    const char *name = aicpu_cursor_name(kernel);
    struct aicpu_finding *finding = walk_report(
        walk, MISSING_EXTERN, kernel, "the host declares kernel '%s' without extern", name);

    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(kernel));
    bool is_fixable = walk_is_written(walk, clang_getCursorLocation(kernel), name);
    if (kernel.kind == CXCursor_FunctionTemplate) {
        start = qualifiers->first;
        is_fixable =
            walk_is_written(walk, start, "__global__") || walk_is_written(walk, start, "__aicpu__");
    }
    if (is_fixable && clang_getCursorLinkage(kernel) == CXLinkage_External)
        finding->fix = (struct aicpu_fix){ aicpu_parse_place(walk->parse, start), 0, "extern " };
}

static void add_fact(const struct walk *walk, CXCursor kernel)
{
    if (clang_isInvalidDeclaration(kernel) || !aicpu_has_known_types(kernel))
        return;
    const bool is_instance = aicpu_is_instance(kernel);
    enum aicpu_fact_kind kind = is_instance ? AICPU_FACT_INSTANTIATED : AICPU_FACT_DEFINED;
    if (!clang_isCursorDefinition(kernel)) {
        if (is_instance || walk->parse->language == AICPU_LANGUAGE_DEVICE)
            return;
        kind = AICPU_FACT_DECLARED;
    }
    const struct aicpu_fact fact = aicpu_kernel_fact(walk->parse, kind, kernel, kernel);
    g_array_append_val(walk->results->facts, fact);
}

void check_declaration(struct walk *walk, CXCursor function)
{
    const struct aicpu_qualifiers qualifiers = aicpu_qualifiers_of(function);
    const unsigned written = qualifiers.written & AICPU_KERNEL;
    if (qualifiers.all & AICPU_AICORE) {
        check_core_declaration(walk, function);
        if (qualifiers.all & AICPU_GLOBAL)
            layouts_note_kernel(walk->layouts, function);
        return;
    }
    if (written == AICPU_AICPU || written == AICPU_GLOBAL) {
        report_lone_qualifier(walk, function, &qualifiers);
        return;
    }
    if ((qualifiers.all & AICPU_KERNEL) != AICPU_KERNEL)
        return;

    g_hash_table_add(walk->kernel_names, (void *)aicpu_cursor_full_name(function));
    const bool has_shape = check_shape(walk, function);
    if (walk->parse->language == AICPU_LANGUAGE_HOST && !aicpu_is_member(function)) {
        if (clang_isCursorDefinition(function)) {
            walk_report(walk, HOST_DEFINITION, function, "kernel '%s' is defined in a host file",
                        aicpu_cursor_name(function));
            return;
        }
        if (!aicpu_is_instance(function) && !has_extern(walk, function))
            report_missing_extern(walk, function, &qualifiers);
    }
    if (has_shape) {
        add_fact(walk, function);
        layouts_note_kernel(walk->layouts, function);
    }
}
