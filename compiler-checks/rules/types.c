#include "rules/types.h"

#include <string.h>

#include "ast/cursor.h"
#include "findings/json.h"

/* Each time that libclang is asked for an offset, it visits every field of the record and of the
 * records inside it. A record with more fields than this gets no offsets, to keep the time linear.
 */
#define MAX_NESTED_FIELDS 4096

struct type_table {
    const struct aicpu_parse *parse;
    GArray *types;       /* of CXType */
    GHashTable *indices; /* clang's own pointer to a canonical type -> 1 + its index */
};

/* The members of one record or enum, while they are read. */
struct listing {
    struct type_table *table;
    json_t *members;
    bool has_offsets;
    bool has_virtual_part;
    bool has_open_base; /* one that depends on a template's arguments */
};

struct type_table *type_table_new(const struct aicpu_parse *parse)
{
    struct type_table *table = g_new(struct type_table, 1);
    *table = (struct type_table){ parse, g_array_new(false, false, sizeof(CXType)),
                                  g_hash_table_new(NULL, NULL) };
    return table;
}

void type_table_free(struct type_table *table)
{
    g_array_unref(table->types);
    g_hash_table_unref(table->indices);
    g_free(table);
}

unsigned type_table_add(struct type_table *table, CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind != CXType_Invalid)
        type = clang_getUnqualifiedType(type);
    /* libclang has no hash of a type. This is the field that clang_equalTypes() compares. */
    void *key = type.data[0];
    if (!g_hash_table_contains(table->indices, key)) {
        g_array_append_val(table->types, type);
        g_hash_table_insert(table->indices, key, GUINT_TO_POINTER(table->types->len));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(table->indices, key)) - 1;
}

/* clang calls what has no name "(unnamed struct at FILE:LINE)". That becomes null. */
static json_t *encode_name(const char *name)
{
    return *name && !strchr(name, '(') ? aicpu_json_text(name) : NULL;
}

static json_t *encode_place(const struct type_table *table, CXCursor declaration)
{
    const CXSourceLocation location = clang_getCursorLocation(declaration);
    if (!aicpu_parse_is_users(table->parse, location))
        return NULL;
    const struct aicpu_place place = aicpu_parse_place(table->parse, location);
    return aicpu_place_encode(&place);
}

static json_t *add_member(const struct listing *listing, CXCursor declaration, const char *name)
{
    json_t *member = json_pack("{so* so*}", "name", encode_name(name), "at",
                               encode_place(listing->table, declaration));
    json_array_append_new(listing->members, member);
    return member;
}

static void set_number(json_t *object, const char *key, long long number)
{
    json_object_set_new(object, key, json_integer(number));
}

static enum CXVisitorResult count_field(CXCursor field, void *data)
{
    unsigned *count = data;
    if (++*count <= MAX_NESTED_FIELDS && aicpu_cursor_type(field).kind == CXType_Record)
        clang_Type_visitFields(aicpu_cursor_type(field), count_field, count);
    return *count <= MAX_NESTED_FIELDS ? CXVisit_Continue : CXVisit_Break;
}

static unsigned count_fields(CXType record)
{
    unsigned count = 0;
    clang_Type_visitFields(record, count_field, &count);
    return count;
}

/* Such a class holds nothing, and may share its address with a member. */
static bool is_empty(CXType type)
{
    return type.kind == CXType_Record && clang_Type_getSizeOf(type) == 1 && !count_fields(type);
}

static enum CXVisitorResult add_field(CXCursor field, void *data)
{
    const struct listing *listing = data;
    const char *name = aicpu_cursor_name(field);
    const bool is_bit_field = clang_Cursor_isBitField(field);
    if ((is_bit_field && !*name) || is_empty(aicpu_cursor_type(field)))
        return CXVisit_Continue;
    json_t *member = add_member(listing, field, name);
    set_number(member, "type", type_table_add(listing->table, aicpu_cursor_type(field)));
    const long long offset = listing->has_offsets ? clang_Cursor_getOffsetOfField(field) : -1;
    if (offset >= 0)
        set_number(member, "offset", offset);
    if (is_bit_field)
        set_number(member, "width", clang_getFieldDeclBitWidth(field));
    return CXVisit_Continue;
}

static enum CXChildVisitResult add_base(CXCursor child, G_GNUC_UNUSED CXCursor parent, void *data)
{
    struct listing *listing = data;
    listing->has_virtual_part |= clang_CXXMethod_isVirtual(child) || clang_isVirtualBase(child);
    const CXType type = aicpu_cursor_type(child);
    if (child.kind != CXCursor_CXXBaseSpecifier || is_empty(type))
        return CXChildVisit_Continue;
    if (type.kind == CXType_Record && clang_Type_getSizeOf(type) > 0)
        set_number(add_member(listing, child, aicpu_cursor_name(clang_getTypeDeclaration(type))),
                   "type", type_table_add(listing->table, type));
    else
        listing->has_open_base = true;
    return CXChildVisit_Continue;
}

/* libclang shows the bases of an instance only in its template, and gives the offset of none. But
 * an only base comes first, unless there is a table of virtual functions. */
static void add_bases(struct listing *listing, CXCursor record)
{
    const CXCursor pattern = clang_getCursorDefinition(clang_getSpecializedCursorTemplate(record));
    const bool is_instance =
        clang_equalLocations(clang_getCursorLocation(pattern), clang_getCursorLocation(record));
    clang_visitChildren(is_instance ? pattern : record, add_base, listing);
    if (listing->has_open_base)
        json_array_clear(listing->members);
    else if (json_array_size(listing->members) == 1 && !listing->has_virtual_part)
        set_number(json_array_get(listing->members, 0), "offset", 0);
}

static enum CXChildVisitResult add_enumerator(CXCursor child, CXCursor parent, void *listing)
{
    if (child.kind != CXCursor_EnumConstantDecl)
        return CXChildVisit_Continue;
    /* libclang extends the sign even of an unsigned value. */
    const enum CXTypeKind kind = clang_getCanonicalType(clang_getEnumDeclIntegerType(parent)).kind;
    set_number(add_member(listing, child, aicpu_cursor_name(child)), "value",
               kind >= CXType_Bool && kind <= CXType_UInt128
                   ? (long long)clang_getEnumConstantDeclUnsignedValue(child)
                   : clang_getEnumConstantDeclValue(child));
    return CXChildVisit_Continue;
}

static void describe_members(struct type_table *table, CXType type, json_t *node)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    struct listing listing = { .table = table, .members = json_array() };
    json_object_set_new(node, "at", encode_place(table, declaration));
    json_object_set_new(node, "members", listing.members);
    if (type.kind == CXType_Enum) {
        clang_visitChildren(declaration, add_enumerator, &listing);
        return;
    }
    listing.has_offsets = count_fields(type) <= MAX_NESTED_FIELDS;
    add_bases(&listing, declaration);
    clang_Type_visitFields(type, add_field, &listing);
    for (size_t i = 0; i < json_array_size(listing.members); i++)
        if (!json_object_get(json_array_get(listing.members, i), "offset"))
            json_object_set_new(node, "is_vague", json_true());
}

static const char *kind_of(CXType type)
{
    switch (type.kind) {
    case CXType_Record:
        return clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl ? "union" : "struct";
    case CXType_Enum:
        return "enum";
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        return "pointer";
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_Vector:
    case CXType_ExtVector:
    case CXType_Complex:
        return "array";
    case CXType_Half:
    case CXType_Float16:
    case CXType_BFloat16:
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
    case CXType_Float128:
        return "real";
    default:
        return type.kind >= CXType_Bool && type.kind <= CXType_Int128 ? "integer" : "opaque";
    }
}

/* Negative if it has none. */
static long long size_of(CXType type)
{
    switch (type.kind) {
    case CXType_Invalid:
    case CXType_FunctionProto:
        return -1;
    case CXType_IncompleteArray:
        return 0;
    case CXType_LValueReference:
    case CXType_RValueReference:
        return sizeof(void *);
    default:
        return clang_Type_getSizeOf(type);
    }
}

static json_t *describe(struct type_table *table, CXType type)
{
    const char *kind = kind_of(type);
    json_t *node = json_pack("{ss}", "kind", kind);
    const long long size = size_of(type);
    if (size >= 0)
        set_number(node, "size", size);
    if (g_str_equal(kind, "pointer")) {
        set_number(node, "of", type_table_add(table, clang_getPointeeType(type)));
    } else if (g_str_equal(kind, "array")) {
        set_number(node, "of", type_table_add(table, clang_getElementType(type)));
    } else if (type.kind == CXType_Record || type.kind == CXType_Enum) {
        /* Without a template's arguments, whose text can grow exponentially. */
        json_object_set_new(node, "name",
                            encode_name(aicpu_cursor_full_name(clang_getTypeDeclaration(type))));
        if (size >= 0)
            describe_members(table, type, node);
    } else if (type.kind <= CXType_LastBuiltin) {
        json_object_set_new(node, "name", encode_name(aicpu_type_name(type)));
    }
    return node;
}

const char *type_table_encode(struct type_table *table)
{
    json_auto_t *nodes = json_array();
    /* Describing a type adds those that it leads to. */
    for (guint i = 0; i < table->types->len; i++)
        json_array_append_new(nodes, describe(table, g_array_index(table->types, CXType, i)));
    return aicpu_json_line(nodes);
}
