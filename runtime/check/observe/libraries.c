/* libraries.c: follows the libraries of kernels that the runtime loads from binaries, and warns
 * of kernels that were built without --check. */
#include <dlfcn.h>

#include "check/base/self.h"
#include "check/observe/observe.h"
#include "check/report/finding.h"
#include "check/shadow/modules.h"
#include "check/shadow/shadow.h"

struct library {
    const struct link_map *map;
    bool is_instrumented;
    const char *names; /* its string table */
};

#define UNCHECKED                                                                                  \
    "%s was not built with --check, so what its kernels read and write is not checked; build it "  \
    "with AICPU_CC_FLAGS=--check"

static int inspect(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct library *library = data;
    if (module->dlpi_addr != library->map->l_addr)
        return 0;
    library->is_instrumented = check_is_instrumented(module);
    return 1;
}

/* The whole library is device code, so all its globals are the kernels', however it was built. */
static int adopt(struct dl_phdr_info *module, size_t size, void *data)
{
    if (!inspect(module, size, data))
        return 0;
    struct library *library = data;
    library->names = check_elf_read_tables(module).names;
    for (const Elf64_Phdr *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++)
        if (segment->p_type == PT_LOAD)
            check_set_kernel_owned(module->dlpi_addr + segment->p_vaddr, segment->p_memsz, true);
    return 1;
}

/* What a library needs is device code too, also if the system has found it without our help.
 * Returns whether the library itself is instrumented. */
static bool adopt_with_needs(const struct link_map *map)
{
    struct library library = { .map = map };
    dl_iterate_phdr(adopt, &library);
    for (const Elf64_Dyn *entry = map->l_ld; library.names && entry->d_tag; entry++) {
        if (entry->d_tag != DT_NEEDED)
            continue;
        void *handle = dlopen(library.names + entry->d_un.d_val, RTLD_LAZY | RTLD_NOLOAD);
        struct link_map *needed;
        if (handle && dlinfo(handle, RTLD_DI_LINKMAP, &needed) == 0 &&
            !check_is_kernel_owned((uintptr_t)needed->l_ld))
            adopt_with_needs(needed);
    }
    return library.is_instrumented;
}

/* The library's constructors run on this host thread, but what they allocate is the kernels'. */
static void library_loads(void)
{
    check_self.device_depth++;
}

static void library_loaded(void *handle, const char *name)
{
    check_self.device_depth--;
    struct link_map *map;
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0)
        return;
    /* A report may name an access that was made long before, so the library is never unloaded. */
    (void)dlopen(map->l_name, RTLD_NOW | RTLD_NOLOAD);
    if (!adopt_with_needs(map))
        check_services->log_warning("check", UNCHECKED, name);
}

void check_warn_if_unchecked(const struct aicpu_site *launch, void (*kernel)(void))
{
    bool is_new = false;
    CHECK_LOCKED
    is_new = check_is_new_kernel((uintptr_t)kernel);
    /* The loader's lock must not be taken under ours. */
    Dl_info found;
    struct link_map *map;
    if (!is_new || !dladdr1((void *)(uintptr_t)kernel, &found, (void **)&map, RTLD_DL_LINKMAP))
        return;
    struct library library = { .map = map };
    dl_iterate_phdr(inspect, &library);
    if (library.is_instrumented)
        return;
    CHECK_LOCKED
    is_new = check_is_new_bug("unchecked", found.dli_fname, "");
    if (is_new)
        check_services->log_warning("check", UNCHECKED "\n  %s is launched at %s", found.dli_fname,
                                    launch->name, check_services->site_place(launch));
}

void check_observe_libraries(struct aicpu_observer *observer)
{
    observer->library_loads = library_loads;
    observer->library_loaded = library_loaded;
}
