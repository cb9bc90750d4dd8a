/* aicore.c: the rules on AI Core kernels and functions. */
#include <string.h>

#include "rules/walk.h"

static bool is_host_only(CXCursor function)
{
    return !(aicpu_qualifiers_of(function).all & (AICPU_AICORE | AICPU_AICPU)) &&
           !strstr(aicpu_cursor_printed(function), "constexpr ");
}

/* The outermost function around the current cursor, or the null cursor. */
static CXCursor enclosing_function(const struct walk *walk)
{
    for (unsigned level = walk->path->len; level-- > 1;)
        if (aicpu_is_function(walk_up(walk, level)))
            return walk_up(walk, level);
    return clang_getNullCursor();
}

static enum CXChildVisitResult read_kind(CXCursor child, CXCursor function, void *data)
{
    static const char *const ratios[] = { "0,1", "1,0", "1,1", "1,2", NULL };
    struct walk *walk = data;
    const char *text = aicpu_cursor_name(child);
    if (child.kind != CXCursor_AnnotateAttr || !g_str_has_prefix(text, "__aicore_kind:"))
        return CXChildVisit_Continue;
    const char *ratio = text + strlen("__aicore_kind:");
    /* Only literal numbers can be read here. The launch checks the others. */
    if (ratio[strspn(ratio, "0123456789,")])
        return CXChildVisit_Continue;
    if (!g_strv_contains(ratios, ratio))
        walk_report(walk, CORE_KIND, function, "kernel '%s' asks for cube and vector cores as %s",
                    aicpu_cursor_name(function), ratio);
    else if (walk->core_kind && walk->core_kind != text)
        walk_report(walk, CORE_KIND, function, "kernel '%s' names two kinds of core",
                    aicpu_cursor_name(function));
    walk->core_kind = text;
    return CXChildVisit_Continue;
}

static void check_parameters(struct walk *walk, CXCursor kernel)
{
    CXCursor parameter;
    for (unsigned i = 0; !clang_Cursor_isNull(parameter = aicpu_parameter(kernel, i)); i++) {
        const CXType type = aicpu_cursor_type(parameter);
        const CXCursor record = clang_getTypeDeclaration(type);
        if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference ||
            (type.kind == CXType_Record &&
             g_str_has_prefix(aicpu_cursor_full_name(record), "std::") && !clang_isPODType(type)))
            walk_report(walk, CORE_PARAM, parameter, "kernel '%s' takes '%s'",
                        aicpu_cursor_name(kernel), aicpu_type_name(clang_getCursorType(parameter)));
    }
}

static void check_kernel(struct walk *walk, CXCursor kernel, unsigned qualifiers)
{
    const char *name = aicpu_cursor_name(kernel);
    const CXType result = clang_getResultType(aicpu_cursor_type(kernel));
    g_hash_table_add(walk->kernel_names, (void *)aicpu_cursor_full_name(kernel));
    walk->core_kind = NULL;
    if (aicpu_is_member(kernel))
        walk_report(walk, MEMBER_KERNEL, kernel, "kernel '%s' is a member of a class", name);
    else if (qualifiers & (AICPU_HOST | AICPU_AICPU))
        walk_report(walk, CORE_KIND, kernel, "AI Core kernel '%s' is also %s", name,
                    qualifiers & AICPU_HOST ? "__host__" : "__aicpu__");
    else if (walk->parse->language == AICPU_LANGUAGE_DEVICE)
        walk_report(walk, CORE_KIND, kernel, "AI Core kernel '%s' is in an AI CPU file", name);
    else if (result.kind != CXType_Void && !aicpu_type_is_open(result))
        walk_report(walk, CORE_RESULT, kernel, "AI Core kernel '%s' returns '%s'", name,
                    aicpu_type_name(clang_getResultType(clang_getCursorType(kernel))));
    else
        clang_visitChildren(kernel, read_kind, walk);
    check_parameters(walk, kernel);
}

/* Address spaces are blank macros, so only the text shows them. This reads back from a name to the
 * start of its declaration. */
static void check_spaces(struct walk *walk, CXCursor declaration)
{
    static const char *const spaces[] = { "__gm__", "__ubuf__", "__cbuf__", "__ca__",
                                          "__cb__", "__cc__",   "__fbuf__", NULL };
    size_t end;
    const CXSourceLocation location = clang_getCursorLocation(declaration);
    const char *text = aicpu_parse_text(walk->parse, location, &end);
    if (!text || !walk_is_written(walk, location, aicpu_cursor_name(declaration)))
        return;
    size_t start = end;
    while (start && !strchr(",(;{}\n<>/", text[start - 1]))
        start--;
    g_autofree char *type = g_strndup(text + start, strcspn(text + start, "*") < end - start
                                                        ? strcspn(text + start, "*")
                                                        : end - start);
    unsigned count = 0;
    for (const char *const *space = spaces; *space; space++)
        count += strstr(type, *space) != NULL;
    const CXType meant = aicpu_is_function(declaration)
                             ? clang_getResultType(aicpu_cursor_type(declaration))
                             : aicpu_cursor_type(declaration);
    if (count > 1)
        walk_report(walk, ADDRESS_SPACE, declaration, "'%s' names two address spaces",
                    aicpu_cursor_name(declaration));
    else if (count && declaration.kind != CXCursor_VarDecl && !aicpu_type_is_open(meant) &&
             (meant.kind == CXType_Record || meant.kind <= CXType_LastBuiltin))
        walk_report(walk, ADDRESS_SPACE, declaration,
                    "'%s' has an address space on what is passed by value",
                    aicpu_cursor_name(declaration));
}

void check_core_declaration(struct walk *walk, CXCursor function)
{
    const unsigned qualifiers = aicpu_qualifiers_of(function).all;
    if (aicpu_is_instance(function) && !clang_isCursorDefinition(function))
        return;
    check_spaces(walk, function);
    if (qualifiers & AICPU_GLOBAL)
        check_kernel(walk, function, qualifiers);
    else if (clang_CXXMethod_isVirtual(function))
        walk_report(walk, CORE_UNSUPPORTED, function,
                    "an AI Core has no virtual functions, as '%s' is", aicpu_cursor_name(function));
}

static bool is_container(CXType type)
{
    static const char *const containers[] = {
        "vector",   "basic_string", "map",           "set",           "list", "deque",
        "multimap", "multiset",     "unordered_map", "unordered_set", NULL
    };
    const CXCursor record = clang_getTypeDeclaration(type);
    return type.kind == CXType_Record && g_strv_contains(containers, aicpu_cursor_name(record)) &&
           g_str_has_prefix(aicpu_cursor_full_name(record), "std::");
}

/* Returns the feature that the cursor needs and an AI Core lacks, or null. */
static const char *missing_feature(CXCursor cursor, CXCursor function)
{
    static const char *const heap[] = { "malloc", "calloc", "realloc", "free", NULL };
    static const char *const files[] = { "fopen", "fread", "fwrite", "fprintf", NULL };
    const CXCursor target = clang_getCursorReferenced(cursor);
    switch (cursor.kind) {
    case CXCursor_CXXDeleteExpr:
        return "heap";
    case CXCursor_CXXTypeidExpr:
    case CXCursor_CXXDynamicCastExpr:
        return "run-time type information";
    case CXCursor_VarDecl:
        return is_container(aicpu_cursor_type(cursor)) ? "STL containers" : NULL;
    case CXCursor_CallExpr:
        if (clang_equalCursors(clang_getCanonicalCursor(target),
                               clang_getCanonicalCursor(function)) &&
            !strstr(aicpu_cursor_printed(function), "constexpr "))
            return "recursion";
        if (!clang_Location_isInSystemHeader(clang_getCursorLocation(target)))
            return NULL;
        return g_strv_contains(heap, aicpu_cursor_name(target))    ? "heap"
               : g_strv_contains(files, aicpu_cursor_name(target)) ? "files"
                                                                   : NULL;
    default:
        return NULL;
    }
}

/* `new (place) T` needs no heap. */
static bool allocates(const struct walk *walk, CXCursor cursor)
{
    size_t offset;
    const char *text = cursor.kind == CXCursor_CXXNewExpr
                           ? aicpu_parse_text(walk->parse, clang_getCursorLocation(cursor), &offset)
                           : NULL;
    return text && g_str_has_prefix(text + offset, "new ") &&
           text[offset + 3 + strspn(text + offset + 3, " ")] != '(';
}

void check_core_node(struct walk *walk, CXCursor cursor)
{
    const CXCursor function = enclosing_function(walk);
    if (clang_Cursor_isNull(function))
        return;
    const unsigned qualifiers = aicpu_qualifiers_of(function).all;
    if (qualifiers & AICPU_AICORE) {
        const char *lack = allocates(walk, cursor) ? "heap" : missing_feature(cursor, function);
        if (lack)
            walk_report(walk, CORE_UNSUPPORTED, cursor, "an AI Core has no %s, which '%s' uses",
                        lack, aicpu_cursor_name(function));
        if (cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_VarDecl)
            check_spaces(walk, cursor);
        if (!lack && !(qualifiers & AICPU_HOST))
            check_host_use(walk, cursor, function);
    } else if (cursor.kind == CXCursor_CallExpr) {
        const CXCursor target = clang_getCursorReferenced(cursor);
        if (aicpu_qualifiers_of(target).all == AICPU_AICORE && is_host_only(function) &&
            !strstr(aicpu_cursor_printed(target), "constexpr "))
            walk_report(walk, CORE_CALL, cursor, "host code calls the AI Core function '%s'",
                        aicpu_cursor_name(target));
    }
}
