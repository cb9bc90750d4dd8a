/* sizes.c: the rules on a launch's byte count. */
#include <string.h>

#include "rules/walk.h"

/* The variable that a pointer expression points into. */
struct object {
    CXCursor name; /* the null cursor if it is not known */
    long long size;
    bool is_whole; /* the pointer is to the variable itself */
};

static bool is_array(CXCursor expression)
{
    /* libclang shows an array parameter as it was written, although it is a pointer. */
    return aicpu_cursor_type(expression).kind == CXType_ConstantArray &&
           clang_getCursorReferenced(expression).kind != CXCursor_ParmDecl;
}

static CXCursor inner(CXCursor expression)
{
    return aicpu_cursor_unwrap(aicpu_cursor_child(expression, 0));
}

static struct object find_object(CXCursor pointer)
{
    const struct object unknown = { .name = clang_getNullCursor() };
    CXCursor part = aicpu_cursor_uncast(pointer);
    if (clang_getCursorUnaryOperatorKind(part) == CXUnaryOperator_AddrOf)
        part = inner(part);
    else if (!is_array(part))
        return unknown;

    const bool is_whole = part.kind == CXCursor_DeclRefExpr;
    while ((part.kind == CXCursor_ArraySubscriptExpr && is_array(inner(part))) ||
           (part.kind == CXCursor_MemberRefExpr &&
            aicpu_cursor_type(inner(part)).kind == CXType_Record &&
            aicpu_cursor_type(clang_getCursorReferenced(part)).kind != CXType_LValueReference &&
            clang_getCursorReferenced(part).kind == CXCursor_FieldDecl))
        part = inner(part);

    /* A reference may be to the start of something larger. */
    const CXCursor variable = clang_getCursorReferenced(part);
    const CXType type = aicpu_cursor_type(variable);
    if (part.kind != CXCursor_DeclRefExpr || clang_isInvalidDeclaration(variable) ||
        (variable.kind != CXCursor_VarDecl && variable.kind != CXCursor_ParmDecl) ||
        type.kind == CXType_LValueReference || type.kind == CXType_RValueReference ||
        aicpu_type_is_open(type) || clang_Type_getSizeOf(type) <= 0)
        return unknown;
    return (struct object){ part, clang_Type_getSizeOf(type), is_whole };
}

static long long pointee_size(CXCursor pointer)
{
    const CXType type = aicpu_cursor_type(pointer);
    const CXType pointee =
        type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
    return pointee.kind == CXType_Void ? 0 : clang_Type_getSizeOf(pointee);
}

/* As in (p, sizeof(p)), (&a, sizeof(&a)) or (&a, sizeof(A *)), unless that is right by chance. */
static bool is_size_of_pointer(CXCursor pointer, CXCursor size, long long bytes)
{
    pointer = aicpu_cursor_uncast(pointer);
    size = aicpu_cursor_uncast(size);
    const CXType type = aicpu_cursor_type(pointer);
    if (size.kind != CXCursor_UnaryExpr || bytes != sizeof(void *) || is_array(pointer) ||
        pointee_size(pointer) == bytes)
        return false;
    const CXCursor operand = inner(size);
    if (operand.kind == CXCursor_TypeRef)
        return clang_equalTypes(aicpu_cursor_type(operand),
                                clang_getUnqualifiedType(clang_getPointeeType(type)));
    return clang_isExpression(operand.kind) && clang_equalTypes(aicpu_cursor_type(operand), type);
}

/* The expression's text, unless a macro has a part in it. */
static bool find_text(const struct walk *walk, CXCursor expression, size_t *start, size_t *end)
{
    const CXSourceRange extent = clang_getCursorExtent(expression);
    const CXSourceLocation first = clang_getRangeStart(extent);
    unsigned spelled;
    unsigned expanded;
    clang_getSpellingLocation(first, NULL, NULL, NULL, &spelled);
    clang_getExpansionLocation(first, NULL, NULL, NULL, &expanded);
    return spelled == expanded && aicpu_parse_text(walk->parse, first, start) &&
           aicpu_parse_text(walk->parse, clang_getRangeEnd(extent), end) && *start < *end;
}

/* Puts sizeof the object in place of `argument`, or after it. */
static void offer_sizeof(const struct walk *walk, struct aicpu_finding *finding,
                         const struct object *object, CXCursor argument, bool is_added)
{
    size_t name_start;
    size_t name_end;
    size_t start;
    size_t end;
    if (!object->is_whole || !find_text(walk, object->name, &name_start, &name_end) ||
        !find_text(walk, argument, &start, &end))
        return;
    const CXSourceRange extent = clang_getCursorExtent(argument);
    const char *text = aicpu_parse_text(walk->parse, clang_getRangeStart(extent), &start);
    const CXSourceLocation at = is_added ? clang_getRangeEnd(extent) : clang_getRangeStart(extent);
    finding->fix = (struct aicpu_fix){
        .place = aicpu_parse_place(walk->parse, at),
        .length = is_added ? 0 : end - start,
        .replacement =
            aicpu_intern(g_strdup_printf("%ssizeof(%.*s)", is_added ? ", " : "",
                                         (int)(name_end - name_start), text + name_start)),
    };
}

void check_launch_size(struct walk *walk, CXCursor name, const GArray *arguments)
{
    const CXCursor *argument = (const void *)arguments->data;
    for (guint i = 0; i < arguments->len; i++)
        if (argument[i].kind == CXCursor_PackExpansionExpr)
            return;
    if (arguments->len > 2) {
        walk_report(walk, PARAM_COUNT, argument[2],
                    "this launch has %u arguments, but without " BY_VALUE_FLAG
                    " it takes one pointer and a byte count",
                    arguments->len);
        return;
    }

    const struct object object = find_object(arguments->len ? argument[0] : clang_getNullCursor());
    if (arguments->len < 2) {
        struct aicpu_finding *finding =
            walk_report(walk, LAUNCH_MISSING_SIZE, name,
                        "this launch has no byte count, which it needs without " BY_VALUE_FLAG);
        if (object.is_whole)
            offer_sizeof(walk, finding, &object, argument[0], true);
        return;
    }

    long long bytes;
    struct aicpu_finding *finding = NULL;
    if (!aicpu_cursor_constant(aicpu_cursor_unwrap(argument[1]), &bytes))
        return;
    if (object.size && bytes > object.size)
        finding = walk_report(
            walk, LAUNCH_SIZE, argument[1],
            "this launch copies %lld bytes, but '%s' holds only %lld (with " BY_VALUE_FLAG
            " a launch needs no size)",
            bytes, aicpu_cursor_name(object.name), object.size);
    else if (is_size_of_pointer(argument[0], argument[1], bytes))
        finding = walk_report(
            walk, LAUNCH_SIZE, argument[1],
            "this is the size of the pointer, not of what it points to (with " BY_VALUE_FLAG
            " a launch needs no size)");
    if (finding)
        offer_sizeof(walk, finding, &object, argument[1], false);
}
