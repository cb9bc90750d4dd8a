#include "stubs/kernels.h"

#include <stdio.h>

#include "rules/kernel.h"

struct search {
    const struct aicpu_parse *parse;
    enum aicpu_pass pass;
    GArray *definitions;   /* CXCursor */
    GHashTable *functions; /* full name -> how many functions have it */
    GHashTable *namesakes; /* plain name -> how many kernels have it */
    GHashTable *known;     /* full name -> the struct stub_kernel that an earlier pass has found */
};

static unsigned count_of(GHashTable *counts, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
}

static void count(GHashTable *counts, const char *name)
{
    g_hash_table_insert(counts, (void *)name, GUINT_TO_POINTER(count_of(counts, name) + 1));
}

static enum CXChildVisitResult visit(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, void *data)
{
    struct search *search = data;
    if (!aicpu_parse_is_users(search->parse, clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    /* libclang 14 shows extern "C" as an unexposed declaration. */
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
        cursor.kind == CXCursor_UnexposedDecl)
        return CXChildVisit_Recurse;
    if (!aicpu_is_function(cursor) || aicpu_is_member(cursor) || aicpu_is_instance(cursor))
        return CXChildVisit_Continue;

    if (clang_equalCursors(cursor, clang_getCanonicalCursor(cursor)))
        count(search->functions, aicpu_cursor_full_name(cursor));
    if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) &&
        aicpu_is_core_kernel(cursor) && clang_getCursorLinkage(cursor) == CXLinkage_External) {
        g_array_append_val(search->definitions, cursor);
        count(search->namesakes, aicpu_cursor_name(cursor));
    }
    return CXChildVisit_Continue;
}

static struct stub_parameter describe_parameter(CXCursor kernel, unsigned index)
{
    /* In the function's own type, an array has become a pointer, and const has gone. */
    const CXType type = clang_getCanonicalType(clang_getArgType(aicpu_cursor_type(kernel), index));
    struct stub_parameter parameter = {
        .name = aicpu_cursor_name(clang_Cursor_getArgument(kernel, index)),
        .size = clang_Type_getSizeOf(type),
    };
    if (type.kind == CXType_Pointer) {
        parameter.type =
            clang_isConstQualifiedType(clang_getPointeeType(type)) ? "const void *" : "void *";
    } else if (type.kind == CXType_Enum) {
        parameter.passing = STUB_AS_INTEGER;
        parameter.type = aicpu_type_name(
            clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type))));
    } else if (type.kind >= CXType_Bool && type.kind <= CXType_LongDouble) {
        parameter.type = aicpu_type_name(type);
    } else {
        parameter.passing = STUB_BY_ADDRESS;
        parameter.type = "const void *";
    }
    return parameter;
}

/* Returns why the kernel gets no stub, or null. */
static const char *find_obstacle(const struct search *search, CXCursor kernel)
{
    if (clang_isInvalidDeclaration(kernel) || !aicpu_has_known_types(kernel))
        return "libclang cannot read its parameters";
    if (count_of(search->functions, aicpu_cursor_full_name(kernel)) > 1 ||
        count_of(search->namesakes, aicpu_cursor_name(kernel)) > 1)
        return "another function has the same name";
    return NULL;
}

static const char *declare(CXCursor cursor, const struct stub_kernel *kernel)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) scopes = g_strsplit(kernel->full_name, "::", -1);
    for (char **scope = scopes; scope[1]; scope++)
        g_string_append_printf(text, "namespace %s { ", *scope);
    const bool is_mangled = aicpu_clang_string(clang_Cursor_getMangling(cursor)) != kernel->name;
    g_string_append_printf(text, "%svoid %s(", is_mangled ? "" : "extern \"C\" ", kernel->name);
    for (guint i = 0; i < kernel->parameters->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               aicpu_type_name(clang_getArgType(aicpu_cursor_type(cursor), i)));
    g_string_append(text, ");");
    for (char **scope = scopes; scope[1]; scope++)
        g_string_append(text, " }");
    return aicpu_intern(g_string_free(text, false));
}

static void add_kernel(const struct search *search, CXCursor cursor, GArray *kernels)
{
    struct stub_kernel kernel = {
        .name = aicpu_cursor_name(cursor),
        .full_name = aicpu_cursor_full_name(cursor),
        .place = aicpu_parse_place(search->parse, clang_getCursorLocation(cursor)),
        .passes = 1U << search->pass,
    };
    struct stub_kernel *known = g_hash_table_lookup(search->known, kernel.full_name);
    if (known)
        known->passes |= kernel.passes;
    if (known || search->pass == AICPU_PASS_HOST)
        return;
    const char *obstacle = find_obstacle(search, cursor);
    if (obstacle) {
        /* The other device pass would say the same again. */
        if (search->pass == AICPU_PASS_VECTOR)
            fprintf(stderr, "%s:%u: warning: only <<<>>> can launch %s, because %s\n",
                    kernel.place.path, kernel.place.line, kernel.full_name, obstacle);
        return;
    }
    kernel.parameters = g_array_new(false, false, sizeof(struct stub_parameter));
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++) {
        const struct stub_parameter parameter = describe_parameter(cursor, (unsigned)i);
        g_array_append_val(kernel.parameters, parameter);
    }
    kernel.declaration = declare(cursor, &kernel);
    g_array_append_val(kernels, kernel);
}

static void clear_kernel(void *kernel)
{
    g_array_unref(((struct stub_kernel *)kernel)->parameters);
}

GArray *stub_kernels_new(void)
{
    GArray *kernels = g_array_new(false, false, sizeof(struct stub_kernel));
    g_array_set_clear_func(kernels, clear_kernel);
    return kernels;
}

void stub_kernels_add(GArray *kernels, const struct aicpu_parse *parse, enum aicpu_pass pass)
{
    g_autoptr(GArray) definitions = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) namesakes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < kernels->len; i++) {
        struct stub_kernel *kernel = &g_array_index(kernels, struct stub_kernel, i);
        g_hash_table_insert(known, (void *)kernel->full_name, kernel);
    }
    struct search search = { parse, pass, definitions, functions, namesakes, known };
    clang_visitChildren(clang_getTranslationUnitCursor(parse->tu), visit, &search);

    /* `known` points into `kernels`, which therefore must not grow yet. */
    g_autoptr(GArray) fresh = g_array_new(false, false, sizeof(struct stub_kernel));
    for (guint i = 0; i < definitions->len; i++)
        add_kernel(&search, g_array_index(definitions, CXCursor, i), fresh);
    g_array_append_vals(kernels, fresh->data, fresh->len);
}

void stub_append_prototype(GString *text, const struct stub_kernel *kernel)
{
    g_string_append_printf(text, "uint32_t aclrtlaunch_%s(uint32_t __blocks, void *__stream",
                           kernel->name);
    for (guint i = 0; i < kernel->parameters->len; i++) {
        const struct stub_parameter *parameter =
            &g_array_index(kernel->parameters, struct stub_parameter, i);
        g_string_append_printf(text, ",\n    %s __%u /* %s */", parameter->type, i,
                               parameter->name);
    }
    g_string_append_c(text, ')');
}
