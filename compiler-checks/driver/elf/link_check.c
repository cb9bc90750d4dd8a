/* link_check.c: a fact (findings/facts.h) counts only if the object's symbol table confirms it. So
 * code that the compiler has dropped, or never saw, cannot fail a link. */
#include "driver/elf/link_check.h"

#include <aicpu/abi.h>

#include "driver/elf/object.h"
#include "findings/facts.h"

struct link {
    GHashTable *suppliers; /* symbol -> the first object that exports it */
    GPtrArray *linked;     /* the objects that the linker will take */
    GArray *facts;         /* to compare */
    GArray *errors;
    GArray *unresolved;
};

static void list_exports(const struct link *link, const GPtrArray *objects, bool of_members)
{
    for (guint i = 0; i < objects->len; i++) {
        struct object *object = objects->pdata[i];
        GHashTableIter symbols;
        g_hash_table_iter_init(&symbols, object->exported);
        for (void *symbol;
             object->is_member == of_members && g_hash_table_iter_next(&symbols, &symbol, NULL);)
            if (!g_hash_table_contains(link->suppliers, symbol))
                g_hash_table_insert(link->suppliers, symbol, object);
    }
}

/* A member of an archive is taken if it supplies what a taken object lacks. */
static void list_linked(const struct link *link, const GPtrArray *objects)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < objects->len; i++)
        if (!((struct object *)objects->pdata[i])->is_member)
            g_ptr_array_add(link->linked, objects->pdata[i]);
    for (guint i = 0; i < link->linked->len; i++) {
        GHashTableIter symbols;
        g_hash_table_iter_init(&symbols, ((struct object *)link->linked->pdata[i])->undefined);
        for (void *symbol; g_hash_table_iter_next(&symbols, &symbol, NULL);) {
            struct object *supplier = g_hash_table_lookup(link->suppliers, symbol);
            if (supplier && supplier->is_member && g_hash_table_add(taken, supplier))
                g_ptr_array_add(link->linked, supplier);
        }
    }
}

static void add_unresolved(const struct link *link, const struct aicpu_fact *fact, char *message,
                           const char *hint)
{
    const struct unresolved symbol = {
        fact->name, { .place = fact->place, .message = aicpu_intern(message), .hint = hint }
    };
    g_array_append_val(link->unresolved, symbol);
}

static void check_use(const struct link *link, const struct aicpu_fact *used)
{
    const char *hint = "a .aicpu file must itself hold all the code and data that it uses, as from "
                       "a header; pass the host's values as arguments";
    const struct object *supplier = g_hash_table_lookup(link->suppliers, used->symbol);
    if (!supplier) {
        for (guint i = 0; i < link->linked->len; i++)
            if (g_hash_table_contains(((struct object *)link->linked->pdata[i])->local,
                                      used->symbol))
                add_unresolved(
                    link, used,
                    g_strdup_printf("device code uses '%s', which its own file does not define",
                                    used->shown),
                    hint);
    } else if (!supplier->is_shared && !g_hash_table_contains(supplier->kernels, used->symbol)) {
        aicpu_findings_add(link->errors, NULL, &used->place,
                           "device code uses '%s', which is defined only on the host, in %s",
                           used->shown, supplier->path)
            ->hint = hint;
    }
}

/* Returns whether this kernel should also be compared with the facts of the device files. */
static bool check_kernel(const struct link *link, const struct aicpu_fact *wanted)
{
    const struct object *supplier = g_hash_table_lookup(link->suppliers, wanted->symbol);
    if (!supplier) {
        add_unresolved(
            link, wanted,
            g_strdup_printf("no device file in this link defines the kernel '%s'", wanted->shown),
            "add its .aicpu file, or that file's object, to the command");
        return true;
    }
    if (!supplier->is_shared && !g_hash_table_contains(supplier->kernels, wanted->symbol))
        aicpu_findings_add(link->errors, NULL, &wanted->place,
                           "kernel '%s' is defined only as a host function, in %s", wanted->name,
                           supplier->path)
            ->hint = "define it, with both qualifiers, in a .aicpu file";
    return supplier->facts->len && g_hash_table_contains(supplier->kernels, wanted->symbol);
}

static void check_references(const struct link *link, const struct object *object)
{
    const struct aicpu_fact *facts = (const void *)object->facts->data;
    g_autoptr(GHashTable) templates = g_hash_table_new(NULL, NULL);
    for (const struct aicpu_fact *fact = facts; fact < facts + object->facts->len; fact++) {
        if (!g_hash_table_contains(object->undefined, fact->symbol))
            continue;
        if (fact->kind == AICPU_FACT_USED) {
            check_use(link, fact);
        } else if (fact->kind == AICPU_FACT_PASSED) {
            g_array_append_vals(link->facts, fact, 1);
        } else if (check_kernel(link, fact)) {
            g_array_append_vals(link->facts, fact, 1);
            g_hash_table_add(templates, (void *)fact->name);
        }
    }
    for (const struct aicpu_fact *fact = facts; fact < facts + object->facts->len; fact++)
        if (fact->kind == AICPU_FACT_DECLARED && !fact->symbol &&
            g_hash_table_contains(templates, fact->name))
            g_array_append_vals(link->facts, fact, 1);
}

static bool uses_core_interface(const struct object *object)
{
    /* An object can call these without the mark of aicpu/aicore/core_abi.h, and be right. */
    static const char *const unmarked[] = {
        AICORE_PROLOGUE_SYMBOL,
        "aicpu_abi_core_kind",
        "aicpu_abi_core_launch",
        "aicpu_abi_core_platform",
        "aicpu_abi_core_set_system_workspace",
        NULL,
    };
    GHashTableIter symbols;
    g_hash_table_iter_init(&symbols, object->undefined);
    for (void *symbol; g_hash_table_iter_next(&symbols, &symbol, NULL);)
        if (symbol && g_str_has_prefix(symbol, "aicpu_abi_core_") &&
            !g_strv_contains(unmarked, symbol))
            return true;
    return false;
}

/* A shared library may have lost the mark. But a stale one loads the old AI Core library, which
 * libaicpu refuses. */
static void check_version(const struct link *link, const struct object *object)
{
    const char *mark = g_intern_static_string(G_STRINGIFY(AICORE_INTERFACE_MARK));
    if (!object->is_shared && !g_hash_table_contains(object->exported, mark) &&
        !g_hash_table_contains(object->local, mark) && uses_core_interface(object))
        aicpu_findings_add(link->errors, NULL, NULL,
                           "%s has AI Core code that an older version of aicpu compiled",
                           object->path)
            ->hint = "rebuild it from its source, which needs no change";
}

static void add_definitions(GArray *all, const GArray *facts)
{
    for (guint i = 0; i < facts->len; i++) {
        const struct aicpu_fact *fact = &g_array_index(facts, struct aicpu_fact, i);
        if (fact->kind == AICPU_FACT_DEFINED || fact->kind == AICPU_FACT_INSTANTIATED ||
            fact->kind == AICPU_FACT_RECEIVED)
            g_array_append_vals(all, fact, 1);
    }
}

void link_check(const GPtrArray *objects, GArray *errors, GArray *unresolved)
{
    g_autoptr(GHashTable) suppliers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) linked = g_ptr_array_new();
    g_autoptr(GArray) facts = aicpu_facts_new();
    const struct link link = { suppliers, linked, facts, errors, unresolved };
    list_exports(&link, objects, false);
    list_exports(&link, objects, true);
    list_linked(&link, objects);
    for (guint i = 0; i < linked->len; i++) {
        check_version(&link, linked->pdata[i]);
        check_references(&link, linked->pdata[i]);
    }
    for (guint i = 0; i < objects->len; i++)
        add_definitions(facts, ((struct object *)objects->pdata[i])->facts);
    aicpu_facts_compare(facts, errors);
    aicpu_findings_sort_and_filter(errors);
}
