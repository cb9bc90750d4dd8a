#include "check/intercept/got_patch.h"

#include <string.h>
#include <sys/mman.h>

#include "check/order/thread.h"
#include "check/shadow/modules.h"
#include "check/shadow/shadow.h"

#if defined(__x86_64__)
#define RELOCATION(name) R_X86_64_##name
#else
#define RELOCATION(name) R_AARCH64_##name
#endif

static void patch_slot(const struct dl_phdr_info *module, uintptr_t slot, const char *name,
                       const struct check_wrapper *wrapper)
{
    while (wrapper->name && strcmp(wrapper->name, name) != 0)
        wrapper++;
    if (!wrapper->name || *(uintptr_t *)slot == (uintptr_t)wrapper->function)
        return;
    const uintptr_t size = (uintptr_t)sysconf(_SC_PAGESIZE);
    const Elf64_Phdr *fixed = check_elf_segment(module, PT_GNU_RELRO);
    const uintptr_t start = fixed ? module->dlpi_addr + fixed->p_vaddr : 0;
    const bool is_protected = fixed && slot >= start && slot < ((start + fixed->p_memsz) & -size);
    if (is_protected && mprotect((void *)(slot & -size), size, PROT_READ | PROT_WRITE))
        return;
    /* Relaxed: another thread may be calling through the slot, and either address works for it. */
    __atomic_store_n((uintptr_t *)slot, (uintptr_t)wrapper->function, __ATOMIC_RELAXED);
    if (is_protected)
        mprotect((void *)(slot & -size), size, PROT_READ);
}

static int patch_module(struct dl_phdr_info *module, size_t size, void *unused)
{
    (void)size, (void)unused;
    const char *file = basename(module->dlpi_name);
    if (strstr(file, "libaicpu-check"))
        return 0;
    const bool is_instrumented = check_is_instrumented(module);
    if (!*module->dlpi_name)
        check_hosts_are_one = !is_instrumented;
    const bool shows_order = is_instrumented || strstr(file, "libstdc++") ||
                             (!check_hosts_are_one && !aicpu_is_own_library(module->dlpi_name) &&
                              !strstr(file, "libc.so"));

    const struct check_elf_tables tables = check_elf_read_tables(module);
    const Elf64_Rela *relocation;
    for (size_t i = 0; (relocation = check_elf_relocation(&tables, i)); i++) {
        const uint64_t type = ELF64_R_TYPE(relocation->r_info);
        const uintptr_t slot = module->dlpi_addr + relocation->r_offset;
        /* A library's variable, such as stdout, that the linker has moved into the executable.
         * Kernels may use it. */
        if (type == RELOCATION(COPY))
            check_set_kernel_owned(slot, tables.symbols[ELF64_R_SYM(relocation->r_info)].st_size,
                                   true);
        if (type != RELOCATION(JUMP_SLOT) && type != RELOCATION(GLOB_DAT))
            continue;
        const char *name = check_elf_symbol_name(&tables, relocation);
        patch_slot(module, slot, name, check_heap_wrappers);
        patch_slot(module, slot, name, check_exception_wrappers);
        if (shows_order)
            patch_slot(module, slot, name, check_thread_wrappers);
        if (is_instrumented) {
            patch_slot(module, slot, name, check_memory_wrappers);
            patch_slot(module, slot, name, check_string_wrappers);
            patch_slot(module, slot, name, check_stdio_wrappers);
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

void check_patch_gots(void)
{
    static unsigned long long patched;
    unsigned long long loads = 0;
    dl_iterate_phdr(count_loads, &loads);
    if (loads != patched)
        dl_iterate_phdr(patch_module, NULL);
    patched = loads;
}
