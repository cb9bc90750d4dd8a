/* wrap_memory.c: wraps the functions of the C library and of securec.h that read or write
 * buffers. */
#include <securec.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "check/intercept/wrap.h"

/* Newer versions of clang call memmove, memcpy and memset by these names. */
CHECK_HOOK(void *, __tsan_memmove, void *to, const void *from, size_t size)
{
    COPIES(to, from, size);
    return memmove(to, from, size);
}

CHECK_HOOK(void *, __tsan_memcpy, void *to, const void *from, size_t size)
{
    COPIES(to, from, size);
    return memmove(to, from, size);
}

CHECK_HOOK(void *, __tsan_memset, void *to, int value, size_t size)
{
    WRITES(to, size);
    return memset(to, value, size);
}

/* When memcpy_s or memmove_s refuses a copy, it clears the whole destination, which is a write. */
static errno_t copy_safely(void *to, size_t capacity, const void *from, size_t size,
                           errno_t (*copy)(void *, size_t, const void *, size_t), uintptr_t code)
{
    struct check_access write = { (uintptr_t)to, size, CHECK_WRITE, .code = code };
    if (to && from && size <= capacity && capacity <= SECUREC_MEM_MAX_LEN)
        check_copy(&(struct check_access){ (uintptr_t)from, size, CHECK_READ, .code = code },
                   &write);
    const errno_t error = copy(to, capacity, from, size);
    write.size = capacity;
    if (error == EINVAL_AND_RESET || error == ERANGE_AND_RESET || error == EOVERLAP_AND_RESET)
        check_range(&write);
    return error;
}

static errno_t wrap_memcpy_s(void *to, size_t capacity, const void *from, size_t size)
{
    return copy_safely(to, capacity, from, size, memcpy_s, CHECK_CALLER);
}

static errno_t wrap_memmove_s(void *to, size_t capacity, const void *from, size_t size)
{
    return copy_safely(to, capacity, from, size, memmove_s, CHECK_CALLER);
}

static errno_t wrap_memset_s(void *to, size_t capacity, int value, size_t size)
{
    if (to && capacity <= SECUREC_MEM_MAX_LEN)
        WRITES(to, size < capacity ? size : capacity);
    return memset_s(to, capacity, value, size);
}

static int wrap_memcmp(const void *left, const void *right, size_t size)
{
    READS(left, size);
    READS(right, size);
    return memcmp(left, right, size);
}

static void *wrap_memchr(const void *start, int value, size_t size)
{
    char *found = memchr(start, value, size);
    READS(start, found ? (size_t)(found - (const char *)start) + 1 : size);
    return found;
}

static void wrap_qsort(void *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *))
{
    WRITES(items, count * size);
    qsort(items, count, size, compare);
}

static size_t wrap_fread(void *to, size_t size, size_t count, FILE *file)
{
    const size_t done = fread(to, size, count, file);
    WRITES(to, done * size);
    return done;
}

static size_t wrap_fwrite(const void *from, size_t size, size_t count, FILE *file)
{
    READS(from, count * size);
    return fwrite(from, size, count, file);
}

static ssize_t wrap_read(int file, void *to, size_t size)
{
    const ssize_t done = read(file, to, size);
    WRITES(to, done > 0 ? (size_t)done : 0);
    return done;
}

static ssize_t wrap_write(int file, const void *from, size_t size)
{
    READS(from, size);
    return write(file, from, size);
}

static void *wrap_mmap(void *hint, size_t size, int protection, int flags, int file, off_t offset)
{
    void *start = mmap(hint, size, protection, flags, file, offset);
    if (start != MAP_FAILED && check_self.is_kernel)
        check_set_kernel_owned((uintptr_t)start, size, true);
    return start;
}

const struct check_wrapper check_memory_wrappers[] = {
    { "memcpy", (void (*)(void))__tsan_memmove },
    { "memmove", (void (*)(void))__tsan_memmove },
    { "memset", (void (*)(void))__tsan_memset },
    { "bcmp", (void (*)(void))wrap_memcmp },
    CHECK_WRAPS(memcpy_s),
    CHECK_WRAPS(memmove_s),
    CHECK_WRAPS(memset_s),
    CHECK_WRAPS(memcmp),
    CHECK_WRAPS(memchr),
    CHECK_WRAPS(qsort),
    CHECK_WRAPS(fread),
    CHECK_WRAPS(fwrite),
    CHECK_WRAPS(read),
    CHECK_WRAPS(write),
    CHECK_WRAPS(mmap),
    { NULL, NULL },
};
