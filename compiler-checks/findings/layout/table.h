/* table.h: reads the tables of types that layout.h describes. Private to this folder.
 *
 * Every function accepts a null node, so the worst that a damaged table can do is to hide a
 * warning.
 */
#ifndef AICPU_FINDINGS_LAYOUT_TABLE_H
#define AICPU_FINDINGS_LAYOUT_TABLE_H

#include "findings/json.h"
#include "findings/layout/layout.h"

/* -1 if it is absent. */
static inline long long number_of(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_integer(number) ? json_integer_value(number) : -1;
}

static inline const char *name_of(const json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    return name ? name : "";
}

static inline bool is_kind(struct aicpu_type type, const char *kind)
{
    return !g_strcmp0(json_string_value(json_object_get(type.node, "kind")), kind);
}

static inline bool is_record(struct aicpu_type type)
{
    return is_kind(type, "struct") || is_kind(type, "union");
}

static inline bool is_aggregate(struct aicpu_type type)
{
    return is_record(type) || is_kind(type, "array");
}

static inline long long size_of(struct aicpu_type type)
{
    return number_of(type.node, "size");
}

static inline struct aicpu_type inner(struct aicpu_type type)
{
    return aicpu_type_at(type.table, json_object_get(type.node, "of"));
}

static inline const json_t *members_of(struct aicpu_type type)
{
    return json_object_get(type.node, "members");
}

static inline struct aicpu_type type_of(struct aicpu_type record, const json_t *member)
{
    return aicpu_type_at(record.table, json_object_get(member, "type"));
}

static inline bool is_bit_field(const json_t *member)
{
    return number_of(member, "width") > 0;
}

static inline long long bits_of(struct aicpu_type record, const json_t *member)
{
    return is_bit_field(member) ? number_of(member, "width") : 8 * size_of(type_of(record, member));
}

/* Bytes may hold anything. */
static inline bool is_byte(struct aicpu_type type)
{
    return size_of(type) == 1 && !is_aggregate(type);
}

static inline bool is_buffer(struct aicpu_type type)
{
    return is_kind(type, "array") && is_byte(inner(type));
}

/* Whether the member's name says that it is only padding. */
static inline bool is_filler(const json_t *member)
{
    static const char *const words[] = { "pad", "padding", "reserve", "reserved", "res",   "resv",
                                         "rsv", "rsvd",    "unused",  "dummy",    "spare", NULL };
    g_autofree char *name = g_ascii_strdown(name_of(member), -1);
    return g_strv_contains(words, g_strstrip(g_strdelimit(name, "_0123456789", ' ')));
}

/* Whether every part of the struct has a known offset. If the first member is not at offset 0, the
 * bytes before it hold a vtable pointer, or bases that libclang did not show. */
static inline bool is_transparent(struct aicpu_type type)
{
    return is_kind(type, "struct") && !json_is_true(json_object_get(type.node, "is_vague")) &&
           number_of(json_array_get(members_of(type), 0), "offset") == 0;
}

/* In a transparent struct, the last member that starts at or before the bit. */
static inline const json_t *member_at(struct aicpu_type record, long long bit)
{
    size_t low = 0;
    for (size_t high = json_array_size(members_of(record)); high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (number_of(json_array_get(members_of(record), middle), "offset") <= bit)
            low = middle;
        else
            high = middle;
    }
    return json_array_get(members_of(record), low);
}

static inline struct aicpu_place place_of(const json_t *object)
{
    return aicpu_place_decode(json_object_get(object, "at"));
}

/* Whether the host's type has every scalar of `part` in the same position, if that starts at the
 * bit. `width` is above 0 for a bit-field. */
bool layout_holds(struct aicpu_type host, long long bit, struct aicpu_type part, long long width);

#endif
