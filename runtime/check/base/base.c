#include "check/base/base.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "check/base/self.h"

const struct aicpu_services *check_services;
AICPU_THREAD_LOCAL struct check_self check_self;

int check_compare_addresses(const void *left, const void *right)
{
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

static void *need(void *memory, size_t size)
{
    if (memory)
        return memory;
    dprintf(STDERR_FILENO,
            "aicpu: error: check: cannot get %zu bytes of address space (%s); --check needs "
            "overcommitted memory, and no `ulimit -v`\n",
            size, strerror(errno));
    _exit(EXIT_FAILURE);
}

void *check_allocate(size_t size)
{
    return need(calloc(1, size), size);
}

void *check_resize(void *memory, size_t size)
{
    return need(realloc(memory, size), size);
}

void *check_reserve(size_t size)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    madvise(need(start == MAP_FAILED ? NULL : start, size), size, MADV_DONTDUMP);
    return start;
}
