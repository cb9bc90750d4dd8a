/* lvalues.c: works out which memory an expression refers to. A pointer is represented by the lvalue
 * that it points at. */
#include <inttypes.h>
#include <string.h>

#include "reuse/extract/reader.h"

#define ASSUMED_SIZE 4

static const struct lvalue no_lvalue = { "", "", "", .rank = 0 };
static const struct lvalue self = { "this",    "[0]",
                                    "*this",   STORAGE_PASSED,
                                    .rank = 1, .dimensions = { { .is_implicit = true } } };

static struct lvalue read_pointer(struct reader *reader, CXCursor expression);

static struct lvalue refuse(struct reader *reader, CXCursor expression, const char *why)
{
    nest_skip(reader->nest, "%s %s", read_text(reader, expression), why);
    return no_lvalue;
}

static bool is_array(CXType type)
{
    return clang_getArrayElementType(type).kind != CXType_Invalid;
}

/* libclang gives an array parameter, and sums with it, the type that was written. */
static bool is_pointer(CXType type)
{
    return type.kind == CXType_Pointer || is_array(type);
}

static CXType target_of(CXType type)
{
    return clang_getCanonicalType(is_array(type) ? clang_getArrayElementType(type)
                                  : type.kind == CXType_Pointer
                                      ? clang_getPointeeType(type)
                                      : clang_Type_getTemplateArgumentAsType(type, 0));
}

static int64_t size_of(struct reader *reader, CXType type)
{
    if (type.kind == CXType_ConstantArray)
        return clang_getArraySize(type) * size_of(reader, target_of(type));
    if (!aicpu_type_is_open(type))
        return is_array(type) ? 0 : MAX(clang_Type_getSizeOf(type), 0);
    reuse_add_once(
        reader->nest->assumes,
        reuse_text("an element whose type is a template's argument takes %d bytes", ASSUMED_SIZE));
    return ASSUMED_SIZE;
}

/* Structures of one size still have different members. */
static const char *step_to(struct reader *reader, CXType type)
{
    const CXType element = target_of(type);
    const char *record =
        element.kind == CXType_Record ? aicpu_type_name(clang_getUnqualifiedType(element)) : "";
    return reuse_text("[%" PRId64 " %p]", size_of(reader, element),
                      *record ? (const void *)record : NULL);
}

/* Moves to the first element of what the lvalue holds or points at. */
static struct lvalue descend(struct reader *reader, struct lvalue lvalue, CXType type)
{
    if (lvalue.rank == MAX_DIMENSIONS) {
        nest_skip(reader->nest, "%s has over %d dimensions", lvalue.name, MAX_DIMENSIONS);
        return no_lvalue;
    }
    const int64_t stride = size_of(reader, target_of(type));
    const bool is_standard =
        g_str_equal(aicpu_cursor_name(clang_getTypeDeclaration(type)), "array");
    lvalue.dimensions[lvalue.rank++] = (struct dimension){
        .stride = stride,
        .declared =
            is_standard && stride ? clang_Type_getSizeOf(type) / stride : clang_getArraySize(type),
        .is_implicit = true,
    };
    lvalue.dimensions[lvalue.rank - 1].declared =
        MAX(lvalue.dimensions[lvalue.rank - 1].declared, 0);
    lvalue.path = reuse_text("%s%s", lvalue.path, step_to(reader, type));
    lvalue.member_offset = 0;
    for (unsigned i = 0; !is_array(type) && !is_standard && i + 1 < lvalue.rank; i++)
        lvalue.dimensions[i].stride = 0;
    return lvalue;
}

static struct lvalue rebase(const struct lvalue *holder, enum storage storage)
{
    return (struct lvalue){ reuse_text("%s%s*", holder->base, holder->path), "", holder->name,
                            storage, .rank = 0 };
}

static enum storage storage_behind(const struct variable *variable, CXType type)
{
    return clang_isRestrictQualifiedType(type) ? STORAGE_RESTRICTED
           : variable && variable->declaration.kind == CXCursor_ParmDecl && !variable->is_changed &&
                   !variable->has_escaped
               ? STORAGE_PASSED
               : STORAGE_ANY;
}

static bool is_fixed_member(const struct reader *reader, CXCursor expression)
{
    const CXCursor field = clang_getCursorReferenced(expression);
    return expression.kind == CXCursor_MemberRefExpr && field.kind == CXCursor_FieldDecl &&
           variable_is_fixed(variables_find(reader->variables, field));
}

/* The expression holds an address, or is a view such as a span. */
static struct lvalue follow(struct reader *reader, CXCursor expression, CXType type)
{
    const struct variable *variable = read_variable(reader, expression);
    if (reader->is_pure &&
        !(variable ? variable_is_fixed(variable)
                   : reader->trusts_members && is_fixed_member(reader, expression)))
        return refuse(reader, expression, "is not fixed");
    struct lvalue holder = read_lvalue(reader, expression);
    struct lvalue itself = holder;
    itself.path = reuse_text("%s.*", holder.path);
    read_record(reader, reader->nest->invariants, &itself, expression);
    enum storage storage = storage_behind(variable, type);
    if (storage == STORAGE_ANY && is_fixed_member(reader, expression) &&
        holder.storage == STORAGE_PASSED)
        storage = STORAGE_PASSED;
    if (lvalue_is_scalar(&holder))
        return descend(reader, rebase(&holder, storage), type);
    for (unsigned i = 0; i < holder.rank; i++)
        holder.dimensions[i].stride = 0;
    holder.has_row_pointers = true;
    holder.storage = storage;
    holder.private_depth = 0;
    return descend(reader, holder, type);
}

static struct lvalue advance(struct lvalue lvalue, int sign, struct polynomial count)
{
    if (lvalue.rank) {
        struct dimension *last = &lvalue.dimensions[lvalue.rank - 1];
        last->index = polynomial_add(last->index, sign, count);
        last->is_implicit = false;
    }
    return lvalue;
}

/* Reads what a pointer or a reference was given, if it is certain still to be so. */
static bool look_through(struct reader *reader, const struct variable *variable,
                         struct lvalue (*read)(struct reader *, CXCursor), struct lvalue *lvalue)
{
    struct role *role = read_role(reader, variable);
    const bool is_reference = read == read_lvalue;
    if (role->ranged >= 0) {
        if (is_reference)
            *lvalue = read_element(reader, role->value,
                                   polynomial_of(1, monomial_of_counter((unsigned)role->ranged)));
        return is_reference;
    }
    if (role->is_bound) {
        role->is_substituted |= !is_reference;
        *lvalue = read(reader, role->value);
        return true;
    }
    const CXCursor first = clang_Cursor_getVarDeclInitializer(variable->declaration);
    if (variable->declaration.kind != CXCursor_VarDecl || clang_Cursor_isNull(first) ||
        role->is_declared || (!is_reference && !variable_is_fixed(variable)) ||
        reader->nest->skipped)
        return false;
    const bool was_pure = read_begin_pure(reader);
    const bool trusted = reader->trusts_members;
    reader->trusts_members = true;
    *lvalue = read(reader, first);
    reader->trusts_members = trusted;
    if (aicpu_cursor_uncast(first).kind == CXCursor_MemberRefExpr)
        lvalue->name = aicpu_cursor_name(variable->declaration);
    if (clang_isRestrictQualifiedType(aicpu_cursor_type(variable->declaration)))
        lvalue->storage = STORAGE_RESTRICTED;
    return read_end_pure(reader, was_pure);
}

/* Code that takes the very first element's address, or casts it, goes on to use the whole as one
 * row. */
static struct lvalue flatten(struct reader *reader, struct lvalue lvalue, CXType pointer,
                             CXCursor expression)
{
    const char *tail = strrchr(lvalue.path, '.');
    const char *rows = strchr(tail ? tail : lvalue.path, '[');
    unsigned rank = lvalue.rank;
    for (const char *at = rows; at && rank; at = strchr(at + 1, '['))
        if (lvalue.dimensions[--rank].index.count ||
            (!lvalue.dimensions[rank].stride && rank + 1 < lvalue.rank))
            return refuse(reader, expression, "changes the type of a pointer that has moved");
    if (!rows)
        return refuse(reader, expression, "points at no array");
    lvalue.rank = rank;
    lvalue.path = reuse_text("%.*s", (int)(rows - lvalue.path), lvalue.path);
    return descend(reader, lvalue, pointer);
}

static struct lvalue read_address(struct reader *reader, CXCursor expression)
{
    const CXType type = aicpu_cursor_type(expression);
    const struct lvalue lvalue = read_lvalue(reader, aicpu_cursor_child(expression, 0));
    if (!g_str_has_suffix(lvalue.path, "]"))
        return descend(reader, lvalue, type);
    const struct dimension *last = &lvalue.dimensions[lvalue.rank - 1];
    return lvalue.rank > 1 && last->declared && !last->index.count && !last[-1].index.count &&
                   last[-1].stride
               ? flatten(reader, lvalue, type, expression)
               : lvalue;
}

static struct lvalue read_cast(struct reader *reader, CXCursor expression)
{
    const CXType type = aicpu_cursor_type(expression);
    const CXCursor operand = aicpu_cursor_unwrap(cursor_last_child(expression));
    if (type_is_integer(aicpu_cursor_type(operand)) && read_is_lvalue(operand))
        return follow(reader, operand, type);
    const struct lvalue lvalue = read_pointer(reader, operand);
    return g_str_has_suffix(lvalue.path, step_to(reader, type))
               ? lvalue
               : flatten(reader, lvalue, type, expression);
}

static struct lvalue read_contents(struct reader *reader, CXCursor container)
{
    const CXType type = aicpu_cursor_type(container);
    const char *name = aicpu_cursor_name(clang_getTypeDeclaration(type));
    if (reader->is_pure && !reader->trusts_members)
        return refuse(reader, container, "is not fixed");
    return g_str_equal(name, "vector") || g_str_equal(name, "array")
               ? descend(reader, read_lvalue(reader, container), type)
               : follow(reader, container, type);
}

static struct lvalue read_unwrapped_pointer(struct reader *reader, CXCursor expression)
{
    const CXType type = aicpu_cursor_type(expression);
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
    const struct variable *variable = read_variable(reader, expression);
    const struct call call = read_call(expression);
    struct lvalue lvalue;
    if (type_is_container(type))
        return read_contents(reader, expression);
    if (!is_pointer(type))
        return refuse(reader, expression,
                      aicpu_type_is_open(type) ? "has a type that waits for a template's arguments"
                                               : "is no pointer");
    if (kind == CXBinaryOperator_Add || kind == CXBinaryOperator_Sub) {
        const unsigned side = !is_pointer(aicpu_cursor_type(aicpu_cursor_child(expression, 0)));
        lvalue = read_pointer(reader, aicpu_cursor_child(expression, side));
        return advance(lvalue, kind == CXBinaryOperator_Add ? 1 : -1,
                       read_value(reader, aicpu_cursor_child(expression, !side)));
    }
    if (clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_AddrOf)
        return read_address(reader, expression);
    if (!aicpu_cursor_is(aicpu_cursor_uncast(expression), expression))
        return read_cast(reader, expression);
    if (call.callee == CALLEE_DATA)
        return read_contents(reader, call.operands[0]);
    if (!read_is_lvalue(expression))
        return refuse(reader, expression,
                      cursor_is_update(expression) ? "moves a pointer inside the nest"
                                                   : "is a pointer that cannot be followed");
    if (is_array(type) && !(variable && variable->declaration.kind == CXCursor_ParmDecl &&
                            is_array(aicpu_cursor_type(variable->declaration))))
        return descend(reader, read_lvalue(reader, expression), type);
    if (!variable || !look_through(reader, variable, read_pointer, &lvalue))
        return follow(reader, expression, type);
    return lvalue;
}

static struct lvalue read_pointer(struct reader *reader, CXCursor expression)
{
    if (!read_enter(reader))
        return no_lvalue;
    expression = aicpu_cursor_unwrap(expression);
    const struct lvalue lvalue =
        expression.kind == CXCursor_CXXThisExpr ? self : read_unwrapped_pointer(reader, expression);
    read_leave(reader);
    return lvalue;
}

struct lvalue read_element(struct reader *reader, CXCursor array, struct polynomial index)
{
    return advance(read_pointer(reader, array), 1, index);
}

struct lvalue read_own_lvalue(struct reader *reader, const struct variable *variable)
{
    const CXType type = aicpu_cursor_type(variable->declaration);
    const bool is_whole = type.kind == CXType_Record || is_array(type);
    return (struct lvalue){ variable->key, "", aicpu_cursor_name(variable->declaration),
                            !variable->is_local                 ? STORAGE_GLOBAL
                            : variable->has_escaped || is_whole ? STORAGE_LOCAL
                                                                : STORAGE_AUTOMATIC,
                            .private_depth = read_role(reader, variable)->private_depth };
}

static struct lvalue read_named(struct reader *reader, const struct variable *variable)
{
    const CXType type = aicpu_cursor_type(variable->declaration);
    const struct role *role = read_role(reader, variable);
    struct lvalue lvalue;
    if (!type_is_reference(type) || (role->is_declared && !role->is_bound))
        return read_own_lvalue(reader, variable);
    if (look_through(reader, variable, read_lvalue, &lvalue))
        return lvalue;
    lvalue = read_own_lvalue(reader, variable);
    return rebase(&lvalue, clang_isRestrictQualifiedType(type)               ? STORAGE_RESTRICTED
                           : variable->declaration.kind == CXCursor_ParmDecl ? STORAGE_PASSED
                                                                             : STORAGE_ANY);
}

static struct lvalue read_member(struct reader *reader, CXCursor expression)
{
    const CXCursor field = clang_getCursorReferenced(expression);
    const CXCursor object = cursor_last_child(expression);
    if (field.kind == CXCursor_VarDecl)
        return read_named(reader, variables_find(reader->variables, field));
    if (field.kind != CXCursor_FieldDecl)
        return refuse(reader, expression, "has a type that waits for a template's arguments");
    if (clang_getCursorSemanticParent(field).kind == CXCursor_UnionDecl)
        return refuse(reader, expression, "is in a union");
    struct lvalue lvalue = !clang_isExpression(object.kind)        ? self
                           : is_pointer(aicpu_cursor_type(object)) ? read_pointer(reader, object)
                                                                   : read_lvalue(reader, object);
    if (lvalue_is_scalar(&lvalue))
        lvalue.name = read_text(reader, expression);
    lvalue.path = reuse_text("%s.%s", lvalue.path, aicpu_cursor_name(field));
    lvalue.member_offset += MAX(clang_Cursor_getOffsetOfField(field), 0) / 8;
    if (!type_is_reference(aicpu_cursor_type(field)))
        return lvalue;
    return lvalue_is_scalar(&lvalue) ? rebase(&lvalue, STORAGE_ANY)
                                     : refuse(reader, expression, "is a reference in an array");
}

/* C allows i[a] too. */
static struct lvalue read_subscript(struct reader *reader, CXCursor left, CXCursor right)
{
    const bool is_swapped = type_is_integer(aicpu_cursor_type(left));
    return read_element(reader, is_swapped ? right : left,
                        read_value(reader, is_swapped ? left : right));
}

/* An instance of a variable template is unexposed too, but is a constant outside any function. */
static bool is_structured_binding(CXCursor expression)
{
    const CXCursor declaration = clang_getCursorReferenced(expression);
    return expression.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_UnexposedDecl &&
           !(clang_getCursorLinkage(declaration) != CXLinkage_NoLinkage &&
             clang_isConstQualifiedType(aicpu_cursor_type(expression)));
}

bool read_is_lvalue(CXCursor expression)
{
    return is_structured_binding(expression) ||
           (expression.kind == CXCursor_DeclRefExpr &&
            cursor_is_variable(clang_getCursorReferenced(expression))) ||
           expression.kind == CXCursor_MemberRefExpr ||
           expression.kind == CXCursor_ArraySubscriptExpr ||
           clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_Deref ||
           read_call(expression).callee == CALLEE_ELEMENT;
}

struct lvalue read_lvalue(struct reader *reader, CXCursor expression)
{
    if (!read_enter(reader))
        return no_lvalue;
    expression = aicpu_cursor_unwrap(expression);
    const struct variable *variable = read_variable(reader, expression);
    const struct call call = read_call(expression);
    const CXCursor first = aicpu_cursor_child(expression, 0);
    struct lvalue lvalue;
    if (variable)
        lvalue = read_named(reader, variable);
    else if (expression.kind == CXCursor_MemberRefExpr)
        lvalue = read_member(reader, expression);
    else if (expression.kind == CXCursor_ArraySubscriptExpr)
        lvalue = read_subscript(reader, first, aicpu_cursor_child(expression, 1));
    else if (call.callee == CALLEE_ELEMENT || call.callee == CALLEE_SET_ELEMENT)
        lvalue = read_subscript(reader, call.operands[0], call.operands[1]);
    else if (clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_Deref)
        lvalue = read_pointer(reader, first);
    else if (expression.kind == CXCursor_CallExpr)
        lvalue = refuse(reader, expression, "is an unknown call");
    else
        lvalue = refuse(reader, expression,
                        is_structured_binding(expression)
                            ? "is a structured binding, which cannot be followed"
                            : "cannot be followed");
    read_leave(reader);
    return reader->nest->skipped ? no_lvalue : lvalue;
}
