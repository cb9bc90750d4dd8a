/* format.c: matches each conversion with its typed argument, and lets snprintf print it. */
#include "device/format.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/state/observer.h"

#define FLAGS "-+ #0'"
#define LETTERS "diuoxXcpsfFeEgGaA"

/* snprintf takes time, and for reals memory, in proportion to a width or a precision. */
#define MAX_PADDING (1 << 20)

struct formatter {
    struct aicpu_text *text;
    const struct aicpu_abi_value *values;
    unsigned count;
    unsigned used;
};

struct conversion {
    char flags[sizeof FLAGS];
    long long width;     /* negative for left alignment */
    long long precision; /* negative for none */
    unsigned size;       /* 1 for hh, 2 for h, and otherwise 0: the argument decides */
    char letter;
};

static const struct kind {
    const char *noun;
    const char *letters; /* that can print it; the first stands in for one that cannot */
} kinds[] = {
    [AICPU_ABI_SIGNED] = { "an integer", "diuoxXcp" },
    [AICPU_ABI_UNSIGNED] = { "an integer", "udioxXcp" },
    [AICPU_ABI_REAL] = { "a floating-point number", "fFeEgGaA" },
    [AICPU_ABI_TEXT] = { "a pointer", "psxX" },
    [AICPU_ABI_POINTER] = { "a pointer to something other than characters", "pxX" },
};

__attribute__((format(printf, 2, 3))) static void record_mistake(struct aicpu_text *text,
                                                                 const char *format, ...)
{
    if (text->mistake[0])
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(text->mistake, sizeof text->mistake, format, args);
    va_end(args);
}

static size_t room(const struct aicpu_text *text)
{
    return text->length < text->capacity ? text->capacity - text->length : 0;
}

static void append(struct aicpu_text *text, const char *bytes, size_t length)
{
    if (room(text))
        memcpy(text->bytes + text->length, bytes, length < room(text) ? length : room(text));
    text->length += length;
}

/* Appends the one variable argument, whose length modifier and letter are given. */
static void append_as(struct aicpu_text *text, const struct conversion *conversion,
                      const char *modifier, int letter, ...)
{
    char format[48];
    char *end = stpcpy(stpcpy(format, "%"), conversion->flags);
    if (conversion->width)
        end += sprintf(end, "%d", (int)conversion->width);
    if (conversion->precision >= 0)
        end += sprintf(end, ".%d", (int)conversion->precision);
    sprintf(end, "%s%c", modifier, letter);

    va_list args;
    va_start(args, letter);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    const int length =
        vsnprintf(room(text) ? text->bytes + text->length : NULL, room(text), format, args);
#pragma GCC diagnostic pop
    va_end(args);
    if (length < 0)
        record_mistake(text, "a conversion is too long to print");
    else
        text->length += (size_t)length;
}

static void add_flag(struct conversion *conversion, char flag)
{
    if (!strchr(conversion->flags, flag))
        conversion->flags[strlen(conversion->flags)] = flag;
}

static void append_integer(struct aicpu_text *text, const struct conversion *conversion,
                           const struct aicpu_abi_value *value)
{
    const char letter = conversion->letter;
    if (conversion->size)
        append_as(text, conversion, conversion->size == 1 ? "hh" : "h", letter, (int)value->bits);
    else if (value->size <= sizeof(int))
        append_as(text, conversion, "", letter, (int)value->bits);
    else
        append_as(text, conversion, "ll", letter, value->bits);
}

/* The C library would print a null pointer without the 0x. */
static void append_address(struct aicpu_text *text, struct conversion conversion,
                           unsigned long long address)
{
    if (address) {
        add_flag(&conversion, '#');
        append_as(text, &conversion, "ll", 'x', address);
    } else {
        conversion.precision = -1;
        append_as(text, &conversion, "", 's', "0x0");
    }
}

static void append_string(struct aicpu_text *text, const struct conversion *conversion,
                          const char *string)
{
    if (!string)
        record_mistake(text, "the string for %%s is a null pointer");
    append_as(text, conversion, "", 's', string ? string : "(null)");
}

static void append_value(struct aicpu_text *text, const struct conversion *conversion,
                         const struct aicpu_abi_value *value)
{
    const char letter = conversion->letter;
    if (letter == 's')
        append_string(text, conversion, (const char *)(uintptr_t)value->bits);
    else if (letter == 'p')
        append_address(text, *conversion, value->bits);
    else if (letter == 'c')
        append_as(text, conversion, "", letter, (int)value->bits);
    else if (value->kind != AICPU_ABI_REAL)
        append_integer(text, conversion, value);
    else if (value->size > sizeof(double))
        append_as(text, conversion, "L", letter, value->real);
    else
        append_as(text, conversion, "", letter, (double)value->real);
}

static const struct aicpu_abi_value *take_value(struct formatter *formatter)
{
    if (formatter->used < formatter->count)
        return &formatter->values[formatter->used++];
    record_mistake(formatter->text, "argument %u is missing", formatter->count + 1);
    return NULL;
}

/* amount = "*" | digit*. The result lies within INT_MAX of zero. */
static long long parse_amount(struct formatter *formatter, const char **cursor)
{
    long long amount = 0;
    if (**cursor == '*') {
        ++*cursor;
        const struct aicpu_abi_value *value = take_value(formatter);
        if (value && (value->kind == AICPU_ABI_SIGNED || value->kind == AICPU_ABI_UNSIGNED))
            amount = (long long)value->bits;
        else if (value)
            record_mistake(formatter->text, "* needs an integer, but argument %u is %s",
                           formatter->used, kinds[value->kind].noun);
    } else if (isdigit((unsigned char)**cursor)) {
        char *end;
        amount = strtoll(*cursor, &end, 10);
        *cursor = end;
    }
    return amount > INT_MAX ? INT_MAX : amount < -INT_MAX ? -INT_MAX : amount;
}

/* conversion = "%" flag* amount ["." amount] modifier* letter. Returns where it ends. */
static const char *parse_conversion(struct formatter *formatter, const char *percent,
                                    struct conversion *conversion)
{
    const char *cursor = percent + 1;
    *conversion = (struct conversion){ .precision = -1 };
    while (*cursor && strchr(FLAGS, *cursor))
        add_flag(conversion, *cursor++);
    conversion->width = parse_amount(formatter, &cursor);
    if (*cursor == '.') {
        cursor++;
        conversion->precision = parse_amount(formatter, &cursor);
    }
    if (*cursor == 'h')
        conversion->size = cursor[1] == 'h' ? 1 : 2;
    cursor += strspn(cursor, "hlLqjzt");
    conversion->letter = *cursor;
    return *cursor ? cursor + 1 : cursor;
}

/* Returns false if there is nothing to print for it. */
static bool convert(struct formatter *formatter, struct conversion conversion)
{
    struct aicpu_text *text = formatter->text;
    const char letter = conversion.letter;
    if (!letter) {
        record_mistake(text, "it ends inside a conversion; write %%%% for a percent sign");
        return false;
    }
    if (!strchr(LETTERS, letter)) {
        record_mistake(text, "there is no conversion %%%c; write %%%% for a percent sign",
                       isgraph((unsigned char)letter) ? letter : '?');
        return false;
    }
    const struct aicpu_abi_value *value = take_value(formatter);
    if (!value)
        return false;

    const struct kind *kind = &kinds[value->kind];
    if (!strchr(kind->letters, letter)) {
        record_mistake(text, "%%%c cannot print argument %u, which is %s", letter, formatter->used,
                       kind->noun);
        conversion = (struct conversion){ .precision = -1, .letter = kind->letters[0] };
    }
    if (llabs(conversion.width) > MAX_PADDING ||
        (conversion.precision > MAX_PADDING && letter != 's')) {
        record_mistake(text, "a width or precision is above %d", MAX_PADDING);
        conversion.width = 0;
        conversion.precision = -1;
    }
    append_value(text, &conversion, value);
    return true;
}

void aicpu_format(struct aicpu_text *text, const char *format, const struct aicpu_abi_value *values,
                  unsigned count)
{
    struct formatter formatter = { .text = text, .values = values, .count = count };
    text->length = 0;
    text->mistake[0] = '\0';
    for (;;) {
        const char *percent = strchrnul(format, '%');
        append(text, format, (size_t)(percent - format));
        if (!*percent)
            break;
        struct conversion conversion;
        format = parse_conversion(&formatter, percent, &conversion);
        if (conversion.letter == '%')
            append(text, "%", 1);
        else if (!convert(&formatter, conversion))
            append(text, percent, (size_t)(format - percent));
    }
    if (formatter.used < count)
        record_mistake(text, "argument %u has no conversion", formatter.used + 1);
}

void aicpu_format_observe(const char *format, const struct aicpu_abi_value *values, unsigned count,
                          uintptr_t code)
{
    struct aicpu_text unused = { 0 };
    struct formatter formatter = { .text = &unused, .values = values, .count = count };
    AICPU_OBSERVE(string_printed, format, SIZE_MAX, code);
    while ((format = strchr(format, '%'))) {
        struct conversion conversion;
        format = parse_conversion(&formatter, format, &conversion);
        if (!conversion.letter || !strchr(LETTERS, conversion.letter))
            continue;
        const struct aicpu_abi_value *value = take_value(&formatter);
        if (value && conversion.letter == 's' && value->kind == AICPU_ABI_TEXT && value->bits)
            AICPU_OBSERVE(string_printed, (const char *)(uintptr_t)value->bits,
                          conversion.precision < 0 ? SIZE_MAX : (size_t)conversion.precision, code);
    }
}
