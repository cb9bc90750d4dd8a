/* effects.c: the reads and writes that an expression makes, in their order. */
#include <string.h>

#include "reuse/extract/reader.h"

static struct lvalue find(struct reader *reader, CXCursor expression)
{
    reader->subject = reuse_text("the subscript of %s", read_text(reader, expression));
    return read_lvalue(reader, expression);
}

static struct access *record(struct reader *reader, const struct lvalue *lvalue,
                             CXCursor expression, bool is_write)
{
    struct role *role = g_hash_table_lookup(reader->roles, lvalue->base);
    if (role && is_write)
        role->writes++;
    if (role && role->counted >= 0 && is_write)
        nest_skip(reader->nest, "the counter %s changes inside its loop", lvalue->name);
    if (reader->loop < 0 || (role && role->counted >= 0))
        return NULL;
    struct access *access = read_record(reader, reader->nest->accesses, lvalue, expression);
    if (access)
        access->is_write = is_write;
    return access;
}

/* `sign` is =, or begins with the operator. The value may be the null cursor. */
static void read_update(struct reader *reader, CXCursor target, const char *sign, CXCursor value,
                        bool is_statement)
{
    target = aicpu_cursor_unwrap(target);
    const bool is_assignment = g_str_equal(sign, "=");
    const struct variable *variable = read_variable(reader, target);
    struct role *role = variable ? read_role(reader, variable) : NULL;
    if (!clang_Cursor_isNull(value))
        read_effects(reader, value, false);
    const struct lvalue lvalue = find(reader, target);
    if (!is_assignment)
        record(reader, &lvalue, target, false);
    struct access *write = record(reader, &lvalue, target, true);
    if (write)
        write->is_assignment = is_assignment;
    if (role && lvalue.base == variable->key && !role->is_declared) {
        role->is_bound = is_assignment && is_statement && role->writes == 1;
        role->value = value;
    }
}

static void read_call_effects(struct reader *reader, CXCursor expression, bool is_statement)
{
    const struct call call = read_call(expression);
    if (call.callee == CALLEE_UNKNOWN) {
        nest_skip(reader->nest, "it has an unknown call, of %s on line %u",
                  *call.name ? call.name : read_text(reader, expression), cursor_line(expression));
    } else if (call.callee == CALLEE_UPDATE) {
        read_update(reader, call.operands[0], call.name + strlen("operator"),
                    call.count > 1 ? call.operands[1] : clang_getNullCursor(), is_statement);
    } else if (call.callee == CALLEE_SET_ELEMENT) {
        read_update(reader, expression, "=", call.operands[2], is_statement);
    } else if (call.callee != CALLEE_SIZE && call.callee != CALLEE_DATA) {
        for (unsigned i = 0; i < call.count; i++)
            read_effects(reader, call.operands[i], false);
    }
}

static void read_operands(struct reader *reader, CXCursor expression)
{
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    const bool is_lazy = kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr ||
                         expression.kind == CXCursor_ConditionalOperator;
    const unsigned branches = reader->branches;
    g_autoptr(GArray) children = aicpu_cursor_children(expression);
    for (guint i = 0; i < children->len; i++) {
        const CXCursor child = g_array_index(children, CXCursor, i);
        if (clang_isExpression(child.kind))
            read_effects(reader, child, false);
        reader->branches += is_lazy;
    }
    reader->branches = branches;
}

static bool is_opaque(CXCursor expression)
{
    return expression.kind == CXCursor_LambdaExpr || expression.kind == CXCursor_StmtExpr ||
           expression.kind == CXCursor_CXXNewExpr || expression.kind == CXCursor_CXXDeleteExpr ||
           g_str_has_prefix(aicpu_cursor_name(expression), "__atomic");
}

void read_effects(struct reader *reader, CXCursor expression, bool is_statement)
{
    if (!read_enter(reader))
        return;
    expression = aicpu_cursor_unwrap(expression);
    if (expression.kind == CXCursor_CXXThrowExpr) {
        nest_skip(reader->nest, "it has an early exit, a throw on line %u",
                  cursor_line(expression));
    } else if (is_opaque(expression) || (expression.kind == CXCursor_UnexposedExpr &&
                                         g_str_has_prefix(read_text(reader, expression), "__"))) {
        nest_skip(reader->nest, "the effects of %s are unknown", read_text(reader, expression));
    } else if (cursor_is_update(expression)) {
        read_update(reader, aicpu_cursor_child(expression, 0), cursor_sign(expression),
                    aicpu_cursor_child(expression, 1), is_statement);
    } else if (clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_AddrOf) {
        find(reader, aicpu_cursor_child(expression, 0));
    } else if (read_is_lvalue(expression)) {
        const struct lvalue lvalue = find(reader, expression);
        if (clang_getArrayElementType(aicpu_cursor_type(expression)).kind == CXType_Invalid)
            record(reader, &lvalue, expression, false);
    } else if (expression.kind == CXCursor_CallExpr) {
        read_call_effects(reader, expression, is_statement);
    } else if (expression.kind != CXCursor_UnaryExpr) {
        read_operands(reader, expression);
    }
    read_leave(reader);
}

void read_declaration(struct reader *reader, CXCursor declaration, int ranged, CXCursor value)
{
    const struct variable *variable = variables_find(reader->variables, declaration);
    if (!variable->is_local)
        return;
    struct role *role = read_role(reader, variable);
    const bool has_value = !clang_Cursor_isNull(value);
    const bool is_reference = type_is_reference(aicpu_cursor_type(declaration));
    const bool is_alias =
        is_reference && has_value && (ranged >= 0 || read_is_lvalue(aicpu_cursor_unwrap(value)));
    if (is_reference && !is_alias &&
        !clang_isConstQualifiedType(clang_getPointeeType(aicpu_cursor_type(declaration))))
        nest_skip(reader->nest, "the reference %s cannot be followed",
                  aicpu_cursor_name(declaration));
    if (!type_is_plain(aicpu_cursor_type(declaration)))
        nest_skip(reader->nest, "the effects of making and destroying %s are unknown",
                  aicpu_cursor_name(declaration));
    if (ranged >= 0 && !is_alias) {
        const struct lvalue element =
            read_element(reader, value, polynomial_of(1, monomial_of_counter((unsigned)ranged)));
        struct access *read = record(reader, &element, declaration, false);
        if (read)
            read->text =
                reuse_text("%s[%s]", read_text(reader, value), aicpu_cursor_name(declaration));
    } else if (is_alias && ranged < 0) {
        find(reader, value);
    } else if (has_value && !is_alias) {
        read_effects(reader, value, false);
    }
    *role = (struct role){ .value = value,
                           .is_bound = has_value && (is_alias || !is_reference),
                           .is_declared = has_value,
                           .counted = -1,
                           .ranged = ranged,
                           .private_depth =
                               reader->loop < 0 ? 0 : reader->nest->loops[reader->loop].depth + 1 };
    const struct lvalue own = read_own_lvalue(reader, variable);
    struct access *write = has_value && !is_alias ? record(reader, &own, declaration, true) : NULL;
    if (write) {
        write->text = own.name;
        write->is_assignment = true;
    }
}
