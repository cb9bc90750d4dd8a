/* wrap_memory.c: the accesses that the C library makes for instrumented code. */
#include <securec.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "check/access.h"
#include "check/redirect.h"

#define ACCESS(kind, at, size)                                                                     \
    (&(struct check_access){ (uintptr_t)(at), size, CHECK_##kind, .code = CHECK_CALLER })
#define READS(at, size) check_range(ACCESS(READ, at, size))
#define WRITES(at, size) check_range(ACCESS(WRITE, at, size))
#define COPIES(to, from, size) check_copy(ACCESS(READ, from, size), ACCESS(WRITE, to, size))

/* Later versions of clang call the three by these names. */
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

static errno_t wrap_memcpy_s(void *to, size_t capacity, const void *from, size_t size)
{
    if (to && from && size <= capacity)
        COPIES(to, from, size);
    return memcpy_s(to, capacity, from, size);
}

static errno_t wrap_memmove_s(void *to, size_t capacity, const void *from, size_t size)
{
    if (to && from && size <= capacity)
        COPIES(to, from, size);
    return memmove_s(to, capacity, from, size);
}

static errno_t wrap_memset_s(void *to, size_t capacity, int value, size_t size)
{
    if (to)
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

static size_t wrap_strlen(const char *text)
{
    const size_t length = strlen(text);
    READS(text, length + 1);
    return length;
}

static int wrap_strcmp(const char *left, const char *right)
{
    size_t length = 0;
    while (left[length] && left[length] == right[length])
        length++;
    READS(left, length + 1);
    READS(right, length + 1);
    return strcmp(left, right);
}

static int wrap_strncmp(const char *left, const char *right, size_t limit)
{
    size_t length = 0;
    while (length < limit && left[length] && left[length] == right[length])
        length++;
    READS(left, length + (length < limit));
    READS(right, length + (length < limit));
    return strncmp(left, right, limit);
}

static char *wrap_strcat(char *to, const char *from)
{
    const size_t length = strlen(to);
    const size_t size = strlen(from) + 1;
    READS(to, length + 1);
    COPIES(to + length, from, size);
    memcpy(to + length, from, size);
    return to;
}

__attribute__((format(printf, 2, 3))) static int wrap_sprintf(char *to, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const int length = vsprintf(to, format, args);
    va_end(args);
    if (length >= 0)
        WRITES(to, (size_t)length + 1);
    return length;
}

static char *wrap_strcpy(char *to, const char *from)
{
    const size_t size = strlen(from) + 1;
    COPIES(to, from, size);
    return memcpy(to, from, size);
}

static char *wrap_strncpy(char *to, const char *from, size_t size)
{
    const size_t length = strnlen(from, size);
    READS(from, length + (length < size));
    WRITES(to, size);
    return strncpy(to, from, size);
}

__attribute__((format(printf, 3, 4))) static int wrap_snprintf(char *to, size_t capacity,
                                                               const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(to, capacity, format, args);
    va_end(args);
    if (length >= 0)
        WRITES(to, (size_t)length < capacity ? (size_t)length + 1 : capacity);
    return length;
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
        check_set_kernels((uintptr_t)start, size, true);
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
    CHECK_WRAPS(strlen),
    CHECK_WRAPS(strcmp),
    CHECK_WRAPS(strncmp),
    CHECK_WRAPS(strcat),
    CHECK_WRAPS(sprintf),
    CHECK_WRAPS(strcpy),
    CHECK_WRAPS(strncpy),
    CHECK_WRAPS(snprintf),
    CHECK_WRAPS(qsort),
    CHECK_WRAPS(fread),
    CHECK_WRAPS(fwrite),
    CHECK_WRAPS(read),
    CHECK_WRAPS(write),
    CHECK_WRAPS(mmap),
    { NULL, NULL },
};
