#include "reuse/extract/variables.h"

#include "reuse/model/nest.h"

static guint hash_cursor(const void *cursor)
{
    return clang_hashCursor(*(const CXCursor *)cursor);
}

static gboolean equal_cursors(const void *a, const void *b)
{
    return clang_equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

bool cursor_is_variable(CXCursor declaration)
{
    return declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl ||
           declaration.kind == CXCursor_NonTypeTemplateParameter;
}

bool cursor_is_update(CXCursor expression)
{
    const enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(expression);
    return expression.kind == CXCursor_CompoundAssignOperator ||
           (unary >= CXUnaryOperator_PostInc && unary <= CXUnaryOperator_PreDec) ||
           clang_getCursorBinaryOperatorKind(expression) == CXBinaryOperator_Assign;
}

struct variable *variables_find(GHashTable *variables, CXCursor declaration)
{
    declaration = clang_getCanonicalCursor(declaration);
    struct variable *variable = g_hash_table_lookup(variables, &declaration);
    if (!variable) {
        variable = g_new(struct variable, 1);
        *variable =
            (struct variable){ declaration, reuse_text("v%u", g_hash_table_size(variables)),
                               .is_local = clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1 };
        g_hash_table_insert(variables, &variable->declaration, variable);
    }
    return variable;
}

bool variable_is_fixed(const struct variable *variable)
{
    const CXType type = aicpu_cursor_type(variable->declaration);
    return type.kind != CXType_LValueReference && type.kind != CXType_RValueReference &&
           !clang_isVolatileQualifiedType(type) &&
           (clang_isConstQualifiedType(type) ||
            (variable->is_local && !variable->is_changed && !variable->has_escaped));
}

/* A plain read has a conversion around it. Without one, these take the variable itself. */
static bool takes_reference(CXCursor user)
{
    const enum CXTypeKind type = aicpu_cursor_type(user).kind;
    return clang_getCursorUnaryOperatorKind(user) == CXUnaryOperator_AddrOf ||
           user.kind == CXCursor_CallExpr || user.kind == CXCursor_InitListExpr ||
           user.kind == CXCursor_ConditionalOperator ||
           (user.kind == CXCursor_VarDecl && type == CXType_LValueReference);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor user, void *variables)
{
    CXCursor named = cursor;
    while (named.kind == CXCursor_ParenExpr)
        named = aicpu_cursor_child(named, 0);
    const CXCursor declaration = clang_getCursorReferenced(named);
    if (named.kind == CXCursor_DeclRefExpr
            ? !cursor_is_variable(declaration)
            : named.kind != CXCursor_MemberRefExpr || declaration.kind != CXCursor_FieldDecl)
        return CXChildVisit_Recurse;
    struct variable *variable = variables_find(variables, declaration);
    variable->is_changed |=
        cursor_is_update(user) && aicpu_cursor_is(cursor, aicpu_cursor_child(user, 0));
    variable->has_escaped |= takes_reference(user);
    return cursor.kind == CXCursor_ParenExpr && named.kind == CXCursor_DeclRefExpr
               ? CXChildVisit_Continue
               : CXChildVisit_Recurse;
}

GHashTable *variables_survey(CXCursor function)
{
    GHashTable *variables = g_hash_table_new_full(hash_cursor, equal_cursors, NULL, g_free);
    clang_visitChildren(function, visit, variables);
    return variables;
}
