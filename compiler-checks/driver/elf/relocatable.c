#include "driver/elf/relocatable.h"

#include <string.h>

static void *contents_of(const struct relocatable *object, size_t section)
{
    return object->bytes->str + object->sections[section].sh_offset;
}

/* The first section of this type, or 0. */
static size_t find_section(const struct relocatable *object, Elf64_Word type)
{
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].sh_type == type)
            return i;
    return 0;
}

static bool holds(const GString *bytes, size_t offset, size_t size)
{
    return offset <= bytes->len && size <= bytes->len - offset;
}

/* With very many sections, numbers that do not fit the file's header are in the first section's. */
static bool read_sections(struct relocatable *object)
{
    const GString *bytes = object->bytes;
    const Elf64_Ehdr *header = object->header = (const void *)bytes->str;
    if (bytes->len < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_type != ET_REL ||
        !holds(bytes, header->e_shoff, sizeof(Elf64_Shdr)))
        return false;
    object->sections = (void *)(bytes->str + header->e_shoff);
    object->section_count = header->e_shnum ? header->e_shnum : object->sections[0].sh_size;
    return holds(bytes, header->e_shoff, object->section_count * sizeof(Elf64_Shdr)) &&
           find_section(object, SHT_SYMTAB);
}

static void read_symbols(struct relocatable *object)
{
    const size_t table = find_section(object, SHT_SYMTAB);
    const Elf64_Sym *symbols = contents_of(object, table);
    const char *names = contents_of(object, object->sections[table].sh_link);
    const Elf64_Word *large_numbers = contents_of(object, find_section(object, SHT_SYMTAB_SHNDX));
    for (size_t i = 0; i < object->sections[table].sh_size / sizeof *symbols; i++) {
        const Elf64_Section section = symbols[i].st_shndx;
        const struct symbol symbol = { g_intern_string(names + symbols[i].st_name), symbols[i],
                                       section == SHN_XINDEX     ? large_numbers[i]
                                       : section < SHN_LORESERVE ? section
                                                                 : NO_SECTION };
        g_array_append_val(object->symbols, symbol);
        if (symbol_is_function(&symbol) || symbol_is_variable(&symbol) || !symbol_is_local(&symbol))
            g_hash_table_insert(object->numbers, (void *)symbol.name, GSIZE_TO_POINTER(i));
    }
}

struct relocatable *relocatable_read(const char *path)
{
    g_autofree char *contents = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &contents, &size, NULL))
        return NULL;
    struct relocatable *object = g_new(struct relocatable, 1);
    *object = (struct relocatable){ .bytes = g_string_new_len(contents, (gssize)size),
                                    .symbols = g_array_new(false, false, sizeof(struct symbol)),
                                    .numbers = g_hash_table_new(NULL, NULL) };
    if (!read_sections(object)) {
        relocatable_free(object);
        return NULL;
    }
    read_symbols(object);
    return object;
}

void relocatable_free(struct relocatable *object)
{
    if (!object)
        return;
    g_string_free(object->bytes, true);
    g_array_unref(object->symbols);
    g_hash_table_unref(object->numbers);
    g_free(object);
}

/* Gives the section new contents, at the end of the file. This moves the object's bytes. */
static void replace_contents(struct relocatable *object, size_t section, const GString *contents)
{
    while (object->bytes->len % sizeof(Elf64_Addr))
        g_string_append_c(object->bytes, '\0');
    const size_t offset = object->bytes->len;
    g_string_append_len(object->bytes, contents->str, (gssize)contents->len);
    read_sections(object);
    object->sections[section].sh_offset = offset;
    object->sections[section].sh_size = contents->len;
}

const GString *relocatable_finish(struct relocatable *object)
{
    const size_t table = find_section(object, SHT_SYMTAB);
    const size_t names_section = object->sections[table].sh_link;
    /* The old names stay, because clang keeps the names of the sections among them. */
    g_autoptr(GString) names = g_string_new_len(contents_of(object, names_section),
                                                (gssize)object->sections[names_section].sh_size);
    g_autoptr(GString) symbols = g_string_new(NULL);
    g_autoptr(GString) large_numbers = g_string_new(NULL);
    for (guint i = 0; i < object->symbols->len; i++) {
        const struct symbol *symbol = relocatable_symbol(object, i);
        Elf64_Sym elf = symbol->elf;
        if (!g_str_equal(names->str + elf.st_name, symbol->name)) {
            elf.st_name = (Elf64_Word)names->len;
            g_string_append_len(names, symbol->name, (gssize)strlen(symbol->name) + 1);
        }
        const Elf64_Word large = elf.st_shndx == SHN_XINDEX ? (Elf64_Word)symbol->section : 0;
        g_string_append_len(symbols, (const char *)&elf, sizeof elf);
        g_string_append_len(large_numbers, (const char *)&large, sizeof large);
    }
    replace_contents(object, names_section, names);
    replace_contents(object, table, symbols);
    if (find_section(object, SHT_SYMTAB_SHNDX))
        replace_contents(object, find_section(object, SHT_SYMTAB_SHNDX), large_numbers);
    return object->bytes;
}

const char *relocatable_section_name(const struct relocatable *object, size_t section)
{
    const size_t names = object->header->e_shstrndx == SHN_XINDEX ? object->sections[0].sh_link
                                                                  : object->header->e_shstrndx;
    return (const char *)contents_of(object, names) + object->sections[section].sh_name;
}

bool relocatable_is_program(const struct relocatable *object, size_t section)
{
    return object->sections[section].sh_flags & SHF_ALLOC &&
           !g_str_equal(relocatable_section_name(object, section), ".eh_frame");
}

Elf64_Rela *relocatable_relocations(const struct relocatable *object, size_t section, size_t *count)
{
    const Elf64_Shdr *header = &object->sections[section];
    *count = header->sh_type == SHT_RELA ? header->sh_size / sizeof(Elf64_Rela) : 0;
    return contents_of(object, section);
}

void symbol_undefine(struct symbol *symbol)
{
    symbol->section = NO_SECTION;
    symbol->elf = (Elf64_Sym){
        .st_name = symbol->elf.st_name,
        .st_info = ELF64_ST_INFO(STB_GLOBAL, ELF64_ST_TYPE(symbol->elf.st_info)),
        .st_other = symbol->elf.st_other,
    };
}

size_t relocatable_add_symbol(struct relocatable *object, const char *name, struct symbol model,
                              bool is_defined)
{
    model.name = g_intern_string(name);
    model.elf.st_info = ELF64_ST_INFO(STB_GLOBAL, ELF64_ST_TYPE(model.elf.st_info));
    model.elf.st_other = STV_HIDDEN;
    if (!is_defined)
        symbol_undefine(&model);
    g_array_append_val(object->symbols, model);
    return object->symbols->len - 1;
}
