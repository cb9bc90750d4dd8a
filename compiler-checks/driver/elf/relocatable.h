/* relocatable.h: a 64-bit ELF object in memory, whose symbols and relocations can be edited.
 *
 * Symbols keep their numbers, and new ones go at the end. So a new symbol must not be local,
 * because ELF wants the local symbols first.
 */
#ifndef AICPU_DRIVER_ELF_RELOCATABLE_H
#define AICPU_DRIVER_ELF_RELOCATABLE_H

#include <elf.h>
#include <glib.h>
#include <stdbool.h>

/* The `section` of an undefined, absolute or common symbol. */
#define NO_SECTION 0

struct symbol {
    const char *name; /* interned */
    Elf64_Sym elf;    /* its st_name is not kept up to date */
    size_t section;
};

struct relocatable {
    GString *bytes;
    const Elf64_Ehdr *header; /* this and the next point into the bytes */
    Elf64_Shdr *sections;
    size_t section_count;
    GArray *symbols;     /* struct symbol */
    GHashTable *numbers; /* the name of a function or variable, as it was read -> its number */
};

/* Null if the file is not a relocatable object of this machine's word size and byte order. */
struct relocatable *relocatable_read(const char *path);
void relocatable_free(struct relocatable *object);

/* The contents of the file, with the edits. The object cannot be edited further. */
const GString *relocatable_finish(struct relocatable *object);

const char *relocatable_section_name(const struct relocatable *object, size_t section);

/* Whether the section is code or data of the program. Tables for unwinding are not. */
bool relocatable_is_program(const struct relocatable *object, size_t section);

/* The relocations that the section holds, and their count. It is 0 for other kinds of section. */
Elf64_Rela *relocatable_relocations(const struct relocatable *object, size_t section,
                                    size_t *count);

/* The pointer lasts until a symbol is added. */
static inline struct symbol *relocatable_symbol(const struct relocatable *object, size_t number)
{
    return &g_array_index(object->symbols, struct symbol, number);
}

/* The number of the symbol that had this interned name when the object was read, or 0. */
static inline size_t relocatable_find(const struct relocatable *object, const char *name)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(object->numbers, name));
}

/* Adds a hidden global symbol with the type of `model`, and returns its number. It has the model's
 * place too if it `is_defined`. */
size_t relocatable_add_symbol(struct relocatable *object, const char *name, struct symbol model,
                              bool is_defined);

static inline bool symbol_is_local(const struct symbol *symbol)
{
    return ELF64_ST_BIND(symbol->elf.st_info) == STB_LOCAL;
}

static inline bool symbol_is_function(const struct symbol *symbol)
{
    return symbol->section && ELF64_ST_TYPE(symbol->elf.st_info) == STT_FUNC;
}

static inline bool symbol_is_variable(const struct symbol *symbol)
{
    const int type = ELF64_ST_TYPE(symbol->elf.st_info);
    return symbol->section && (type == STT_OBJECT || type == STT_TLS);
}

/* Turns the definition of a global symbol into a reference. */
void symbol_undefine(struct symbol *symbol);

#endif
