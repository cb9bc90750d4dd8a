/* json.h: turns a name or a path of the user's into a JSON string. */
#ifndef AICPU_CORE_BASE_JSON_H
#define AICPU_CORE_BASE_JSON_H

#include <jansson.h>
#include <stdio.h>

#define AICPU_JSON_TEXT_SIZE 4096

/* Long text is cut. In text that is no UTF-8, each byte beyond ASCII becomes a question mark. */
static inline json_t *aicpu_json_string(const char *text)
{
    char copy[AICPU_JSON_TEXT_SIZE];
    (void)snprintf(copy, sizeof copy, "%.*s", AICPU_JSON_TEXT_SIZE - 1, text);
    json_t *string = json_string(copy);
    for (char *at = copy; !string && *at; at++)
        if (*at & 0x80)
            *at = '?';
    return string ? string : json_string(copy);
}

#endif
