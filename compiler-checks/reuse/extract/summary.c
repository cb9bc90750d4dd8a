/* summary.c: lists the loop names and the array accesses of a nest. The report shows these even if
 * the nest is then skipped. */
#include "reuse/extract/reader.h"

static const char *name_of(CXCursor loop)
{
    if (loop.kind != CXCursor_ForStmt && loop.kind != CXCursor_CXXForRangeStmt)
        return "while";
    const CXCursor step = aicpu_cursor_child(loop, 2);
    CXCursor first = loop.kind == CXCursor_ForStmt && cursor_is_update(step)
                         ? step
                         : aicpu_cursor_child(loop, 0);
    while (first.kind == CXCursor_DeclStmt ||
           (clang_isExpression(first.kind) && first.kind != CXCursor_DeclRefExpr))
        first = aicpu_cursor_child(first, 0);
    return *aicpu_cursor_name(first) ? aicpu_cursor_name(first) : "for";
}

static void mention(const struct reader *reader, CXCursor element, CXCursor user)
{
    const CXType type = aicpu_cursor_type(element);
    if (type.kind == CXType_Pointer || type_is_container(type) ||
        clang_getArrayElementType(type).kind != CXType_Invalid)
        return;
    const bool is_write =
        cursor_is_update(user) && aicpu_cursor_is(aicpu_cursor_child(user, 0), element);
    struct mention mention = { read_text(reader, element), cursor_line(element), false };
    if (!is_write || clang_getCursorBinaryOperatorKind(user) != CXBinaryOperator_Assign)
        g_array_append_val(reader->nest->mentions, mention);
    if ((mention.is_write = is_write))
        g_array_append_val(reader->nest->mentions, mention);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor user, void *data)
{
    const struct reader *reader = data;
    if (cursor_is_loop(cursor))
        g_ptr_array_add(reader->nest->names, (void *)name_of(cursor));
    else if (reader->nest->mentions->len < MAX_ACCESSES &&
             (cursor.kind == CXCursor_ArraySubscriptExpr ||
              read_call(cursor).callee == CALLEE_ELEMENT))
        mention(reader, cursor, user);
    return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

void read_summary(struct reader *reader, CXCursor loop)
{
    visit(loop, loop, reader);
    clang_visitChildren(loop, visit, reader);
}
