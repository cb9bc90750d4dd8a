/* layouts.c: the facts for layout-mismatch: which types each side has for a kernel's parameters.
 *
 * A parameter that points to void or to bytes has no type of its own. There the host's types are
 * those that its launches pass, and the kernel's are those that its body converts the pointer to.
 */
#include "findings/json.h"
#include "rules/types.h"
#include "rules/walk.h"

/* How many types are kept for one parameter. Each of the host's is compared with each of the
 * kernel's, so this limit keeps the time linear. */
#define MAX_TYPES 64

struct layouts {
    const struct aicpu_parse *parse;
    struct type_table *table;
    GArray *facts;
};

struct layouts *layouts_new(const struct aicpu_parse *parse)
{
    struct layouts *layouts = g_new(struct layouts, 1);
    *layouts = (struct layouts){ parse, type_table_new(parse), aicpu_facts_new() };
    return layouts;
}

void layouts_free(struct layouts *layouts)
{
    type_table_free(layouts->table);
    g_array_unref(layouts->facts);
    g_free(layouts);
}

/* What is left of a canonical type without its pointers, references and arrays. */
static CXType innermost(CXType type)
{
    for (;;) {
        if (type.kind == CXType_Pointer || type.kind == CXType_LValueReference ||
            type.kind == CXType_RValueReference)
            type = clang_getPointeeType(type);
        else if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
            type = clang_getElementType(type);
        else
            return type;
    }
}

static CXType parameter_type(CXCursor kernel, unsigned index)
{
    return clang_getArgType(aicpu_cursor_type(kernel), index);
}

static bool is_untyped(CXType type)
{
    const enum CXTypeKind kind = clang_getPointeeType(type).kind;
    return kind == CXType_Void || kind == CXType_Char_S || kind == CXType_Char_U ||
           kind == CXType_SChar || kind == CXType_UChar;
}

/* Any other type than a record or an enum shows in the kernel's signature. */
static void add_type(const struct layouts *layouts, json_t *indices, CXType type)
{
    type = innermost(type);
    if ((type.kind != CXType_Record && type.kind != CXType_Enum) ||
        clang_Type_getSizeOf(type) < 0 || json_array_size(indices) == MAX_TYPES)
        return;
    const unsigned index = type_table_add(layouts->table, type);
    for (size_t i = 0; i < json_array_size(indices); i++)
        if (json_integer_value(json_array_get(indices, i)) == index)
            return;
    json_array_append_new(indices, json_integer(index));
}

struct search {
    const struct layouts *layouts;
    GHashTable *lists; /* the name of an untyped parameter -> its JSON array of indices */
};

static void note_conversion(const struct search *search, CXCursor source, CXCursor result)
{
    source = aicpu_cursor_uncast(source);
    if (source.kind != CXCursor_DeclRefExpr ||
        clang_getCursorReferenced(source).kind != CXCursor_ParmDecl)
        return;
    json_t *indices = g_hash_table_lookup(search->lists, aicpu_cursor_name(source));
    if (indices)
        add_type(search->layouts, indices, aicpu_cursor_type(result));
}

static enum CXChildVisitResult find_conversion(CXCursor node, G_GNUC_UNUSED CXCursor parent,
                                               void *search)
{
    if (node.kind == CXCursor_CStyleCastExpr || node.kind == CXCursor_CXXStaticCastExpr ||
        node.kind == CXCursor_CXXReinterpretCastExpr) {
        note_conversion(search, node, node);
    } else if (node.kind == CXCursor_CallExpr) {
        const bool has_limit = g_str_equal(aicpu_cursor_name(node), "memcpy_s");
        if (has_limit || g_str_equal(aicpu_cursor_name(node), "memcpy"))
            note_conversion(search, clang_Cursor_getArgument(node, has_limit ? 2 : 1),
                            aicpu_cursor_uncast(clang_Cursor_getArgument(node, 0)));
    }
    return CXChildVisit_Recurse;
}

/* An array of indices for each parameter. Those of untyped parameters are still empty. */
static json_t *list_parameters(const struct layouts *layouts, CXCursor kernel)
{
    json_t *parameters = json_array();
    for (int i = 0; i < clang_Cursor_getNumArguments(kernel); i++) {
        json_t *indices = json_array();
        add_type(layouts, indices, parameter_type(kernel, (unsigned)i));
        json_array_append_new(parameters, indices);
    }
    return parameters;
}

static void add_fact(const struct layouts *layouts, enum aicpu_fact_kind kind, CXCursor kernel,
                     CXCursor at, const json_t *parameters)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(parameters); i++)
        count += json_array_size(json_array_get(parameters, i));
    if (!count)
        return;
    struct aicpu_fact fact = aicpu_kernel_fact(layouts->parse, kind, kernel, at);
    fact.parameters = aicpu_json_line(parameters);
    g_array_append_val(layouts->facts, fact);
}

/* Whether the kernel has a symbol, through which another file can reach it. */
static bool has_symbol(CXCursor kernel)
{
    return kernel.kind == CXCursor_FunctionDecl && !clang_isInvalidDeclaration(kernel) &&
           clang_getCursorLinkage(kernel) == CXLinkage_External &&
           clang_Type_getSizeOf(aicpu_cursor_type(kernel)) != CXTypeLayoutError_Dependent;
}

static bool is_defined_elsewhere(CXCursor kernel)
{
    return has_symbol(kernel) && clang_Cursor_isNull(clang_getCursorDefinition(kernel));
}

static void note_definition(const struct layouts *layouts, CXCursor kernel)
{
    json_auto_t *parameters = list_parameters(layouts, kernel);
    g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < json_array_size(parameters); i++)
        if (is_untyped(parameter_type(kernel, i)))
            g_hash_table_insert(lists,
                                (void *)aicpu_cursor_name(clang_Cursor_getArgument(kernel, i)),
                                json_array_get(parameters, i));
    if (g_hash_table_size(lists))
        clang_visitChildren(kernel, find_conversion, &(struct search){ layouts, lists });
    add_fact(layouts, AICPU_FACT_RECEIVED, kernel, kernel, parameters);
}

void layouts_note_kernel(struct layouts *layouts, CXCursor kernel)
{
    if (has_symbol(kernel) && clang_isCursorDefinition(kernel)) {
        note_definition(layouts, kernel);
    } else if (is_defined_elsewhere(kernel) && !aicpu_is_instance(kernel) &&
               layouts->parse->language != AICPU_LANGUAGE_DEVICE) {
        json_auto_t *parameters = list_parameters(layouts, kernel);
        add_fact(layouts, AICPU_FACT_PASSED, kernel, kernel, parameters);
    }
}

void layouts_note_launch(struct layouts *layouts, CXCursor kernel, CXCursor name,
                         const GArray *arguments)
{
    if (!is_defined_elsewhere(kernel))
        return;
    /* The declaration's own fact covers the typed parameters, unless the kernel is a template. */
    json_auto_t *parameters = json_array();
    for (unsigned i = 0; (int)i < clang_Cursor_getNumArguments(kernel); i++) {
        json_t *indices = json_array();
        json_array_append_new(parameters, indices);
        if (is_untyped(parameter_type(kernel, i)) && i < arguments->len)
            add_type(layouts, indices,
                     aicpu_cursor_type(aicpu_cursor_uncast(g_array_index(arguments, CXCursor, i))));
        else if (aicpu_is_instance(kernel))
            add_type(layouts, indices, parameter_type(kernel, i));
    }
    const guint count = layouts->facts->len;
    add_fact(layouts, AICPU_FACT_PASSED, kernel, name, parameters);
    if (layouts->facts->len == count)
        return;
    /* A comment on the declaration covers every launch. */
    struct aicpu_place *place = &g_array_index(layouts->facts, struct aicpu_fact, count).place;
    const struct aicpu_place declared =
        aicpu_parse_place(layouts->parse, clang_getCursorLocation(kernel));
    if (place->silenced)
        place->silenced = aicpu_intern(g_strconcat(place->silenced, declared.silenced, NULL));
}

void layouts_add_facts(struct layouts *layouts, GArray *facts)
{
    const char *types = type_table_encode(layouts->table);
    for (guint i = 0; i < layouts->facts->len; i++)
        g_array_index(layouts->facts, struct aicpu_fact, i).types = types;
    g_array_append_vals(facts, layouts->facts->data, layouts->facts->len);
}
