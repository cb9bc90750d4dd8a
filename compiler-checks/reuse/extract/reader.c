#include "reuse/extract/reader.h"

#define MAX_RECURSION 150
#define MAX_STEPS 20000
#define MAX_TEXT 120

bool read_enter(struct reader *reader)
{
    if (reader->depth >= MAX_RECURSION || ++reader->steps > MAX_STEPS)
        nest_skip(reader->nest, TOO_COSTLY ": its code is too long");
    reader->depth += !reader->nest->skipped;
    return !reader->nest->skipped;
}

void read_leave(struct reader *reader)
{
    reader->depth--;
}

static CXSourceLocation where_expanded(const struct reader *reader, CXSourceLocation location)
{
    CXFile file;
    unsigned offset;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return clang_getLocationForOffset(reader->parse->tu, file, offset);
}

static bool is_balanced(const char *text, size_t start, size_t end)
{
    long depth = 0;
    for (size_t i = start; i < end && depth >= 0; i++)
        depth += (text[i] == '(') - (text[i] == ')');
    return depth == 0;
}

/* What begins in a macro's argument and ends in its body is shown as the macro's call. */
const char *read_text(const struct reader *reader, CXCursor cursor)
{
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    size_t start = 0;
    size_t end = 0;
    const char *text = aicpu_parse_text(reader->parse, clang_getRangeStart(extent), &start);
    if (!text || text != aicpu_parse_text(reader->parse, clang_getRangeEnd(extent), &end))
        return aicpu_cursor_name(cursor);
    if (start >= end || !is_balanced(text, start, MIN(end, start + 8 * MAX_TEXT)))
        aicpu_parse_text(reader->parse, where_expanded(reader, clang_getRangeStart(extent)),
                         &start);
    GString *shown = g_string_new(NULL);
    for (; start < end && shown->len < MAX_TEXT; start++)
        if (!g_ascii_isspace(text[start]) || !g_ascii_isspace(text[start + 1]))
            g_string_append_c(shown, g_ascii_isspace(text[start]) ? ' ' : text[start]);
    return aicpu_intern(g_string_free(g_string_append(shown, start < end ? "..." : ""), false));
}

unsigned cursor_line(CXCursor cursor)
{
    unsigned line;
    clang_getFileLocation(clang_getCursorLocation(cursor), NULL, &line, NULL, NULL);
    return line;
}

struct role *read_role(struct reader *reader, const struct variable *variable)
{
    struct role *role = g_hash_table_lookup(reader->roles, variable->key);
    if (!role) {
        role = g_new(struct role, 1);
        *role = (struct role){ .counted = -1, .ranged = -1 };
        g_hash_table_insert(reader->roles, (void *)variable->key, role);
    }
    return role;
}

struct variable *read_variable(const struct reader *reader, CXCursor expression)
{
    expression = aicpu_cursor_unwrap(expression);
    const CXCursor declaration = clang_getCursorReferenced(expression);
    return expression.kind == CXCursor_DeclRefExpr && cursor_is_variable(declaration)
               ? variables_find(reader->variables, declaration)
               : NULL;
}

bool read_begin_pure(struct reader *reader)
{
    const bool was_pure = reader->is_pure;
    reader->is_pure = true;
    return was_pure;
}

bool read_end_pure(struct reader *reader, bool was_pure)
{
    const bool has_worked = !reader->nest->skipped;
    reader->nest->skipped = NULL;
    reader->is_pure = was_pure;
    return has_worked;
}

struct access *read_record(struct reader *reader, GArray *list, const struct lvalue *lvalue,
                           CXCursor expression)
{
    const CXType type = aicpu_cursor_type(expression);
    if (clang_isVolatileQualifiedType(type))
        nest_skip(reader->nest, "%s is volatile", read_text(reader, expression));
    if (list->len == (list == reader->nest->accesses ? 1 : 8) * MAX_ACCESSES)
        nest_skip(reader->nest, TOO_COSTLY ": it has over %d accesses", MAX_ACCESSES);
    if (reader->nest->skipped)
        return NULL;
    const struct access access = { .lvalue = *lvalue,
                                   .text = read_text(reader, expression),
                                   .line = cursor_line(expression),
                                   .loop = (unsigned)MAX(reader->loop, 0),
                                   .condition = reader->condition,
                                   .size = clang_Type_getSizeOf(type),
                                   .is_conditional = reader->branches > 0,
                                   .is_integer = type_is_integer(type) ||
                                                 type.kind == CXType_Bool ||
                                                 type.kind == CXType_Enum,
                                   .type = (int)type.kind,
                                   .is_record = type.kind == CXType_Record };
    g_array_append_val(list, access);
    return &g_array_index(list, struct access, list->len - 1);
}

CXCursor cursor_last_child(CXCursor cursor)
{
    g_autoptr(GArray) children = aicpu_cursor_children(cursor);
    return children->len ? g_array_index(children, CXCursor, children->len - 1)
                         : clang_getNullCursor();
}

const char *cursor_sign(CXCursor expression)
{
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    return kind ? aicpu_clang_string(clang_getBinaryOperatorKindSpelling(kind)) : "++";
}

bool type_is_integer(CXType type)
{
    return type.kind > CXType_Bool && type.kind <= CXType_Int128;
}

bool type_is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}
