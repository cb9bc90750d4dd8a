/* wrap_string.c: wraps the C library's string functions. Each counts as reading only the bytes that
 * decide its result, because a correct program may stop before the end of a string. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "check/intercept/wrap.h"

/* Reads up to and including the byte at `last`, or the whole string if `last` is NULL. */
#define READS_UP_TO(string, last)                                                                  \
    check_string(string, (last) ? (size_t)((last) - (string)) + 1 : SIZE_MAX, CHECK_CALLER)

static size_t wrap_strlen(const char *string)
{
    return READS_STRING(string);
}

static size_t wrap_strnlen(const char *string, size_t limit)
{
    return check_string(string, limit, CHECK_CALLER);
}

static int same(int letter)
{
    return letter;
}

static void compare(const char *left, const char *right, size_t limit, int (*fold)(int),
                    uintptr_t code)
{
    size_t length = 0;
    while (length < limit && left[length] &&
           fold((unsigned char)left[length]) == fold((unsigned char)right[length]))
        length++;
    check_string(left, length + (length < limit), code);
    check_string(right, length + (length < limit), code);
}

static int wrap_strcmp(const char *left, const char *right)
{
    compare(left, right, SIZE_MAX, same, CHECK_CALLER);
    return strcmp(left, right);
}

static int wrap_strncmp(const char *left, const char *right, size_t limit)
{
    compare(left, right, limit, same, CHECK_CALLER);
    return strncmp(left, right, limit);
}

static int wrap_strcasecmp(const char *left, const char *right)
{
    compare(left, right, SIZE_MAX, tolower, CHECK_CALLER);
    return strcasecmp(left, right);
}

static int wrap_strncasecmp(const char *left, const char *right, size_t limit)
{
    compare(left, right, limit, tolower, CHECK_CALLER);
    return strncasecmp(left, right, limit);
}

static char *wrap_strchr(const char *string, int letter)
{
    char *found = strchr(string, letter);
    READS_UP_TO(string, found);
    return found;
}

static char *wrap_strrchr(const char *string, int letter)
{
    READS_STRING(string);
    return strrchr(string, letter);
}

static char *wrap_strstr(const char *string, const char *part)
{
    const size_t length = READS_STRING(part);
    char *found = strstr(string, part);
    check_string(string, found ? (size_t)(found - string) + length : SIZE_MAX, CHECK_CALLER);
    return found;
}

static char *wrap_strpbrk(const char *string, const char *set)
{
    READS_STRING(set);
    char *found = strpbrk(string, set);
    READS_UP_TO(string, found);
    return found;
}

#define SPAN(name)                                                                                 \
    static size_t wrap_##name(const char *string, const char *set)                                 \
    {                                                                                              \
        READS_STRING(set);                                                                         \
        const size_t length = name(string, set);                                                   \
        check_string(string, length + 1, CHECK_CALLER);                                            \
        return length;                                                                             \
    }

SPAN(strspn)
SPAN(strcspn)

static char *wrap_strcpy(char *to, const char *from)
{
    const size_t size = strlen(from) + 1;
    COPIES(to, from, size);
    return memcpy(to, from, size);
}

static char *wrap_stpcpy(char *to, const char *from)
{
    const size_t size = strlen(from) + 1;
    COPIES(to, from, size);
    return (char *)memcpy(to, from, size) + size - 1;
}

static char *wrap_strncpy(char *to, const char *from, size_t size)
{
    const size_t length = strnlen(from, size);
    READS(from, length + (length < size));
    WRITES(to, size);
    return strncpy(to, from, size);
}

static char *concatenate(char *to, const char *from, size_t limit, uintptr_t code)
{
    char *end = to + check_string(to, SIZE_MAX, code);
    const size_t length = check_string(from, limit, code);
    check_range(&(struct check_access){ (uintptr_t)end, length + 1, CHECK_WRITE, .code = code });
    *(char *)mempcpy(end, from, length) = '\0';
    return to;
}

static char *wrap_strcat(char *to, const char *from)
{
    return concatenate(to, from, SIZE_MAX, CHECK_CALLER);
}

static char *wrap_strncat(char *to, const char *from, size_t limit)
{
    return concatenate(to, from, limit, CHECK_CALLER);
}

static char *wrap_strdup(const char *string)
{
    READS_STRING(string);
    return strdup(string);
}

static char *wrap_strndup(const char *string, size_t limit)
{
    check_string(string, limit, CHECK_CALLER);
    return strndup(string, limit);
}

/* A number's digits count as read, or its first byte if it has none. */
static void note_number(const char *string, char *end, char **result, uintptr_t code)
{
    check_string(string, end > string ? (size_t)(end - string) : 1, code);
    if (result)
        *result = end;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NUMBER(type, name, params, call, result)                                                   \
    static type wrap_##name params                                                                 \
    {                                                                                              \
        char *end = (char *)string;                                                                \
        const type number = (type)call;                                                            \
        note_number(string, end, result, CHECK_CALLER);                                            \
        return number;                                                                             \
    }
#define INTEGER(type, name)                                                                        \
    NUMBER(type, name, (const char *string, char **rest, int base), name(string, &end, base), rest)
#define REAL(type, name)                                                                           \
    NUMBER(type, name, (const char *string, char **rest), name(string, &end), rest)
// NOLINTEND(bugprone-macro-parentheses)

INTEGER(long, strtol)
INTEGER(long long, strtoll)
INTEGER(unsigned long, strtoul)
INTEGER(unsigned long long, strtoull)
REAL(float, strtof)
REAL(double, strtod)
NUMBER(int, atoi, (const char *string), strtol(string, &end, 10), NULL)
NUMBER(long, atol, (const char *string), strtol(string, &end, 10), NULL)
NUMBER(long long, atoll, (const char *string), strtoll(string, &end, 10), NULL)
NUMBER(double, atof, (const char *string), strtod(string, &end), NULL)

const struct check_wrapper check_string_wrappers[] = {
    CHECK_WRAPS(strlen),     CHECK_WRAPS(strnlen),     CHECK_WRAPS(strcmp),   CHECK_WRAPS(strncmp),
    CHECK_WRAPS(strcasecmp), CHECK_WRAPS(strncasecmp), CHECK_WRAPS(strchr),   CHECK_WRAPS(strrchr),
    CHECK_WRAPS(strstr),     CHECK_WRAPS(strpbrk),     CHECK_WRAPS(strspn),   CHECK_WRAPS(strcspn),
    CHECK_WRAPS(strcpy),     CHECK_WRAPS(stpcpy),      CHECK_WRAPS(strncpy),  CHECK_WRAPS(strcat),
    CHECK_WRAPS(strncat),    CHECK_WRAPS(strdup),      CHECK_WRAPS(strndup),  CHECK_WRAPS(strtol),
    CHECK_WRAPS(strtoll),    CHECK_WRAPS(strtoul),     CHECK_WRAPS(strtoull), CHECK_WRAPS(strtof),
    CHECK_WRAPS(strtod),     CHECK_WRAPS(atoi),        CHECK_WRAPS(atol),     CHECK_WRAPS(atoll),
    CHECK_WRAPS(atof),       { NULL, NULL },
};
