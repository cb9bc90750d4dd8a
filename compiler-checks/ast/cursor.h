/* cursor.h: helpers for libclang's cursors. A cursor is a node of the syntax tree. */
#ifndef AICPU_AST_CURSOR_H
#define AICPU_AST_CURSOR_H

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

/* In the header that libclang reads (aicpu_lint.h), a launch becomes
 * marker(kernel)(values)(arguments). This is the marker's name. */
#define AICPU_LAUNCH_MARKER "__aicpu_launch"

/* Interns the string, and disposes of it. */
const char *aicpu_clang_string(CXString string);

const char *aicpu_cursor_name(CXCursor cursor);
const char *aicpu_type_name(CXType type);

/* The name, qualified with its namespaces and classes. */
const char *aicpu_cursor_full_name(CXCursor declaration);

/* The declaration as clang prints it, without its body. */
const char *aicpu_cursor_printed(CXCursor declaration);

/* An array of CXCursor. */
GArray *aicpu_cursor_children(CXCursor cursor);

/* The null cursor if there is no such child. */
CXCursor aicpu_cursor_child(CXCursor cursor, unsigned index);

/* Whether the expression is a wrapper: parentheses, or an implicit conversion. */
bool aicpu_cursor_is_wrapper(CXCursor expression);

CXCursor aicpu_cursor_unwrap(CXCursor expression);

/* Removes wrappers, and explicit casts too. */
CXCursor aicpu_cursor_uncast(CXCursor expression);

bool aicpu_cursor_constant(CXCursor expression, long long *value);

/* Whether the two are one node, however each was reached. */
bool aicpu_cursor_is(CXCursor a, CXCursor b);

static inline CXType aicpu_cursor_type(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

/* Whether a canonical type depends on a template's arguments, or is otherwise not known yet. */
static inline bool aicpu_type_is_open(CXType type)
{
    return type.kind == CXType_Unexposed || type.kind == CXType_Dependent ||
           type.kind == CXType_Auto || type.kind == CXType_Invalid;
}

#endif
