#include "core/fault/libc.h"

#include <gnu/libc-version.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>

#include "core/base/tuning.h"
#include "core/fault/machine.h"

/* AArch64 may sign a saved return address, in the bits above these. */
#define ADDRESS_BITS ((UINT64_C(1) << 48) - 1)

static struct aicpu_code libc;

static int find_segment(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct aicpu_code *code = data;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        const struct aicpu_code found = { module->dlpi_addr + segment->p_vaddr, segment->p_memsz };
        if (segment->p_type == PT_LOAD && aicpu_code_holds(found, code->start)) {
            *code = found;
            return 1;
        }
    }
    return 0;
}

struct aicpu_code aicpu_code_around(uintptr_t address)
{
    struct aicpu_code code = { address, 0 };
    dl_iterate_phdr(find_segment, &code);
    return code;
}

/* In a static program the C library cannot be told from the kernels, and counts as empty. */
__attribute__((constructor)) static void locate_libc(void)
{
    const struct aicpu_code found = aicpu_code_around((uintptr_t)gnu_get_libc_version);
    if (!aicpu_code_holds(found, (uintptr_t)locate_libc))
        libc = found;
}

bool aicpu_libc_holds(uintptr_t address)
{
    return aicpu_code_holds(libc, address);
}

__attribute__((no_sanitize("address", "thread"))) static bool
replace(uintptr_t *word, uintptr_t address, void (*target)(void))
{
    if (!word || (*word & ADDRESS_BITS) != address)
        return false;
    *word = (uintptr_t)target;
    return true;
}

/* The address follows a call into the C library. So each word that equals it is either a return
 * from that library or a dead copy of one, and all of them can be replaced. */
bool aicpu_divert_return(ucontext_t *machine, const void *stack_end, uintptr_t address,
                         void (*target)(void))
{
    const uintptr_t depth = (uintptr_t)stack_end - aicpu_stack_pointer(machine);
    if (depth >= AICPU_STACK_SIZE + AICPU_STACK_GUARD)
        return false; /* the kernel has switched to a stack of its own */
    bool is_found = replace(aicpu_link_register(machine), address, target);
    uintptr_t *const end = (uintptr_t *)stack_end;
    for (uintptr_t *word = end - depth / sizeof *end; word < end; word++)
        is_found |= replace(word, address, target);
    return is_found;
}

/* No function tells who has locked a FILE. This is how glibc has always stored it; should that
 * change, the owner never matches, and nothing is done. */
struct stdio_lock {
    int word;
    int depth;
    pthread_t owner;
};

static void unlock_if_ours(FILE *file)
{
    const volatile struct stdio_lock *lock = file->_lock;
    while (lock && pthread_equal(lock->owner, pthread_self()))
        funlockfile(file);
}

void aicpu_libc_unlock_output(void)
{
    unlock_if_ours(stdout);
    unlock_if_ours(stderr);
}
