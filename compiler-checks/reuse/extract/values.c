/* values.c: reads integer expressions as polynomials, and comparisons as conditions. */
#include <inttypes.h>

#include "reuse/extract/reader.h"

#define MAX_CONDITIONS 512

static const struct polynomial nothing = { .is_broken = true };

static struct polynomial refuse(struct reader *reader, CXCursor expression, const char *what)
{
    nest_skip(reader->nest, "%s is %s, because of %s", reader->subject, what,
              read_text(reader, expression));
    return nothing;
}

static struct polynomial add_symbol(struct nest *nest, struct symbol symbol)
{
    unsigned i = 0;
    while (i < nest->symbol_count && nest->symbols[i].key != symbol.key)
        i++;
    if (i == MAX_SYMBOLS) {
        nest_skip(nest, TOO_COSTLY ": it has over %d sizes", MAX_SYMBOLS);
        return nothing;
    }
    if (i == nest->symbol_count)
        nest->symbols[nest->symbol_count++] = symbol;
    return polynomial_of(1, monomial_of_symbol(i));
}

static const char *key_of(const struct polynomial *sum)
{
    GString *key = g_string_new(NULL);
    for (unsigned i = 0; i < sum->count; i++)
        g_string_append_printf(key, "%+" PRId64 "*%" PRIx64, sum->terms[i].coefficient,
                               sum->terms[i].product);
    return aicpu_intern(g_string_free(key, false));
}

static struct polynomial define(struct nest *nest, struct polynomial dividend, int64_t divisor)
{
    const char *name = nest_spell(nest, &dividend);
    if (divisor > 1)
        name = reuse_text(dividend.count > 1 ? "(%s) / %" PRId64 : "%s / %" PRId64, name, divisor);
    return add_symbol(nest, (struct symbol){ reuse_text("%s/%" PRId64, key_of(&dividend), divisor),
                                             name, dividend, divisor, 0 });
}

static struct polynomial load(struct reader *reader, const struct lvalue *lvalue,
                              CXCursor expression, const char *name)
{
    if (reader->nest->skipped)
        return nothing;
    if (lvalue_counters(lvalue))
        return refuse(reader, expression, "indirect");
    const char *key = reuse_text("%s%s", lvalue->base, lvalue->path);
    for (unsigned i = 0; i < lvalue->rank; i++)
        key = reuse_text("%s,%s", key, key_of(&lvalue->dimensions[i].index));
    read_record(reader, reader->nest->invariants, lvalue, expression);
    return add_symbol(reader->nest, (struct symbol){ key, name, .divisor = 0 });
}

struct polynomial read_length(struct reader *reader, CXCursor container)
{
    const CXType type = aicpu_cursor_type(container);
    const long long element = clang_Type_getSizeOf(clang_Type_getTemplateArgumentAsType(type, 0));
    if (type.kind == CXType_ConstantArray)
        return polynomial_of(clang_getArraySize(type), 0);
    if (element > 0 && g_str_equal(aicpu_cursor_name(clang_getTypeDeclaration(type)), "array"))
        return polynomial_of(clang_Type_getSizeOf(type) / element, 0);
    if (reader->is_pure)
        return refuse(reader, container, "not fixed");
    struct lvalue lvalue = read_lvalue(reader, container);
    lvalue.path = reuse_text("%s.size", lvalue.path);
    if (lvalue_counters(&lvalue))
        reuse_add_once(reader->nest->assumes,
                       reuse_text("the rows of %s have one length", lvalue.name));
    for (unsigned i = 0; i < lvalue.rank; i++)
        if (polynomial_counters(&lvalue.dimensions[i].index))
            lvalue.dimensions[i].index = polynomial_of(0, 0);
    return load(reader, &lvalue, container, reuse_text("%s.size()", read_text(reader, container)));
}

/* A narrow type wraps. */
static bool keeps_values(CXType type)
{
    return aicpu_type_is_open(type) || (type_is_integer(type) && clang_Type_getSizeOf(type) >= 4);
}

/* The null cursor unless the variable certainly has the value of an expression in the nest. */
static CXCursor bound_value(struct reader *reader, CXCursor expression)
{
    const struct variable *variable = read_variable(reader, expression);
    struct role *role = variable ? read_role(reader, variable) : NULL;
    if (!role || !role->is_bound || role->counted >= 0 || role->ranged >= 0 ||
        (reader->is_pure && !variable_is_fixed(variable)) ||
        !keeps_values(aicpu_cursor_type(aicpu_cursor_unwrap(expression))))
        return clang_getNullCursor();
    role->is_substituted |= !reader->is_pure;
    return role->value;
}

static struct polynomial read_name(struct reader *reader, CXCursor expression,
                                   const struct variable *variable)
{
    const struct role *role = read_role(reader, variable);
    if (role->counted >= 0)
        return polynomial_of(1, monomial_of_counter((unsigned)role->counted));
    const CXCursor bound = bound_value(reader, expression);
    if (!clang_Cursor_isNull(bound))
        return read_value(reader, bound);
    const bool is_fixed = variable_is_fixed(variable) && !role->is_declared;
    if (!is_fixed && reader->is_pure)
        return refuse(reader, expression, "not fixed");

    const CXCursor first = clang_Cursor_getVarDeclInitializer(variable->declaration);
    if (is_fixed && variable->declaration.kind == CXCursor_VarDecl && !clang_Cursor_isNull(first) &&
        keeps_values(aicpu_cursor_type(expression))) {
        const bool was_pure = read_begin_pure(reader);
        const struct polynomial value = read_value(reader, first);
        if (read_end_pure(reader, was_pure))
            return value;
    }
    const struct lvalue lvalue = read_lvalue(reader, expression);
    return load(reader, &lvalue, expression, aicpu_cursor_name(expression));
}

/* A length such as n + 2 becomes one symbol, so that it can be found again as a row's. */
static struct polynomial scale(struct nest *nest, struct polynomial a, struct polynomial b)
{
    if (polynomial_counters(&a) && !polynomial_counters(&b) && b.count > 1)
        b = define(nest, b, 1);
    else if (polynomial_counters(&b) && !polynomial_counters(&a) && a.count > 1)
        a = define(nest, a, 1);
    return polynomial_multiply(a, b);
}

static struct polynomial read_binary(struct reader *reader, CXCursor expression)
{
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    const struct polynomial a = read_value(reader, aicpu_cursor_child(expression, 0));
    const struct polynomial b = read_value(reader, aicpu_cursor_child(expression, 1));
    const int64_t number = polynomial_is_constant(&b) ? polynomial_coefficient(&b, 0) : -1;
    if (kind == CXBinaryOperator_Add || kind == CXBinaryOperator_Sub)
        return polynomial_add(a, kind == CXBinaryOperator_Add ? 1 : -1, b);
    if (kind == CXBinaryOperator_Mul)
        return scale(reader->nest, a, b);
    if (kind == CXBinaryOperator_Shl && number >= 0 && number < 32)
        return polynomial_multiply(a, polynomial_of(INT64_C(1) << number, 0));
    if (polynomial_counters(&a) || polynomial_counters(&b) || reader->nest->skipped)
        return nothing;
    if (kind == CXBinaryOperator_Div && number > 0)
        return define(reader->nest, a, number);
    return add_symbol(reader->nest,
                      (struct symbol){ reuse_text("(%s)%d(%s)", key_of(&a), kind, key_of(&b)),
                                       read_text(reader, expression), .divisor = 0 });
}

static struct polynomial read_result(struct reader *reader, CXCursor expression,
                                     const struct call *call)
{
    if (call->callee == CALLEE_SIZE)
        return read_length(reader, call->operands[0]);
    if (call->callee != CALLEE_IDENTITY && call->callee != CALLEE_MIN && call->callee != CALLEE_MAX)
        return refuse(reader, expression, "unknown");
    const char *key = call->name;
    for (unsigned i = 0; i < call->count; i++) {
        const struct polynomial value = read_value(reader, call->operands[i]);
        if (polynomial_counters(&value) || value.is_broken)
            return nothing;
        key = reuse_text("%s(%s)", key, key_of(&value));
    }
    return add_symbol(reader->nest,
                      (struct symbol){ key, read_text(reader, expression), .divisor = 0 });
}

static bool is_constant(CXCursor expression, long long *number)
{
    return clang_getCursorBinaryOperatorKind(expression) != CXBinaryOperator_Comma &&
           aicpu_cursor_constant(expression, number);
}

static struct polynomial read_unwrapped(struct reader *reader, CXCursor expression)
{
    long long number;
    const CXType type = aicpu_cursor_type(expression);
    const enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(expression);
    const struct variable *variable = read_variable(reader, expression);
    const struct call call = read_call(expression);
    if (cursor_is_update(expression))
        return nothing;
    /* An unsigned constant that large stands for a negative one, and wraps. */
    if (is_constant(expression, &number))
        return number > INT32_MAX && clang_Type_getSizeOf(type) == 4 ? nothing
                                                                     : polynomial_of(number, 0);
    if (!type_is_integer(type) && !aicpu_type_is_open(type) && type.kind != CXType_Enum)
        return nothing;
    if (variable)
        return read_name(reader, expression, variable);
    if (expression.kind == CXCursor_BinaryOperator)
        return read_binary(reader, expression);
    if (unary == CXUnaryOperator_Minus || unary == CXUnaryOperator_Plus)
        return polynomial_add(polynomial_of(0, 0), unary == CXUnaryOperator_Plus ? 1 : -1,
                              read_value(reader, aicpu_cursor_child(expression, 0)));
    if (!aicpu_cursor_is(aicpu_cursor_uncast(expression), expression) ||
        expression.kind == CXCursor_InitListExpr)
        return keeps_values(type) ? read_value(reader, cursor_last_child(expression)) : nothing;
    if (read_is_lvalue(expression) && !reader->is_pure) {
        const struct lvalue lvalue = read_lvalue(reader, expression);
        return load(reader, &lvalue, expression, read_text(reader, expression));
    }
    return expression.kind == CXCursor_CallExpr ? read_result(reader, expression, &call) : nothing;
}

struct polynomial read_value(struct reader *reader, CXCursor expression)
{
    if (!read_enter(reader))
        return nothing;
    expression = aicpu_cursor_unwrap(expression);
    const struct polynomial value = read_unwrapped(reader, expression);
    read_leave(reader);
    return polynomial_is_affine(&value, true) ? value : refuse(reader, expression, "not affine");
}

void read_require(struct reader *reader, struct polynomial slack)
{
    if (!polynomial_is_affine(&slack, false))
        nest_skip(reader->nest, "%s is not affine", reader->subject);
    if (reader->nest->conditions->len == MAX_CONDITIONS)
        nest_skip(reader->nest, TOO_COSTLY ": it has too many conditions");
    if (reader->nest->skipped)
        return;
    const struct condition condition = { slack, reader->condition };
    reader->condition = (int)reader->nest->conditions->len;
    g_array_append_val(reader->nest->conditions, condition);
}

/* Reads a < b ? a : b and similar expressions as a call of min or max. */
static struct call read_choice(struct reader *reader, CXCursor expression)
{
    const CXCursor test = aicpu_cursor_unwrap(aicpu_cursor_child(expression, 0));
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(test);
    struct call call = { .count = 2,
                         .operands = { aicpu_cursor_child(expression, 1),
                                       aicpu_cursor_child(expression, 2) } };
    if (kind < CXBinaryOperator_LT || kind > CXBinaryOperator_GE)
        return call;
    const struct polynomial compared =
        polynomial_add(read_value(reader, aicpu_cursor_child(test, 0)), -1,
                       read_value(reader, aicpu_cursor_child(test, 1)));
    const struct polynomial chosen = polynomial_add(read_value(reader, call.operands[0]), -1,
                                                    read_value(reader, call.operands[1]));
    const bool is_less = kind == CXBinaryOperator_LT || kind == CXBinaryOperator_LE;
    if (polynomial_equal(&compared, &chosen))
        call.callee = is_less ? CALLEE_MIN : CALLEE_MAX;
    else if (!polynomial_add(compared, 1, chosen).count)
        call.callee = is_less ? CALLEE_MAX : CALLEE_MIN;
    return call;
}

void read_bound(struct reader *reader, struct polynomial slack, int sign, CXCursor expression)
{
    if (!read_enter(reader))
        return;
    expression = aicpu_cursor_unwrap(expression);
    const CXCursor bound = bound_value(reader, expression);
    const struct call call = expression.kind == CXCursor_ConditionalOperator
                                 ? read_choice(reader, expression)
                                 : read_call(expression);
    if (!clang_Cursor_isNull(bound)) {
        read_bound(reader, slack, sign, bound);
    } else if (call.callee == (sign > 0 ? CALLEE_MIN : CALLEE_MAX)) {
        read_bound(reader, slack, sign, call.operands[0]);
        read_bound(reader, slack, sign, call.operands[1]);
    } else {
        read_require(reader, polynomial_add(slack, sign, read_value(reader, expression)));
    }
    read_leave(reader);
}

/* Tests such as (unsigned)x < n and i - 1 < n rely on a negative value becoming a large one. */
static bool may_wrap(struct reader *reader, CXCursor operand)
{
    const enum CXTypeKind compared = aicpu_cursor_type(operand).kind;
    if (compared < CXType_UInt || compared > CXType_UInt128)
        return false;
    const struct polynomial value = read_value(reader, operand);
    bool may_be_negative = aicpu_cursor_type(aicpu_cursor_uncast(operand)).kind > CXType_UInt128;
    for (unsigned i = 0; i < value.count; i++)
        may_be_negative |= value.terms[i].coefficient < 0;
    return may_be_negative &&
           (polynomial_counters(&value) ||
            (polynomial_is_constant(&value) && polynomial_coefficient(&value, 0) < 0));
}

void read_condition(struct reader *reader, CXCursor expression, bool holds)
{
    if (!read_enter(reader))
        return;
    expression = aicpu_cursor_unwrap(expression);
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    const CXCursor left = aicpu_cursor_child(expression, 0);
    const CXCursor right = aicpu_cursor_child(expression, 1);
    const bool is_less = kind == CXBinaryOperator_LT || kind == CXBinaryOperator_LE;
    const bool is_strict = kind == CXBinaryOperator_LT || kind == CXBinaryOperator_GT;
    const bool is_exact = kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_NE &&
                          !(reader->is_pure && (may_wrap(reader, left) || may_wrap(reader, right)));
    if (kind == (holds ? CXBinaryOperator_LAnd : CXBinaryOperator_LOr)) {
        read_condition(reader, left, holds);
        read_condition(reader, right, holds);
    } else if (is_exact && kind == (holds ? CXBinaryOperator_EQ : CXBinaryOperator_NE)) {
        const struct polynomial gap =
            polynomial_add(read_value(reader, left), -1, read_value(reader, right));
        read_require(reader, gap);
        read_require(reader, polynomial_add(polynomial_of(0, 0), -1, gap));
    } else if (is_exact && kind <= CXBinaryOperator_GE) {
        const int sign = is_less == holds ? 1 : -1;
        read_bound(reader,
                   polynomial_add(polynomial_of(is_strict == holds ? -1 : 0, 0), -sign,
                                  read_value(reader, left)),
                   sign, right);
    } else {
        refuse(reader, expression, "not affine");
    }
    read_leave(reader);
}
