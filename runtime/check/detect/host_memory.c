#include "check/detect/host_memory.h"

#include <pthread.h>
#include <sys/mman.h>

#include "check/order/thread.h"
#include "check/report/report.h"
#include "check/shadow/modules.h"
#include "check/shadow/shadow.h"
#include "core/base/tuning.h"

struct search {
    uintptr_t address;
    bool is_found;
    /* In the user's code, and not in a system library, which the device has too. */
    bool is_in_program;
};

/* The top of the main thread's stack. The environment lies above it. */
extern void *main_stack_top __asm__("__libc_stack_end");

void check_find_stack(void)
{
    pthread_attr_t attributes;
    if (check_self.stack || pthread_getattr_np(pthread_self(), &attributes))
        return;
    void *lowest;
    pthread_attr_getstack(&attributes, &lowest, &check_self.stack_size);
    pthread_attr_destroy(&attributes);
    /* Include the guard: the runtime reports a stack overflow, so the checker must not. */
    check_self.stack = (uintptr_t)lowest - AICPU_STACK_GUARD;
    check_self.stack_size += AICPU_STACK_GUARD;
}

static int search_module(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    for (size_t i = 0; i < module->dlpi_phnum && !search->is_found; i++) {
        const Elf64_Phdr *segment = &module->dlpi_phdr[i];
        const bool is_local = segment->p_type == PT_TLS && module->dlpi_tls_data;
        const uintptr_t start =
            is_local ? (uintptr_t)module->dlpi_tls_data : module->dlpi_addr + segment->p_vaddr;
        search->is_found =
            (is_local || segment->p_type == PT_LOAD) && search->address - start < segment->p_memsz;
        search->is_in_program =
            search->is_found && !is_local && (!*module->dlpi_name || check_is_instrumented(module));
        if (search->is_found && !search->is_in_program)
            check_set_kernel_owned(start, segment->p_memsz, true);
    }
    return search->is_found;
}

static bool is_mapped(uintptr_t address)
{
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    return mincore((void *)(address & -page), 1, &(unsigned char){ 0 }) == 0;
}

/* Describes whose memory this is. Returns NULL if the kernel may use it, or if the access will
 * fault anyway. */
static const char *name_owner(uintptr_t address)
{
    struct search search = { .address = address };
    dl_iterate_phdr(search_module, &search);
    /* Only a .aicpu file and a binary keep their statics apart. For any other kernel, the
     * checker cannot tell its statics from the host's. */
    if (search.is_found)
        return search.is_in_program && check_self.has_entered_device_file ? "a global of the host's"
                                                                          : NULL;
    if (address >= (uintptr_t)main_stack_top || !is_mapped(address))
        return NULL;
    return (uintptr_t)main_stack_top - address < AICPU_STACK_GUARD
               ? "the host's stack"
               : "the host's heap, or a thread's stack";
}

/* An operator's plain C++ file has globals that own memory on the host's heap, a unit test has no
 * device, and a range uses its caller's stack. So there, only what is certainly wrong counts. */
static bool is_suspect_in_operator(uintptr_t address)
{
    return check_self.operator_run && check_self.operator_run->is_launched &&
           ((uintptr_t)main_stack_top - address < AICPU_STACK_GUARD ||
            (check_self.has_entered_device_file && !check_self.range));
}

void check_host_memory_access(const struct check_access *access)
{
    const uintptr_t address = access->address;
    if (check_self.is_in_operator && !is_suspect_in_operator(address))
        return;
    if (address - check_self.stack < check_self.stack_size || check_is_kernel_owned(address) ||
        access->code == check_self.last_host_access || check_self.has_lock)
        return;
    check_services->cancel_disable();
    const char *owner = name_owner(address);
    check_services->cancel_enable();
    if (!owner)
        return;
    check_self.last_host_access = access->code;
    CHECK_LOCKED
    {
        const struct check_access_record record = check_access_record_of(access);
        check_report_unreachable(&record, address, owner);
    }
}

/* Each .aicpu file calls this when it is loaded, with the sections that hold kernels' statics. */
CHECK_HOOK(void, aicpu_abi_check_own, const char *start, const char *end)
{
    if (check_services)
        check_set_kernel_owned((uintptr_t)start, (size_t)(end - start), true);
}
