/* wrap_stdio.c: wraps the printf family, to check the strings that it reads and writes. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/intercept/wrap.h"

#define DIGITS "0123456789"
#define FORMAT(format, first) __attribute__((__format__(printf, format, first)))

/* Parses a width or a precision: either digits, or a `*` that takes an argument. */
static long take_amount(const char **cursor, va_list *args)
{
    if (**cursor == '*') {
        ++*cursor;
        return va_arg(*args, int);
    }
    const size_t digits = strspn(*cursor, DIGITS);
    *cursor += digits;
    return digits ? strtol(*cursor - digits, NULL, 10) : 0;
}

/* Returns false at a conversion that it does not know, such as one with a numbered argument. Both
 * of our architectures pass every integer and pointer in a slot of 64 bits. */
static bool take_conversion(const char **cursor, va_list *args, uintptr_t code)
{
    *cursor += strspn(*cursor, "-+ #0'I");
    take_amount(cursor, args);
    long precision = -1;
    if (**cursor == '.') {
        ++*cursor;
        precision = take_amount(cursor, args);
    }
    const char modifier = **cursor;
    *cursor += strspn(*cursor, "hlLqjzt");
    const char letter = *(*cursor)++;
    if (!letter || !strchr("%mdiuoxXcpnsfFeEgGaA", letter))
        return false;
    // NOLINTBEGIN(bugprone-branch-clone): the types differ
    if (strchr("fFeEgGaA", letter) && modifier == 'L') {
        (void)va_arg(*args, long double);
    } else if (strchr("fFeEgGaA", letter)) {
        (void)va_arg(*args, double);
    } else if (letter != '%' && letter != 'm') {
        const char *string = va_arg(*args, const char *);
        if (letter == 's' && modifier == 's' && string)
            check_string(string, precision < 0 ? SIZE_MAX : (size_t)precision, code);
    }
    // NOLINTEND(bugprone-branch-clone)
    return true;
}

/* This runs before the real call, so that a wild pointer faults while no FILE is locked. */
static void read_strings(const char *format, va_list args, uintptr_t code)
{
    if (!format)
        return;
    check_string(format, SIZE_MAX, code);
    va_list rest;
    va_copy(rest, args);
    while ((format = strchr(format, '%'))) {
        format++;
        if (!take_conversion(&format, &rest, code))
            break;
    }
    va_end(rest);
}

FORMAT(2, 0) static int to_file(FILE *file, const char *format, va_list args, uintptr_t code)
{
    read_strings(format, args, code);
    return vfprintf(file, format, args);
}

/* sprintf passes a capacity of SIZE_MAX. */
FORMAT(3, 0)
static int to_string(char *to, size_t capacity, const char *format, va_list args, uintptr_t code)
{
    read_strings(format, args, code);
    const int length =
        capacity == SIZE_MAX ? vsprintf(to, format, args) : vsnprintf(to, capacity, format, args);
    const size_t size = (size_t)length < capacity ? (size_t)length + 1 : capacity;
    if (length >= 0)
        check_range(&(struct check_access){ (uintptr_t)to, size, CHECK_WRITE, .code = code });
    return length;
}

/* Defines the wrappers of a function and of its twin that takes a va_list. */
#define PRINTS(name, position, call, ...)                                                          \
    FORMAT(position, 0) static int wrap_v##name(__VA_ARGS__, va_list args)                         \
    {                                                                                              \
        return call;                                                                               \
    }                                                                                              \
    FORMAT(position, (position) + 1) static int wrap_##name(__VA_ARGS__, ...)                      \
    {                                                                                              \
        va_list args;                                                                              \
        va_start(args, format);                                                                    \
        const int length = call;                                                                   \
        va_end(args);                                                                              \
        return length;                                                                             \
    }

PRINTS(printf, 1, to_file(stdout, format, args, CHECK_CALLER), const char *format)
PRINTS(fprintf, 2, to_file(file, format, args, CHECK_CALLER), FILE *file, const char *format)
PRINTS(sprintf, 2, to_string(to, SIZE_MAX, format, args, CHECK_CALLER), char *to,
       const char *format)
PRINTS(snprintf, 3, to_string(to, capacity, format, args, CHECK_CALLER), char *to, size_t capacity,
       const char *format)

static int wrap_puts(const char *string)
{
    READS_STRING(string);
    return puts(string);
}

static int wrap_fputs(const char *string, FILE *file)
{
    READS_STRING(string);
    return fputs(string, file);
}

static char *wrap_fgets(char *to, int capacity, FILE *file)
{
    char *line = fgets(to, capacity, file);
    if (line)
        WRITES(line, strlen(line) + 1);
    return line;
}

const struct check_wrapper check_stdio_wrappers[] = {
    CHECK_WRAPS(printf),  CHECK_WRAPS(vprintf),  CHECK_WRAPS(fprintf),  CHECK_WRAPS(vfprintf),
    CHECK_WRAPS(sprintf), CHECK_WRAPS(vsprintf), CHECK_WRAPS(snprintf), CHECK_WRAPS(vsnprintf),
    CHECK_WRAPS(puts),    CHECK_WRAPS(fputs),    CHECK_WRAPS(fgets),    { NULL, NULL },
};
