/* json.h: the user's text, as JSON. */
#ifndef AICPU_FINDINGS_JSON_H
#define AICPU_FINDINGS_JSON_H

#include <glib.h>
#include <jansson.h>

/* Null for null. Bytes that are no UTF-8 become U+FFFD. */
static inline json_t *aicpu_json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : NULL;
}

#endif
