/* modules.h: reads the ELF tables of a loaded module: the executable, or a shared library. */
#ifndef AICPU_CHECK_SHADOW_MODULES_H
#define AICPU_CHECK_SHADOW_MODULES_H

#include <link.h>
#include <stdbool.h>

/* The relocations come in two tables: those for data, and those for the PLT. */
struct check_elf_tables {
    const Elf64_Sym *symbols;
    const char *names;
    const Elf64_Rela *relocations[2];
    size_t counts[2];
};

/* Returns NULL if the module has no segment of that type. */
const Elf64_Phdr *check_elf_segment(const struct dl_phdr_info *module, uint32_t type);

struct check_elf_tables check_elf_read_tables(const struct dl_phdr_info *module);

/* Counts through both tables. Returns NULL after the last relocation. */
const Elf64_Rela *check_elf_relocation(const struct check_elf_tables *tables, size_t index);
const char *check_elf_symbol_name(const struct check_elf_tables *tables,
                                  const Elf64_Rela *relocation);

/* Whether any of the module's files was compiled with --check. */
bool check_is_instrumented(const struct dl_phdr_info *module);

#endif
