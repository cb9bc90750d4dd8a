#include "driver/cores/kernels.h"

#include <aicpu/abi.h>
#include <string.h>

/* How the names of __aicpu::__summary_of<>::__word and __aicpu::__mark<>::__byte begin. */
#define SUMMARY_PREFIX "_ZN7__aicpu12__summary_ofI"
#define MARK_PREFIX "_ZN7__aicpu6__markILj"

struct node {
    GSList *referrers; /* the numbers of the sections that refer to this one */
    const char *function;
    unsigned uses;
};

bool kernels_is_summary(const struct symbol *symbol)
{
    return symbol_is_variable(symbol) && g_str_has_prefix(symbol->name, SUMMARY_PREFIX);
}

static void add_references(struct node *nodes, const struct relocatable *object)
{
    for (size_t i = 1; i < object->section_count; i++) {
        size_t count;
        const Elf64_Rela *relocations = relocatable_relocations(object, i, &count);
        const size_t from = object->sections[i].sh_info;
        if (!count || !relocatable_is_program(object, from))
            continue;
        for (size_t j = 0; j < count; j++) {
            const size_t to =
                relocatable_symbol(object, ELF64_R_SYM(relocations[j].r_info))->section;
            if (to)
                nodes[to].referrers = g_slist_prepend(nodes[to].referrers, GSIZE_TO_POINTER(from));
        }
    }
}

/* Gives the bits to the section, and to every section that can reach it. */
static void spread(struct node *nodes, size_t section, unsigned bits)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, GSIZE_TO_POINTER(section));
    while (pending->len) {
        struct node *node =
            &nodes[GPOINTER_TO_SIZE(g_ptr_array_remove_index(pending, pending->len - 1))];
        if ((node->uses & bits) == bits)
            continue;
        node->uses |= bits;
        for (const GSList *referrer = node->referrers; referrer; referrer = referrer->next)
            g_ptr_array_add(pending, referrer->data);
    }
}

/* aicpu_language.h stores a kernel's qualifier in its alignment. */
static unsigned qualifier_of(const Elf64_Shdr *section)
{
    return section->sh_addralign / AICORE_QUALIFIER_ALIGNMENT * AICORE_QUALIFIER_VECTOR &
           AICORE_QUALIFIERS;
}

GHashTable *kernels_find(const struct relocatable *object)
{
    g_autofree struct node *nodes = g_new0(struct node, object->section_count);
    add_references(nodes, object);
    for (guint i = 0; i < object->symbols->len; i++) {
        const struct symbol *symbol = relocatable_symbol(object, i);
        /* A name with a dot is a part that the optimiser has split off, such as NAME.cold. */
        if (symbol_is_function(symbol) && !strchr(symbol->name, '.'))
            nodes[symbol->section].function = symbol->name;
        else if (symbol_is_variable(symbol) && g_str_has_prefix(symbol->name, MARK_PREFIX))
            spread(nodes, symbol->section,
                   (unsigned)g_ascii_strtoull(symbol->name + strlen(MARK_PREFIX), NULL, 10));
    }

    GHashTable *kernels = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < object->symbols->len; i++) {
        const struct symbol *symbol = relocatable_symbol(object, i);
        if (!kernels_is_summary(symbol))
            continue;
        for (const GSList *from = nodes[symbol->section].referrers; from; from = from->next) {
            const size_t section = GPOINTER_TO_SIZE(from->data);
            const struct kernel kernel = { i, nodes[section].uses |
                                                  qualifier_of(&object->sections[section]) };
            if (nodes[section].function)
                g_hash_table_insert(kernels, (void *)nodes[section].function,
                                    g_memdup2(&kernel, sizeof kernel));
        }
    }
    for (size_t i = 0; i < object->section_count; i++)
        g_slist_free(nodes[i].referrers);
    return kernels;
}

unsigned kernel_summarise(const struct kernel *on_cube, const struct kernel *on_vector,
                          bool asks_for_kind)
{
    /* A call for one unit counts only in the code that this unit's core runs. */
    const unsigned cube = on_cube ? on_cube->uses & ~(unsigned)AICORE_USES_VECTOR : 0;
    const unsigned vector = on_vector ? on_vector->uses : 0;
    unsigned uses = cube | (vector & ~(unsigned)AICORE_USES_CUBE);
    if (!on_vector)
        uses |= AICORE_USES_CUBE;
    /* Either kind of core can copy. Where the cube's work is kept from the vector cores, the copies
     * that remain are theirs. */
    if (vector & AICORE_USES_COPIES && !(vector & (AICORE_USES_CUBE | AICORE_USES_CUBE_MATMUL)))
        uses |= AICORE_USES_VECTOR;
    return uses | (asks_for_kind ? AICORE_ASKS_FOR_KIND : 0);
}

void kernel_store_summary(struct relocatable *object, const struct kernel *kernel, unsigned summary)
{
    const struct symbol *word = relocatable_symbol(object, kernel->summary);
    memcpy(object->bytes->str + object->sections[word->section].sh_offset + word->elf.st_value,
           &summary, sizeof summary);
}
