#include "findings/facts.h"

#include <string.h>

#include "findings/json.h"

/* A later format that cannot be read as this one takes another number. */
#define FORMAT 1

GArray *aicpu_facts_new(void)
{
    return g_array_new(false, false, sizeof(struct aicpu_fact));
}

GHashTable *aicpu_fact_lists_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

void aicpu_fact_lists_add(GHashTable *lists, const char *key, const struct aicpu_fact *fact)
{
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list) {
        list = g_ptr_array_new();
        g_hash_table_insert(lists, (void *)key, list);
    }
    g_ptr_array_add(list, (void *)fact);
}

static json_t *parse(const char *text)
{
    return text ? json_loads(text, 0, NULL) : NULL;
}

GString *aicpu_facts_encode(const GArray *facts)
{
    GString *lines = g_string_new(NULL);
    const char *types = NULL;
    for (guint i = 0; i < facts->len; i++) {
        const struct aicpu_fact *fact = &g_array_index(facts, struct aicpu_fact, i);
        if (fact->types && fact->types != types) {
            types = fact->types;
            g_string_append_printf(lines, "{\"format\":%d,\"types\":%s}\n", FORMAT, types);
        }
        json_auto_t *object =
            json_pack("{si si so so* so* so* so*}", "format", FORMAT, "kind", fact->kind, "name",
                      aicpu_json_text(fact->name), "symbol", aicpu_json_text(fact->symbol),
                      "signature", aicpu_json_text(fact->signature), "shown",
                      aicpu_json_text(fact->shown), "parameters", parse(fact->parameters));
        json_object_update_new(object, aicpu_place_encode(&fact->place));
        g_string_append_printf(lines, "%s\n", aicpu_json_line(object));
    }
    return lines;
}

void aicpu_facts_decode(GArray *facts, const char *text, size_t size, const void *origin)
{
    const char *types = NULL;
    for (const char *end; size && (end = memchr(text, '\n', size)); text = end + 1) {
        const size_t length = (size_t)(end - text);
        size -= length + 1;
        json_auto_t *object = json_loadb(text, length, 0, NULL);
        /* The facts after a damaged table must not take the table before that for theirs. */
        if (!object || json_object_get(object, "types"))
            types = aicpu_json_line(json_object_get(object, "types"));
        const char *parameters = aicpu_json_line(json_object_get(object, "parameters"));
        const struct aicpu_fact fact = {
            .kind = (enum aicpu_fact_kind)aicpu_json_number_at(object, "kind"),
            .name = aicpu_json_string_at(object, "name"),
            .symbol = aicpu_json_string_at(object, "symbol"),
            .signature = aicpu_json_string_at(object, "signature"),
            .shown = aicpu_json_string_at(object, "shown"),
            .place = aicpu_place_decode(object),
            .types = parameters ? types : NULL,
            .parameters = parameters,
            .origin = origin,
        };
        if (aicpu_json_number_at(object, "format") == FORMAT && fact.name && fact.shown &&
            fact.place.column)
            g_array_append_val(facts, fact);
    }
}
