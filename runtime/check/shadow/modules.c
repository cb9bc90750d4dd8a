#include "check/shadow/modules.h"

#include <string.h>

const Elf64_Phdr *check_elf_segment(const struct dl_phdr_info *module, uint32_t type)
{
    for (size_t i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == type)
            return &module->dlpi_phdr[i];
    return NULL;
}

struct check_elf_tables check_elf_read_tables(const struct dl_phdr_info *module)
{
    struct check_elf_tables tables = { 0 };
    const Elf64_Phdr *segment = check_elf_segment(module, PT_DYNAMIC);
    /* The loader makes the addresses in the dynamic segment absolute only if it can write there.
     * That leaves out the vDSO. */
    if (!segment || !(segment->p_flags & PF_W))
        return tables;
    for (const Elf64_Dyn *entry = (const void *)(module->dlpi_addr + segment->p_vaddr);
         entry->d_tag; entry++) {
        const void *address = (const void *)entry->d_un.d_ptr;
        if (entry->d_tag == DT_SYMTAB)
            tables.symbols = address;
        else if (entry->d_tag == DT_STRTAB)
            tables.names = address;
        else if (entry->d_tag == DT_RELA || entry->d_tag == DT_JMPREL)
            tables.relocations[entry->d_tag == DT_JMPREL] = address;
        else if (entry->d_tag == DT_RELASZ || entry->d_tag == DT_PLTRELSZ)
            tables.counts[entry->d_tag == DT_PLTRELSZ] = entry->d_un.d_val / sizeof(Elf64_Rela);
    }
    return tables;
}

const Elf64_Rela *check_elf_relocation(const struct check_elf_tables *tables, size_t index)
{
    const size_t part = index >= tables->counts[0];
    index -= part * tables->counts[0];
    return tables->symbols && tables->relocations[part] && index < tables->counts[part]
               ? &tables->relocations[part][index]
               : NULL;
}

const char *check_elf_symbol_name(const struct check_elf_tables *tables,
                                  const Elf64_Rela *relocation)
{
    return tables->names + tables->symbols[ELF64_R_SYM(relocation->r_info)].st_name;
}

bool check_is_instrumented(const struct dl_phdr_info *module)
{
    const struct check_elf_tables tables = check_elf_read_tables(module);
    const Elf64_Rela *relocation;
    for (size_t i = 0; (relocation = check_elf_relocation(&tables, i)); i++)
        if (strcmp(check_elf_symbol_name(&tables, relocation), "__tsan_init") == 0)
            return true;
    return false;
}
