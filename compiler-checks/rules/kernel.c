#include "rules/kernel.h"

#include <string.h>

bool aicpu_is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_FunctionTemplate ||
           cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

static unsigned qualifier_of(CXCursor attribute)
{
    static const struct {
        const char *annotation;
        enum aicpu_qualifier qualifier;
    } known[] = { { "__global__", AICPU_GLOBAL },
                  { "__aicpu__", AICPU_AICPU },
                  { "__aicore__", AICPU_AICORE },
                  { "__host__", AICPU_HOST } };
    const char *annotation = aicpu_cursor_name(attribute);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(annotation, known[i].annotation))
            return known[i].qualifier;
    return 0;
}

static unsigned expansion_offset(CXSourceLocation location, CXFile *file)
{
    unsigned offset;
    clang_getExpansionLocation(location, file, NULL, NULL, &offset);
    return offset;
}

static bool lies_within(CXSourceLocation location, CXCursor declaration)
{
    const CXSourceRange extent = clang_getCursorExtent(declaration);
    CXFile file;
    CXFile own_file;
    const unsigned offset = expansion_offset(location, &file);
    return expansion_offset(clang_getRangeStart(extent), &own_file) <= offset &&
           offset <= expansion_offset(clang_getRangeEnd(extent), NULL) &&
           clang_File_isEqual(file, own_file);
}

/* Only the parameters of a template come before the attributes. */
static enum CXChildVisitResult read_attribute(CXCursor child, CXCursor function, void *data)
{
    if (!clang_isAttribute(child.kind))
        return function.kind == CXCursor_FunctionTemplate ? CXChildVisit_Continue
                                                          : CXChildVisit_Break;
    struct aicpu_qualifiers *qualifiers = data;
    const unsigned qualifier = child.kind == CXCursor_AnnotateAttr ? qualifier_of(child) : 0;
    const CXSourceLocation location = clang_getCursorLocation(child);
    qualifiers->all |= qualifier;
    if (qualifier && lies_within(location, function)) {
        if (!qualifiers->written ||
            expansion_offset(location, NULL) < expansion_offset(qualifiers->first, NULL))
            qualifiers->first = location;
        qualifiers->written |= qualifier;
    }
    return CXChildVisit_Continue;
}

struct aicpu_qualifiers aicpu_qualifiers_of(CXCursor function)
{
    struct aicpu_qualifiers qualifiers = { 0 };
    if (aicpu_is_function(function))
        clang_visitChildren(function, read_attribute, &qualifiers);
    return qualifiers;
}

bool aicpu_is_instance(CXCursor function)
{
    return !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(function));
}

bool aicpu_is_member(CXCursor function)
{
    const enum CXCursorKind kind = function.kind == CXCursor_FunctionTemplate
                                       ? clang_getTemplateCursorKind(function)
                                       : function.kind;
    return kind != CXCursor_FunctionDecl;
}

static bool is_known(CXType type)
{
    while (type.kind == CXType_Pointer)
        type = clang_getPointeeType(type);
    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (declaration.kind != CXCursor_TypedefDecl && declaration.kind != CXCursor_TypeAliasDecl)
        return true;
    return !clang_isInvalidDeclaration(declaration) &&
           is_known(clang_getTypedefDeclUnderlyingType(declaration));
}

CXCursor aicpu_parameter(CXCursor function, unsigned index)
{
    g_autoptr(GArray) children = aicpu_cursor_children(function);
    for (guint i = 0; i < children->len; i++)
        if (g_array_index(children, CXCursor, i).kind == CXCursor_ParmDecl && !index--)
            return g_array_index(children, CXCursor, i);
    return clang_getNullCursor();
}

bool aicpu_has_known_types(CXCursor function)
{
    g_autoptr(GArray) children = aicpu_cursor_children(function);
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        if (child.kind == CXCursor_ParmDecl &&
            (clang_isInvalidDeclaration(child) || !is_known(clang_getCursorType(child))))
            return false;
    }
    return is_known(clang_getResultType(clang_getCursorType(function)));
}

static void append_template_head(GString *text, CXCursor function, bool is_canonical)
{
    g_autoptr(GArray) children = aicpu_cursor_children(function);
    const char *separator = "template <";
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        const CXType type = is_canonical ? aicpu_cursor_type(child) : clang_getCursorType(child);
        if (child.kind == CXCursor_NonTypeTemplateParameter)
            g_string_append_printf(text, "%s%s", separator, aicpu_type_name(type));
        else if (child.kind == CXCursor_TemplateTypeParameter)
            g_string_append_printf(text, "%stypename", separator);
        else if (child.kind == CXCursor_TemplateTemplateParameter)
            g_string_append_printf(text, "%stemplate", separator);
        else
            continue;
        separator = ", ";
    }
    g_string_append(text, "> ");
}

/* The canonical form leaves the name out. */
static const char *describe(CXCursor function, const char *symbol, bool is_canonical)
{
    GString *text = g_string_new(NULL);
    if (function.kind == CXCursor_FunctionTemplate)
        append_template_head(text, function, is_canonical);
    if (clang_getCursorLinkage(function) == CXLinkage_Internal)
        g_string_append(text, "static ");
    else if (symbol == aicpu_cursor_name(function))
        g_string_append(text, "extern \"C\" ");

    const CXType type = is_canonical ? aicpu_cursor_type(function) : clang_getCursorType(function);
    g_string_append_printf(text, "%s %s(", aicpu_type_name(clang_getResultType(type)),
                           is_canonical ? "" : aicpu_cursor_full_name(function));
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               aicpu_type_name(clang_getArgType(type, (unsigned)i)));
    return aicpu_intern(g_string_free(g_string_append_c(text, ')'), false));
}

struct aicpu_fact aicpu_kernel_fact(const struct aicpu_parse *parse, enum aicpu_fact_kind kind,
                                    CXCursor kernel, CXCursor at)
{
    const bool is_instance = aicpu_is_instance(kernel);
    const CXCursor pattern = is_instance ? clang_getSpecializedCursorTemplate(kernel) : kernel;
    const char *symbol = kernel.kind == CXCursor_FunctionDecl
                             ? aicpu_clang_string(clang_Cursor_getMangling(kernel))
                             : NULL;
    const char *printed = is_instance ? aicpu_cursor_printed(kernel) : NULL;
    if (printed && g_str_has_prefix(printed, "template<> "))
        printed = g_intern_string(printed + strlen("template<> "));
    return (struct aicpu_fact){
        .kind = kind,
        .name = aicpu_cursor_full_name(kernel),
        .symbol = symbol,
        .signature = describe(pattern, symbol, true),
        .shown = printed ? printed : describe(kernel, symbol, false),
        .place = aicpu_parse_place(parse, clang_getCursorLocation(at)),
        .origin = parse->options,
    };
}
