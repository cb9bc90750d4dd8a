/* compare.c: the rules signature-mismatch and missing-instantiation, which compare the facts of
 * several files.
 *
 * The files may belong to several programs, and some files of a program may be absent. So any
 * matching definition satisfies a declaration, and a kernel that no file defines is not reported.
 */
#include "findings/facts.h"

struct index {
    GHashTable *definitions; /* a name or a symbol -> list of facts */
    GHashTable *declared;    /* see declaration_key() */
    GHashTable *instances;   /* their symbols, and their templates' names */
};

static char *declaration_key(const void *origin, const struct aicpu_fact *fact)
{
    return g_strdup_printf("%p %p %p", origin, (void *)fact->name, (void *)fact->signature);
}

static void add_to_index(const struct index *index, const struct aicpu_fact *fact)
{
    if (fact->kind == AICPU_FACT_DECLARED) {
        g_hash_table_add(index->declared, declaration_key(fact->origin, fact));
    } else if (fact->kind == AICPU_FACT_INSTANTIATED) {
        g_hash_table_add(index->instances, (void *)fact->symbol);
        g_hash_table_add(index->instances, (void *)fact->name);
    } else if (fact->kind == AICPU_FACT_DEFINED) {
        aicpu_fact_lists_add(index->definitions, fact->name, fact);
        if (fact->symbol && fact->symbol != fact->name)
            aicpu_fact_lists_add(index->definitions, fact->symbol, fact);
    }
}

/* The symbol comes first: extern "C" joins names across namespaces. */
static const GPtrArray *definitions_named(const struct index *index, const struct aicpu_fact *fact)
{
    const GPtrArray *list = g_hash_table_lookup(index->definitions, fact->symbol);
    return list ? list : g_hash_table_lookup(index->definitions, fact->name);
}

static const struct aicpu_fact *find_fitting(const GPtrArray *list, const struct aicpu_fact *fact)
{
    for (guint i = 0; list && i < list->len; i++)
        if (((const struct aicpu_fact *)list->pdata[i])->signature == fact->signature)
            return list->pdata[i];
    return NULL;
}

static void check_declaration(const struct index *index, const struct aicpu_fact *declared,
                              GArray *findings)
{
    const GPtrArray *list = definitions_named(index, declared);
    if (!list || find_fitting(list, declared))
        return;
    for (guint i = 0; i < list->len; i++) {
        /* If the same file also has the matching declaration, this one is an overload and not a
         * mismatch. */
        const struct aicpu_fact *defined = list->pdata[i];
        g_autofree char *key = declaration_key(declared->origin, defined);
        if (g_hash_table_contains(index->declared, key))
            continue;
        struct aicpu_finding *finding = aicpu_findings_add(
            findings, &aicpu_rules[AICPU_RULE_SIGNATURE_MISMATCH], &declared->place,
            "the host declares '%s', which is not how the "
            "kernel is defined",
            declared->shown);
        finding->other_place = defined->place;
        finding->other_message = aicpu_intern(
            defined->shown == declared->shown
                ? g_strdup_printf("defined with the type '%s', against the host's '%s'",
                                  defined->signature, declared->signature)
                : g_strdup_printf("defined as '%s'", defined->shown));
        return;
    }
}

static void check_launch(const struct index *index, const struct aicpu_fact *launched,
                         GArray *findings)
{
    const struct aicpu_fact *defined = find_fitting(definitions_named(index, launched), launched);
    const char *wanted = launched->symbol ? launched->symbol : launched->name;
    if (!defined || g_hash_table_contains(index->instances, wanted))
        return;
    struct aicpu_finding *finding =
        aicpu_findings_add(findings, &aicpu_rules[AICPU_RULE_MISSING_INSTANTIATION],
                           &launched->place, "no device file instantiates '%s'", launched->shown);
    finding->other_place = defined->place;
    finding->other_message = "the template is defined here";
}

void aicpu_facts_compare(const GArray *facts, GArray *findings)
{
    g_autoptr(GHashTable) definitions = aicpu_fact_lists_new();
    g_autoptr(GHashTable) declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) instances = g_hash_table_new(NULL, NULL);
    const struct index index = { definitions, declared, instances };
    const struct aicpu_fact *all = (const void *)facts->data;
    for (guint i = 0; i < facts->len; i++)
        add_to_index(&index, &all[i]);
    for (guint i = 0; i < facts->len; i++) {
        if (all[i].kind == AICPU_FACT_DECLARED)
            check_declaration(&index, &all[i], findings);
        else if (all[i].kind == AICPU_FACT_LAUNCHED)
            check_launch(&index, &all[i], findings);
    }
    aicpu_facts_compare_layouts(facts, findings);
}
