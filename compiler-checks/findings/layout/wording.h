/* wording.h: the pieces of a difference's message, as interned strings. Private to this folder. */
#ifndef AICPU_FINDINGS_LAYOUT_WORDING_H
#define AICPU_FINDINGS_LAYOUT_WORDING_H

#include "findings/layout/table.h"

#define MAX_SHOWN_DEPTH 8

G_GNUC_PRINTF(1, 2)
static inline const char *say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = aicpu_intern(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return text;
}

static inline const char *show_type(struct aicpu_type type)
{
    g_autoptr(GString) suffix = g_string_new(NULL);
    for (int i = 0; inner(type).node && i < MAX_SHOWN_DEPTH; i++, type = inner(type)) {
        if (is_kind(type, "pointer"))
            g_string_prepend(suffix, " *");
        else if (size_of(type) > 0 && size_of(inner(type)) > 0)
            g_string_append_printf(suffix, "[%lld]", size_of(type) / size_of(inner(type)));
        else
            g_string_append(suffix, "[]");
    }
    return say("%s%s", *name_of(type.node) ? name_of(type.node) : "(unnamed)", suffix->str);
}

static inline const char *show_size(long long size)
{
    return say("%lld %s", size, size == 1 ? "byte" : "bytes");
}

static inline const char *show_member_type(struct aicpu_type record, const json_t *member)
{
    const struct aicpu_type type = type_of(record, member);
    if (is_bit_field(member))
        return say("is a %lld-bit field", number_of(member, "width"));
    return say("is '%s' (%s)", show_type(type), show_size(size_of(type)));
}

static inline const char *show_position(const json_t *member, size_t index)
{
    const long long offset = number_of(member, "offset");
    if (offset < 0)
        return say("comes in position %zu", index + 1);
    return is_bit_field(member) ? say("is at bit %lld", offset)
                                : say("is at offset %lld", offset / 8);
}

static inline const char *show_member(struct aicpu_type record, const json_t *member)
{
    return say("'%s::%s'", show_type(record), *name_of(member) ? name_of(member) : "(unnamed)");
}

#endif
