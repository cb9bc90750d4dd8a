/* json.h: helpers for writing the user's text, and places in it, as JSON, and for reading them
 * back. */
#ifndef AICPU_FINDINGS_JSON_H
#define AICPU_FINDINGS_JSON_H

#include <glib.h>
#include <jansson.h>

#include "findings/place.h"

/* Null for null. Bytes that are no UTF-8 become U+FFFD. */
static inline json_t *aicpu_json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

/* Interned; null if it is absent. */
static inline const char *aicpu_json_string_at(const json_t *object, const char *key)
{
    return g_intern_string(json_string_value(json_object_get(object, key)));
}

static inline unsigned aicpu_json_number_at(const json_t *object, const char *key)
{
    return (unsigned)json_integer_value(json_object_get(object, key));
}

/* An object or an array on one line, as an interned string. Null for anything else. */
const char *aicpu_json_line(const json_t *object);

/* Returns an object with the fields of a place, or null for an empty place. */
json_t *aicpu_place_encode(const struct aicpu_place *place);

struct aicpu_place aicpu_place_decode(const json_t *object);

#endif
