#include "driver/cores/constructors.h"

/* The functions in which g++ and clang initialise global variables. */
static const char *const initialisers[] = { "_GLOBAL__sub_I", "_Z41__static_initialization",
                                            "__cxx_global_var_init", NULL };

/* Guards, and the variables of the standard library and of aicpu's headers. */
static const char *const not_the_users[] = { "_ZGV", "_ZSt", "_ZNSt", "_ZN7__aicpu", "__", NULL };

static bool has_any_prefix(const char *name, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(name, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

static const char *find_missed(const struct relocatable *object, const struct relocatable *host)
{
    g_autofree bool *initialises = g_new0(bool, object->section_count);
    g_autofree const char **unset = g_new0(const char *, object->section_count);
    for (guint i = 0; i < object->symbols->len; i++) {
        const struct symbol *symbol = relocatable_symbol(object, i);
        if (symbol_is_function(symbol) && has_any_prefix(symbol->name, initialisers))
            initialises[symbol->section] = true;
        else if (symbol_is_variable(symbol) &&
                 object->sections[symbol->section].sh_type == SHT_NOBITS &&
                 !has_any_prefix(symbol->name, not_the_users) &&
                 !relocatable_symbol(host, relocatable_find(host, symbol->name))->section)
            unset[symbol->section] = symbol->name;
    }
    for (size_t i = 1; i < object->section_count; i++) {
        size_t count;
        const Elf64_Rela *uses = relocatable_relocations(object, i, &count);
        for (size_t j = 0; j < count && initialises[object->sections[i].sh_info]; j++) {
            const size_t to = relocatable_symbol(object, ELF64_R_SYM(uses[j].r_info))->section;
            if (unset[to])
                return unset[to];
        }
    }
    return NULL;
}

const char *constructors_find_missed(const struct pass_objects *passes)
{
    const char *name = NULL;
    for (enum aicpu_pass pass = AICPU_PASS_CUBE; pass <= AICPU_PASS_VECTOR && !name; pass++)
        if (passes->objects[pass])
            name = find_missed(passes->objects[pass], passes->objects[AICPU_PASS_HOST]);
    return name;
}

static bool exports_other_function(const struct relocatable *host, const struct relocatable *object)
{
    for (guint i = 0; i < host->symbols->len; i++) {
        const struct symbol *symbol = relocatable_symbol(host, i);
        if (symbol_is_function(symbol) && ELF64_ST_BIND(symbol->elf.st_info) == STB_GLOBAL &&
            !relocatable_symbol(object, relocatable_find(object, symbol->name))->section)
            return true;
    }
    return false;
}

const char *constructors_find_within_reach(const struct job *job)
{
    struct relocatable *host = relocatable_read(job_result_of(job, AICPU_PASS_HOST));
    struct relocatable *vector = relocatable_read(job_result_of(job, AICPU_PASS_VECTOR));
    const char *name =
        host && vector && !exports_other_function(host, vector) ? find_missed(vector, host) : NULL;
    relocatable_free(host);
    relocatable_free(vector);
    return name;
}
