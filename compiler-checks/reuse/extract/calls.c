/* calls.c: the library functions whose effects are known. A nest with any other call is skipped. */
#include <string.h>

#include "reuse/extract/reader.h"

static const char *const mathematics[] = {
    "abs",   "acos",     "asin",     "atan",      "atan2",    "cbrt",  "ceil",  "clamp",
    "clz",   "copysign", "cos",      "cosh",      "ctz",      "erf",   "erfc",  "exp",
    "exp2",  "expect",   "expm1",    "fabs",      "floor",    "fma",   "fmod",  "hypot",
    "isinf", "isnan",    "isfinite", "labs",      "llabs",    "log",   "log10", "log1p",
    "log2",  "lrint",    "lround",   "nearbyint", "popcount", "pow",   "rint",  "round",
    "sin",   "sinh",     "sqrt",     "tan",       "tanh",     "trunc", NULL,
};

static bool is_named(const char *name, const char *const *names)
{
    name += g_str_has_prefix(name, "__builtin_") ? strlen("__builtin_") : 0;
    for (; *names; names++)
        if (g_str_has_prefix(name, *names) &&
            g_strv_contains((const char *[]){ "", "f", "l", "ll", NULL }, name + strlen(*names)))
            return true;
    return false;
}

static bool is_library_class(CXCursor declaration, const char *const *names)
{
    return clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)) &&
           g_strv_contains(names, aicpu_cursor_name(declaration));
}

static CXCursor class_of(CXType type)
{
    return clang_getTypeDeclaration(
        type_is_reference(type) ? clang_getCanonicalType(clang_getPointeeType(type)) : type);
}

/* A vector of bool has no elements of its own. */
bool type_is_container(CXType type)
{
    return is_library_class(class_of(type),
                            (const char *[]){ "vector", "array", "span", "GlobalTensor",
                                              "LocalTensor", NULL }) &&
           clang_Type_getTemplateArgumentAsType(type, 0).kind != CXType_Bool;
}

static bool is_number_class(CXType type)
{
    return is_library_class(class_of(type), (const char *[]){ "short_float", "complex", NULL });
}

bool type_is_plain(CXType type)
{
    while (clang_getArrayElementType(type).kind != CXType_Invalid)
        type = clang_getArrayElementType(type);
    return type.kind != CXType_Record || clang_isPODType(type) || is_number_class(type);
}

static enum callee classify_method(const struct call *call)
{
    static const char *const elements[2][3] = { { "operator[]", "at" },
                                                { "operator()", "GetValue" } };
    const CXCursor container = class_of(aicpu_cursor_type(call->operands[0]));
    const bool is_tensor = g_str_has_suffix(aicpu_cursor_name(container), "Tensor");
    if (call->count == 2 && g_strv_contains(elements[is_tensor], call->name))
        return CALLEE_ELEMENT;
    return g_str_equal(call->name, "SetValue") ? CALLEE_SET_ELEMENT
           : g_str_equal(call->name, "data")   ? CALLEE_DATA
           : g_str_equal(call->name, "size") || g_str_equal(call->name, "GetSize") ? CALLEE_SIZE
                                                                                   : CALLEE_UNKNOWN;
}

static enum callee classify_function(const struct call *call)
{
    if (call->count == 2 && is_named(call->name, (const char *[]){ "min", "fmin", NULL }))
        return CALLEE_MIN;
    if (call->count == 2 && is_named(call->name, (const char *[]){ "max", "fmax", NULL }))
        return CALLEE_MAX;
    if (is_named(call->name,
                 (const char *[]){ "GetBlockIdx", "GetBlockNum", "GetSubBlockIdx", NULL }))
        return CALLEE_IDENTITY;
    if (!call->count &&
        is_named(call->name, (const char *[]){ "min", "max", "lowest", "infinity", "epsilon", "inf",
                                               "huge_val", NULL }))
        return CALLEE_PURE;
    return is_named(call->name, mathematics) ? CALLEE_PURE : CALLEE_UNKNOWN;
}

static enum callee classify_call(const struct call *call, CXCursor expression, CXCursor function)
{
    const bool is_library = clang_Location_isInSystemHeader(clang_getCursorLocation(function)) ||
                            g_str_has_prefix(call->name, "__builtin_");
    const CXType first = aicpu_cursor_type(call->operands[0]);
    const bool is_operator = g_str_has_prefix(call->name, "operator");
    if (function.kind == CXCursor_CXXMethod && type_is_container(first))
        return classify_method(call);
    const CXType result = aicpu_cursor_type(expression);
    const bool is_plain = (clang_CXXMethod_isDefaulted(function) && clang_isPODType(result)) ||
                          (is_library && (is_number_class(result) || is_number_class(first)));
    if (is_plain && is_operator && function.kind == CXCursor_CXXMethod &&
        !clang_CXXMethod_isConst(function))
        return CALLEE_UPDATE;
    if (is_plain && (function.kind == CXCursor_Constructor || clang_CXXMethod_isConst(function) ||
                     (is_operator && !strpbrk(call->name, "<>"))))
        return CALLEE_PURE;
    return is_library ? classify_function(call) : CALLEE_UNKNOWN;
}

struct call read_call(CXCursor expression)
{
    struct call call = { .name = "", .operands = { clang_getNullCursor() } };
    if (expression.kind != CXCursor_CallExpr)
        return call;
    CXCursor function = clang_getCursorReferenced(expression);
    const CXCursor callee = aicpu_cursor_unwrap(aicpu_cursor_child(expression, 0));
    /* In a template, a name stands for all of its overloads. */
    const CXCursor overloads = clang_getCursorReferenced(callee);
    if (clang_Cursor_isNull(function) && overloads.kind == CXCursor_OverloadedDeclRef)
        function = clang_getOverloadedDecl(overloads, 0);
    call.name = aicpu_cursor_name(function);
    if (callee.kind == CXCursor_MemberRefExpr &&
        clang_equalCursors(clang_getCursorReferenced(callee), function) &&
        clang_isExpression(aicpu_cursor_child(callee, 0).kind))
        call.operands[call.count++] = aicpu_cursor_unwrap(aicpu_cursor_child(callee, 0));
    for (int i = 0; i < clang_Cursor_getNumArguments(expression); i++) {
        if (call.count == G_N_ELEMENTS(call.operands))
            return call;
        call.operands[call.count++] =
            aicpu_cursor_unwrap(clang_Cursor_getArgument(expression, (unsigned)i));
    }
    call.callee = classify_call(&call, expression, function);
    return call;
}
