/* rule.c: the rule layout-mismatch, which compares the types that the host passes with those that a
 * kernel receives.
 *
 * The files may belong to several programs, and a kernel may cast its `void *` to one of several
 * types. So the host's type passes if any related type of the kernel matches it.
 */
#include "findings/facts.h"
#include "findings/layout/table.h"

struct rule {
    GHashTable *receivers; /* symbol -> list of facts */
    GHashTable *parsed;    /* an interned text -> its JSON */
    GHashTable *memo;
    GArray *findings;
};

static const json_t *parse_once(const struct rule *rule, const char *text)
{
    if (text && !g_hash_table_contains(rule->parsed, text))
        g_hash_table_insert(rule->parsed, (void *)text, json_loads(text, 0, NULL));
    return g_hash_table_lookup(rule->parsed, text);
}

static void report(const struct rule *rule, const struct aicpu_fact *passed,
                   const struct aicpu_fact *received, struct aicpu_type type,
                   const struct aicpu_difference *found)
{
    struct aicpu_finding *finding = aicpu_findings_add(
        rule->findings, &aicpu_rules[AICPU_RULE_LAYOUT_MISMATCH],
        found->host_place.path ? &found->host_place : &passed->place,
        "kernel '%s' has another layout of '%s': %s %s on the host, but %s in the kernel's file",
        passed->name, *name_of(type.node) ? name_of(type.node) : "(unnamed)", found->subject,
        found->on_host, found->in_kernel);
    finding->other_place = found->kernel_place.path ? found->kernel_place : received->place;
    finding->other_message = "the kernel's file declares it here";
}

static void check_type(const struct rule *rule, const struct aicpu_fact *passed, size_t parameter,
                       struct aicpu_type host)
{
    const GPtrArray *list = g_hash_table_lookup(rule->receivers, passed->symbol);
    const struct aicpu_fact *mismatched = NULL;
    const struct aicpu_difference *first = NULL;
    for (guint i = 0; list && i < list->len; i++) {
        const struct aicpu_fact *received = list->pdata[i];
        /* Another signature is the subject of another rule. */
        if (received->signature != passed->signature)
            continue;
        const json_t *indices = json_array_get(parse_once(rule, received->parameters), parameter);
        for (size_t j = 0; j < json_array_size(indices); j++) {
            const struct aicpu_type kernel =
                aicpu_type_at(parse_once(rule, received->types), json_array_get(indices, j));
            if (!aicpu_layout_is_related(rule->memo, host, kernel))
                continue;
            const struct aicpu_difference *found = aicpu_layout_compare(rule->memo, host, kernel);
            if (!found)
                return;
            if (!first) {
                first = found;
                mismatched = received;
            }
        }
    }
    if (first)
        report(rule, passed, mismatched, host, first);
}

static void check_fact(const struct rule *rule, const struct aicpu_fact *passed)
{
    if (aicpu_place_silences(&passed->place, aicpu_rules[AICPU_RULE_LAYOUT_MISMATCH].id) ||
        !g_hash_table_contains(rule->receivers, passed->symbol))
        return;
    const json_t *table = parse_once(rule, passed->types);
    const json_t *parameters = parse_once(rule, passed->parameters);
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *indices = json_array_get(parameters, i);
        for (size_t j = 0; j < json_array_size(indices); j++)
            check_type(rule, passed, i, aicpu_type_at(table, json_array_get(indices, j)));
    }
}

static void release(void *json)
{
    json_decref(json);
}

void aicpu_facts_compare_layouts(const GArray *facts, GArray *findings)
{
    g_autoptr(GHashTable) receivers = aicpu_fact_lists_new();
    g_autoptr(GHashTable) parsed = g_hash_table_new_full(NULL, NULL, NULL, release);
    g_autoptr(GHashTable) memo = aicpu_layout_memo_new();
    const struct rule rule = { receivers, parsed, memo, findings };
    const struct aicpu_fact *all = (const void *)facts->data;
    for (guint i = 0; i < facts->len; i++)
        if (all[i].kind == AICPU_FACT_RECEIVED)
            aicpu_fact_lists_add(receivers, all[i].symbol, &all[i]);
    for (guint i = 0; i < facts->len; i++)
        if (all[i].kind == AICPU_FACT_PASSED)
            check_fact(&rule, &all[i]);
}
