#include "driver/cores/symbols.h"

#include <string.h>

#include "driver/cores/dispatch.h"
#include "driver/cores/kernels.h"
#include "frontend/string_list.h"

static const char *const suffixes[AICPU_PASSES] = { ".aicpu", ".aic", ".aiv" };

/* The order in which the passes get to own a variable. */
static const enum aicpu_pass owners[] = { AICPU_PASS_HOST, AICPU_PASS_VECTOR, AICPU_PASS_CUBE };

/* An assembler refers to a local symbol through its section. So to replace such a symbol, all
 * references to its section are led to another symbol. */
struct redirection {
    size_t symbol;     /* the replacement, or 0 for none */
    Elf64_Addr offset; /* of the replaced symbol in its section */
    bool is_code;      /* if so, debug and unwind information must stay with the old code */
};

struct editor {
    struct pass_objects *passes;
    struct redirection *redirections[AICPU_PASSES]; /* for each section */
    GHashTable *added[AICPU_PASSES];                /* the names of the global aliases */
};

static const char *with_suffix(const char *name, const char *suffix)
{
    g_autofree char *joined = g_strconcat(name, suffix, NULL);
    return g_intern_string(joined);
}

/* Null unless the pass's object defines the name. */
static struct symbol *definition(const struct editor *editor, enum aicpu_pass pass,
                                 const char *name)
{
    const struct relocatable *object = editor->passes->objects[pass];
    struct symbol *symbol =
        object ? relocatable_symbol(object, relocatable_find(object, name)) : NULL;
    return symbol && symbol->section ? symbol : NULL;
}

/* Returns a global name for a definition, which may be local. */
static const char *add_alias(struct editor *editor, enum aicpu_pass pass, struct symbol symbol,
                             const char *suffix)
{
    const char *alias = with_suffix(symbol.name, suffix);
    if (g_hash_table_add(editor->added[pass], (void *)alias))
        relocatable_add_symbol(editor->passes->objects[pass], alias, symbol, true);
    return alias;
}

/* Makes the pass use another object's definition. A local symbol is found there as `alias`. */
static void give_up(struct editor *editor, enum aicpu_pass pass, struct symbol *symbol,
                    const char *alias)
{
    struct redirection *redirection = &editor->redirections[pass][symbol->section];
    if (!symbol_is_local(symbol)) {
        symbol_undefine(symbol);
    } else if (!redirection->symbol) {
        redirection->offset = symbol->elf.st_value;
        redirection->is_code = symbol_is_function(symbol);
        redirection->symbol =
            relocatable_add_symbol(editor->passes->objects[pass], alias, *symbol, false);
    }
}

static void apply_redirections(struct relocatable *object, const struct redirection *redirections)
{
    for (size_t i = 1; i < object->section_count; i++) {
        size_t count;
        Elf64_Rela *relocations = relocatable_relocations(object, i, &count);
        for (Elf64_Rela *use = relocations; use < relocations + count; use++) {
            const struct symbol *symbol = relocatable_symbol(object, ELF64_R_SYM(use->r_info));
            const struct redirection *to = &redirections[symbol->section];
            if (!to->symbol || !symbol_is_local(symbol) ||
                (to->is_code && !relocatable_is_program(object, object->sections[i].sh_info)))
                continue;
            use->r_info = ELF64_R_INFO(to->symbol, ELF64_R_TYPE(use->r_info));
            use->r_addend += (Elf64_Sxword)(symbol->elf.st_value - to->offset);
        }
    }
}

/* Whether it is a variable of the user's that can change. The compiler's own have a dot in their
 * names, or count for gcov, which wants each pass's counts apart. */
static bool is_shareable(const struct relocatable *object, const struct symbol *symbol)
{
    return symbol_is_variable(symbol) && object->sections[symbol->section].sh_flags & SHF_WRITE &&
           !g_str_has_prefix(relocatable_section_name(object, symbol->section), ".data.rel.ro") &&
           !strchr(symbol->name, '.') && !g_str_has_prefix(symbol->name, "__gcov") &&
           !g_str_has_prefix(symbol->name, "__llvm") && !kernels_is_summary(symbol);
}

static enum aicpu_pass owner_of(const struct editor *editor, const char *name)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(owners) && !definition(editor, owners[i], name))
        i++;
    return owners[i];
}

static char initial_byte(const struct relocatable *object, const struct symbol *variable, size_t i)
{
    const Elf64_Shdr *section = &object->sections[variable->section];
    if (section->sh_type == SHT_NOBITS)
        return 0;
    return object->bytes->str[section->sh_offset + variable->elf.st_value + i];
}

/* Whether another pass defines the variable in the same way, so that the two can share it. */
static bool is_alike_in(const struct editor *editor, enum aicpu_pass other_pass,
                        const struct relocatable *object, const struct symbol *variable)
{
    const struct relocatable *other_object = editor->passes->objects[other_pass];
    const struct symbol *other = definition(editor, other_pass, variable->name);
    if (!other || other->elf.st_size != variable->elf.st_size ||
        symbol_is_local(other) != symbol_is_local(variable) || !is_shareable(other_object, other))
        return false;
    /* Constructors set the variables of aicpu's headers, and clang may have run some already. */
    if (g_str_has_prefix(variable->name, "_ZN7__aicpu") ||
        (object->sections[variable->section].sh_type == SHT_NOBITS &&
         other_object->sections[other->section].sh_type == SHT_NOBITS))
        return true;
    for (size_t i = 0; i < variable->elf.st_size; i++)
        if (initial_byte(object, variable, i) != initial_byte(other_object, other, i))
            return false;
    return true;
}

/* Makes the cube's pass use a variable that the vector's pass keeps apart from the host's. */
static void share_with_vector(struct editor *editor, struct symbol *variable)
{
    const char *suffix = suffixes[AICPU_PASS_VECTOR];
    const struct symbol kept = *definition(editor, AICPU_PASS_VECTOR, variable->name);
    if (symbol_is_local(variable))
        add_alias(editor, AICPU_PASS_VECTOR, kept, suffix);
    else
        variable->name = with_suffix(kept.name, suffix);
    give_up(editor, AICPU_PASS_CUBE, variable, with_suffix(kept.name, suffix));
}

/* Decides what becomes of one definition in a device pass. */
static void place_definition(struct editor *editor, enum aicpu_pass pass, size_t number)
{
    const struct relocatable *object = editor->passes->objects[pass];
    struct symbol *symbol = relocatable_symbol(object, number);
    const bool is_strong = ELF64_ST_BIND(symbol->elf.st_info) == STB_GLOBAL;
    const bool can_change = is_shareable(object, symbol);
    if (can_change || (is_strong && symbol_is_variable(symbol))) {
        const enum aicpu_pass owner = owner_of(editor, symbol->name);
        const struct symbol owned = *definition(editor, owner, symbol->name);
        if (owner == pass) {
            if (is_strong)
                aicpu_strings_add(editor->passes->exports, symbol->name);
            else if (!symbol_is_local(symbol)) /* it is no longer in a section group */
                symbol->elf.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->elf.st_info));
            return;
        }
        if (can_change && is_alike_in(editor, owner, object, symbol)) {
            give_up(editor, pass, symbol,
                    symbol_is_local(symbol)
                        ? add_alias(editor, owner, owned, suffixes[AICPU_PASS_HOST])
                        : NULL);
            return;
        }
        if (can_change && pass == AICPU_PASS_CUBE &&
            is_alike_in(editor, AICPU_PASS_VECTOR, object, symbol)) {
            share_with_vector(editor, symbol);
            return;
        }
    }
    if (!symbol_is_local(symbol)) {
        symbol->name = with_suffix(symbol->name, suffixes[pass]);
        symbol->elf.st_info = ELF64_ST_INFO(STB_GLOBAL, ELF64_ST_TYPE(symbol->elf.st_info));
    }
}

/* Whether the symbol is one of the identifiers, or a mangled name that holds one. A wrong yes only
 * costs a stub. */
static bool may_be_core_function(const GPtrArray *identifiers, const char *symbol)
{
    if (!g_str_has_prefix(symbol, "_Z"))
        return g_ptr_array_find((GPtrArray *)identifiers, symbol, NULL);
    for (const char *at = symbol; *(at += strcspn(at, "123456789"));) {
        char *word;
        const size_t length = g_ascii_strtoull(at, &word, 10);
        g_autofree char *identifier = g_strndup(word, strnlen(word, length));
        if (g_ptr_array_find((GPtrArray *)identifiers, g_intern_string(identifier), NULL))
            return true;
        at++;
    }
    return false;
}

static bool needs_stub(const struct editor *editor, enum aicpu_pass pass,
                       const struct symbol *symbol)
{
    const struct pass_objects *passes = editor->passes;
    if (!symbol_is_function(symbol))
        return false;
    if (g_hash_table_contains(passes->kernels[pass], symbol->name))
        return true;
    const bool is_missed_by_host =
        relocatable_find(passes->objects[AICPU_PASS_HOST], symbol->name) &&
        !definition(editor, AICPU_PASS_HOST, symbol->name);
    return !symbol_is_local(symbol) &&
           (is_missed_by_host || (ELF64_ST_BIND(symbol->elf.st_info) == STB_GLOBAL &&
                                  may_be_core_function(passes->core_functions, symbol->name)));
}

/* Returns the name that the pass's copy of a function will have, or null if it has none. */
static const char *name_copy(struct editor *editor, enum aicpu_pass pass, const char *name)
{
    const struct symbol *copy = definition(editor, pass, name);
    if (!copy)
        return NULL;
    return symbol_is_local(copy) || pass == AICPU_PASS_HOST
               ? add_alias(editor, pass, *copy, suffixes[pass])
               : with_suffix(name, suffixes[pass]);
}

/* A launch first calls its kernel on no core, to learn which cores it needs. That call goes to a
 * device pass too, because the host's copy of a kernel has no body. */
static void add_stub(struct editor *editor, enum aicpu_pass pass, struct symbol function)
{
    const char *name = function.name;
    const struct symbol *on_host = definition(editor, AICPU_PASS_HOST, name);
    const bool keeps_host_copy = on_host && ELF64_ST_BIND(on_host->elf.st_info) == STB_GLOBAL &&
                                 !g_hash_table_contains(editor->passes->kernels[pass], name);
    const char *cube = name_copy(editor, AICPU_PASS_CUBE, name);
    const char *vector = name_copy(editor, AICPU_PASS_VECTOR, name);
    const char *either = vector ? vector : cube;
    const char *const targets[] = {
        [AICPU_PASS_HOST] = keeps_host_copy ? name_copy(editor, AICPU_PASS_HOST, name) : either,
        [AICPU_PASS_CUBE] = cube ? cube : either,
        [AICPU_PASS_VECTOR] = either,
    };
    if (symbol_is_local(&function))
        function.name = with_suffix(name, suffixes[AICPU_PASS_HOST]);
    dispatch_add_stub(editor->passes->stubs, editor->passes->objects[pass]->header->e_machine,
                      &function, targets);
    if (on_host)
        give_up(editor, AICPU_PASS_HOST, definition(editor, AICPU_PASS_HOST, name), function.name);
}

/* The host runs the constructors and destructors. Only those of gcov stay, which have the
 * priority 100 with g++ and 0 with clang. */
static bool is_left_to_host(const struct relocatable *object, size_t section)
{
    const Elf64_Word type = object->sections[section].sh_type;
    const char *name = relocatable_section_name(object, section);
    if (type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY || type == SHT_PREINIT_ARRAY)
        return !g_str_has_suffix(name, ".00100") && !g_str_has_suffix(name, ".0");
    return g_str_equal(name, "asan_globals");
}

/* The section groups go too, or the linker would keep only the host's inline functions. */
static void drop_sections(struct relocatable *object)
{
    for (size_t i = 1; i < object->section_count; i++) {
        Elf64_Shdr *section = &object->sections[i];
        section->sh_flags &= ~(Elf64_Xword)SHF_GROUP;
        if (section->sh_type == SHT_GROUP)
            *section = (Elf64_Shdr){ .sh_type = SHT_NULL };
        else if (is_left_to_host(object, section->sh_type == SHT_RELA ? section->sh_info : i))
            section->sh_size = 0;
    }
}

void symbols_combine(struct pass_objects *passes)
{
    g_autoptr(GHashTable) stubs = g_hash_table_new(NULL, NULL);
    struct editor editor = { .passes = passes };
    g_assert(passes->objects[AICPU_PASS_HOST]);
    guint counts[AICPU_PASSES] = { 0 }; /* of the symbols, before any is added */
    for (enum aicpu_pass pass = 0; pass < AICPU_PASSES; pass++) {
        const struct relocatable *object = passes->objects[pass];
        counts[pass] = object ? object->symbols->len : 0;
        editor.redirections[pass] = g_new0(struct redirection, object ? object->section_count : 0);
        editor.added[pass] = g_hash_table_new(NULL, NULL);
    }

    for (enum aicpu_pass pass = AICPU_PASS_VECTOR; pass > AICPU_PASS_HOST; pass--) {
        for (guint i = 1; i < counts[pass]; i++) {
            const struct symbol *symbol = relocatable_symbol(passes->objects[pass], i);
            if (needs_stub(&editor, pass, symbol) && g_hash_table_add(stubs, (void *)symbol->name))
                add_stub(&editor, pass, *symbol);
        }
    }
    /* The cube goes first, because it looks up the vector's definitions as they were read. */
    for (enum aicpu_pass pass = AICPU_PASS_CUBE; pass <= AICPU_PASS_VECTOR; pass++)
        for (guint i = 1; i < counts[pass]; i++)
            if (relocatable_symbol(passes->objects[pass], i)->section)
                place_definition(&editor, pass, i);

    for (enum aicpu_pass pass = 0; pass < AICPU_PASSES; pass++) {
        if (passes->objects[pass])
            apply_redirections(passes->objects[pass], editor.redirections[pass]);
        if (passes->objects[pass] && pass != AICPU_PASS_HOST)
            drop_sections(passes->objects[pass]);
        g_free(editor.redirections[pass]);
        g_hash_table_unref(editor.added[pass]);
    }
}
