/* ranges.c: a thread-local variable may own other memory, as a std::vector does. Two ranges that
 * run on one thread then share that memory, and yet can never run at the same time. So a thread's
 * variables count as a lock, which a range takes at its first use of one, and holds to its end. */
#include "check/detect/ranges.h"

#include <errno.h>

#include "check/detect/sync.h"
#include "check/shadow/loop_cells.h"
#include "check/shadow/modules.h"

/* A longer access is more likely a wrong length, which will fault, than shared data. */
#define MAX_TRACKED_SIZE ((size_t)256 << 20)

static int add_block(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct check_thread_locals *locals = data;
    const Elf64_Phdr *segment = check_elf_segment(module, PT_TLS);
    if (segment && module->dlpi_tls_data)
        locals->blocks[locals->count++] =
            (struct check_tls_block){ (uintptr_t)module->dlpi_tls_data, segment->p_memsz };
    return locals->count == CHECK_MAX_TLS_BLOCKS;
}

void check_thread_locals_begin(struct check_thread_locals *locals)
{
    locals->count = 0;
    locals->were_used = false;
    dl_iterate_phdr(add_block, locals);
}

/* A library from dlopen gets its block at the first use, so a new block shows such a use. */
void check_thread_locals_end(const struct check_thread_locals *locals)
{
    struct check_thread_locals now;
    check_thread_locals_begin(&now);
    if (locals->were_used || now.count != locals->count)
        check_release((uintptr_t)&check_self);
}

static bool is_thread_local(struct check_thread_locals *locals, uintptr_t address)
{
    for (const struct check_tls_block *block = locals->blocks;
         block < locals->blocks + locals->count; block++) {
        if (address - block->start >= block->size)
            continue;
        /* errno owns nothing, and ordering all the ranges that look at it would hide races. */
        if (!locals->were_used && (uintptr_t)&errno - block->start >= block->size) {
            locals->were_used = true;
            check_acquire((uintptr_t)&check_self);
        }
        return true;
    }
    return false;
}

bool check_range_shares(const struct check_access *access)
{
    if (access->address - check_self.stack < check_self.stack_size ||
        access->size > MAX_TRACKED_SIZE || check_self.has_lock ||
        is_thread_local(check_self.range, access->address))
        return false;
    check_loop_cells_track(access->address, access->size);
    return true;
}
