/* reductions.c: recognises reductions, such as sum += a[i] or a running maximum. Their iterations
 * may be reordered although they depend on each other. A statement is first matched by its text,
 * and its recorded accesses must then confirm the match. */
#include <string.h>

#include "reuse/extract/reader.h"

#define MAX_FOLD_DEPTH 32

/* + stands for - too, and < and > for a minimum and a maximum. = is the target itself. */
struct fold {
    char sign; /* 0 if it is none */
    unsigned reads;
};

static const struct fold none = { '\0', 0 };

static const char *text_of(const struct reader *reader, CXCursor expression)
{
    return read_text(reader, aicpu_cursor_unwrap(expression));
}

static struct fold fold_of(const char *sign)
{
    if (!sign[0] || !strchr("+-*&|^", sign[0]) || sign[1] == '&' || sign[1] == '|')
        return none;
    return (struct fold){ (char)(sign[0] == '-' ? '+' : sign[0]), 1 };
}

static CXType type_of(CXCursor expression)
{
    const CXType type = aicpu_cursor_type(aicpu_cursor_unwrap(expression));
    return type.kind == CXType_Invalid ? type : clang_getUnqualifiedType(type);
}

/* A bit-field has the type that it is declared with, but holds fewer of that type's values. */
static bool is_cut_down(CXCursor target)
{
    const CXCursor field = clang_getCursorReferenced(target);
    return clang_Cursor_isBitField(field) && type_of(target).kind != CXType_Bool &&
           clang_getFieldDeclBitWidth(field) < 8 * clang_Type_getSizeOf(type_of(target));
}

/* Whether the target can hold the value exactly. If not, a minimum or a maximum depends on the
 * order. */
static bool fits(CXCursor target, CXCursor value)
{
    return clang_equalTypes(type_of(target), type_of(value)) && !is_cut_down(target);
}

/* Rounding from one real type to another keeps the order of any two values. */
static bool is_real(CXCursor expression)
{
    const CXType type = type_of(expression);
    return !type_is_integer(type) && type.kind != CXType_Bool && type.kind != CXType_Enum;
}

/* Of test ? chosen : other, where one of the two is the target. */
static struct fold fold_choice(const struct reader *reader, CXCursor target, CXCursor test,
                               CXCursor chosen, CXCursor other)
{
    test = aicpu_cursor_unwrap(test);
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(test);
    if (kind < CXBinaryOperator_LT || kind > CXBinaryOperator_GE || !fits(target, chosen) ||
        !fits(target, other))
        return none;
    const char *left = text_of(reader, aicpu_cursor_child(test, 0));
    const char *right = text_of(reader, aicpu_cursor_child(test, 1));
    const bool takes_left = text_of(reader, chosen) == left;
    if (left == right || (text_of(reader, target) != left && text_of(reader, target) != right) ||
        text_of(reader, chosen) != (takes_left ? left : right) ||
        text_of(reader, other) != (takes_left ? right : left))
        return none;
    return (struct fold){
        takes_left == (kind == CXBinaryOperator_LT || kind == CXBinaryOperator_LE) ? '<' : '>', 2
    };
}

static struct fold fold_value(const struct reader *reader, CXCursor target, CXCursor value,
                              unsigned depth)
{
    value = aicpu_cursor_unwrap(value);
    if (read_is_lvalue(value))
        return text_of(reader, value) == text_of(reader, target) ? (struct fold){ '=', 1 } : none;
    if (value.kind == CXCursor_ConditionalOperator)
        return fold_choice(reader, target, aicpu_cursor_child(value, 0),
                           aicpu_cursor_child(value, 1), aicpu_cursor_child(value, 2));
    struct call call = read_call(value);
    struct fold fold = none;
    if (value.kind == CXCursor_BinaryOperator) {
        fold = fold_of(cursor_sign(value));
        call = (struct call){ .count = *cursor_sign(value) == '-' ? 1 : 2,
                              .operands = { aicpu_cursor_child(value, 0),
                                            aicpu_cursor_child(value, 1) } };
    } else if ((call.callee == CALLEE_MIN || call.callee == CALLEE_MAX) &&
               (fits(target, value) || (is_real(target) && is_real(value)))) {
        fold.sign = (char)(call.callee == CALLEE_MIN ? '<' : '>');
    } else if (call.callee == CALLEE_PURE && call.count == 3 && strstr(call.name, "fma")) {
        fold.sign = '+';
        call = (struct call){ .count = 1, .operands = { call.operands[2] } };
    }
    for (unsigned i = 0; fold.sign && i < call.count && depth < MAX_FOLD_DEPTH; i++) {
        const struct fold inner = fold_value(reader, target, call.operands[i], depth + 1);
        if (inner.sign == '=' || inner.sign == fold.sign)
            return (struct fold){ fold.sign, inner.reads };
    }
    return none;
}

/* An integer that takes a real is rounded each time, and a bool saturates. */
static bool keeps_value(CXCursor target, CXCursor value, char sign)
{
    const CXType type = aicpu_cursor_type(target);
    const CXType added = aicpu_cursor_type(aicpu_cursor_unwrap(value));
    if (type_is_integer(type))
        return clang_Cursor_isNull(value) || type_is_integer(added) || added.kind == CXType_Bool;
    return type.kind == CXType_Bool ? sign == '|' || sign == '&' : type.kind != CXType_Pointer;
}

static struct fold fold_statement(const struct reader *reader, CXCursor statement)
{
    CXCursor update = statement;
    if (statement.kind == CXCursor_IfStmt && clang_Cursor_isNull(aicpu_cursor_child(statement, 2)))
        update = aicpu_cursor_child(statement, 1);
    if (update.kind == CXCursor_CompoundStmt && clang_Cursor_isNull(aicpu_cursor_child(update, 1)))
        update = aicpu_cursor_child(update, 0);
    update = aicpu_cursor_unwrap(update);
    const struct call call = read_call(update);
    const bool is_method = call.callee == CALLEE_UPDATE;
    if (!is_method && !cursor_is_update(update))
        return none;
    const char *sign = is_method ? call.name + strlen("operator") : cursor_sign(update);
    const CXCursor target =
        aicpu_cursor_unwrap(is_method ? call.operands[0] : aicpu_cursor_child(update, 0));
    const CXCursor value = !is_method       ? aicpu_cursor_child(update, 1)
                           : call.count > 1 ? call.operands[1]
                                            : clang_getNullCursor();
    if (statement.kind == CXCursor_IfStmt) {
        const struct fold fold =
            *sign == '='
                ? fold_choice(reader, target, aicpu_cursor_child(statement, 0), value, target)
                : none;
        return (struct fold){ fold.sign, 1 };
    }
    const struct fold fold = *sign == '=' ? fold_value(reader, target, value, 0) : fold_of(sign);
    return fold.sign != '=' && keeps_value(target, value, fold.sign) ? fold : none;
}

void read_reduction(struct reader *reader, CXCursor statement, guint first)
{
    const struct nest *nest = reader->nest;
    const guint end = nest->accesses->len;
    if (nest->skipped || first == end || !nest_access(nest, end - 1)->is_write)
        return;
    const struct fold fold = fold_statement(reader, statement);
    const struct lvalue *target = &nest_access(nest, end - 1)->lvalue;
    unsigned uses = 0;
    for (guint i = first; i < end; i++)
        uses += lvalue_equal(&nest_access(nest, i)->lvalue, target);
    for (guint i = first; i < end && fold.sign && uses == fold.reads + 1; i++)
        if (lvalue_equal(&nest_access(nest, i)->lvalue, target))
            nest_access(nest, i)->reduction = fold.sign;
}
