#include "findings/facts.h"

#include <stdlib.h>
#include <string.h>

#include "findings/json.h"

/* A later format that cannot be read as this one takes another number. */
#define FORMAT 1

GArray *aicpu_facts_new(void)
{
    return g_array_new(false, false, sizeof(struct aicpu_fact));
}

GString *aicpu_facts_encode(const GArray *facts)
{
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < facts->len; i++) {
        const struct aicpu_fact *fact = &g_array_index(facts, struct aicpu_fact, i);
        const struct aicpu_place *place = &fact->place;
        json_auto_t *object = json_pack(
            "{si si so so* so* so* so* si si so* so*}", "format", FORMAT, "kind", fact->kind,
            "name", aicpu_json_text(fact->name), "symbol", aicpu_json_text(fact->symbol),
            "signature", aicpu_json_text(fact->signature), "shown", aicpu_json_text(fact->shown),
            "file", aicpu_json_text(place->path), "line", place->line, "column", place->column,
            "text", aicpu_json_text(place->text), "silenced", aicpu_json_text(place->silenced));
        char *line = json_dumps(object, JSON_COMPACT);
        g_string_append_printf(lines, "%s\n", line);
        free(line);
    }
    return lines;
}

static const char *string_at(const json_t *object, const char *key)
{
    return g_intern_string(json_string_value(json_object_get(object, key)));
}

static unsigned number_at(const json_t *object, const char *key)
{
    return (unsigned)json_integer_value(json_object_get(object, key));
}

void aicpu_facts_decode(GArray *facts, const char *text, size_t size, const void *origin)
{
    for (const char *end; size && (end = memchr(text, '\n', size)); text = end + 1) {
        const size_t length = (size_t)(end - text);
        size -= length + 1;
        json_auto_t *object = json_loadb(text, length, 0, NULL);
        const struct aicpu_fact fact = {
            .kind = (enum aicpu_fact_kind)number_at(object, "kind"),
            .name = string_at(object, "name"),
            .symbol = string_at(object, "symbol"),
            .signature = string_at(object, "signature"),
            .shown = string_at(object, "shown"),
            .place = { .path = string_at(object, "file"),
                       .real_path = string_at(object, "file"),
                       .line = number_at(object, "line"),
                       .column = number_at(object, "column"),
                       .text = string_at(object, "text"),
                       .silenced = string_at(object, "silenced") },
            .origin = origin,
        };
        if (number_at(object, "format") == FORMAT && fact.name && fact.shown && fact.place.column)
            g_array_append_val(facts, fact);
    }
}
