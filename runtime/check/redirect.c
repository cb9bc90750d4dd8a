#include "check/redirect.h"

#include <string.h>
#include <sys/mman.h>

#include "check/shadow.h"
#include "check/thread.h"

#if defined(__x86_64__)
#define RELOCATION(name) R_X86_64_##name
#else
#define RELOCATION(name) R_AARCH64_##name
#endif

struct tables {
    const Elf64_Sym *symbols;
    const char *names;
    const Elf64_Rela *relocations[2];
    size_t counts[2];
};

static const Elf64_Phdr *find_segment(const struct dl_phdr_info *module, uint32_t type)
{
    for (size_t i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == type)
            return &module->dlpi_phdr[i];
    return NULL;
}

static struct tables read_tables(const struct dl_phdr_info *module)
{
    struct tables tables = { 0 };
    const Elf64_Phdr *segment = find_segment(module, PT_DYNAMIC);
    /* The loader has made the addresses absolute, in each section that it can write. */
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

/* Returns NULL after the last. */
static const Elf64_Rela *relocation_at(const struct tables *tables, size_t index)
{
    const size_t part = index >= tables->counts[0];
    index -= part * tables->counts[0];
    return tables->symbols && tables->relocations[part] && index < tables->counts[part]
               ? &tables->relocations[part][index]
               : NULL;
}

static const char *name_of(const struct tables *tables, const Elf64_Rela *relocation)
{
    return tables->names + tables->symbols[ELF64_R_SYM(relocation->r_info)].st_name;
}

bool check_is_instrumented(const struct dl_phdr_info *module)
{
    const struct tables tables = read_tables(module);
    const Elf64_Rela *relocation;
    for (size_t i = 0; (relocation = relocation_at(&tables, i)); i++)
        if (strcmp(name_of(&tables, relocation), "__tsan_init") == 0)
            return true;
    return false;
}

static void rewrite(const struct dl_phdr_info *module, uintptr_t slot, const char *name,
                    const struct check_wrapper *wrapper)
{
    while (wrapper->name && strcmp(wrapper->name, name) != 0)
        wrapper++;
    if (!wrapper->name || *(uintptr_t *)slot == (uintptr_t)wrapper->function)
        return;
    const uintptr_t size = (uintptr_t)sysconf(_SC_PAGESIZE);
    const Elf64_Phdr *fixed = find_segment(module, PT_GNU_RELRO);
    const uintptr_t start = fixed ? module->dlpi_addr + fixed->p_vaddr : 0;
    const bool is_protected = fixed && slot >= start && slot < ((start + fixed->p_memsz) & -size);
    if (is_protected && mprotect((void *)(slot & -size), size, PROT_READ | PROT_WRITE))
        return;
    /* Relaxed: pairs with other threads' calls, for which either address will do. */
    __atomic_store_n((uintptr_t *)slot, (uintptr_t)wrapper->function, __ATOMIC_RELAXED);
    if (is_protected)
        mprotect((void *)(slot & -size), size, PROT_READ);
}

static int redirect_module(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    const char *file = basename(module->dlpi_name);
    if (strstr(file, "libaicpu-check"))
        return 0;
    const bool is_instrumented = check_is_instrumented(module);
    if (!*module->dlpi_name)
        check_hosts_are_one = !is_instrumented;
    const bool shows_order =
        is_instrumented || strstr(file, "libstdc++") ||
        (!check_hosts_are_one && !strstr(file, "libaicpu") && !strstr(file, "libc.so"));

    const struct tables tables = read_tables(module);
    const Elf64_Rela *relocation;
    for (size_t i = 0; (relocation = relocation_at(&tables, i)); i++) {
        const uint64_t type = ELF64_R_TYPE(relocation->r_info);
        const uintptr_t slot = module->dlpi_addr + relocation->r_offset;
        /* A library's variable, such as stdout, that has been moved into the executable. */
        if (type == RELOCATION(COPY))
            check_set_kernels(slot, tables.symbols[ELF64_R_SYM(relocation->r_info)].st_size, true);
        if (type != RELOCATION(JUMP_SLOT) && type != RELOCATION(GLOB_DAT))
            continue;
        const char *name = name_of(&tables, relocation);
        rewrite(module, slot, name, check_heap_wrappers);
        if (shows_order)
            rewrite(module, slot, name, check_thread_wrappers);
        if (is_instrumented) {
            rewrite(module, slot, name, check_memory_wrappers);
            rewrite(module, slot, name, check_string_wrappers);
            rewrite(module, slot, name, check_stdio_wrappers);
        }
    }
    return 0;
}

static int count_loads(struct dl_phdr_info *module, size_t size, void *count)
{
    (void)size;
    *(unsigned long long *)count = module->dlpi_adds;
    return 1;
}

void check_redirect(void)
{
    static unsigned long long redirected;
    unsigned long long loads = 0;
    dl_iterate_phdr(count_loads, &loads);
    if (loads != redirected)
        dl_iterate_phdr(redirect_module, NULL);
    redirected = loads;
}
