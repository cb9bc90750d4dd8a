/* print.c: AscendC::printf and assert in kernels. The text is formatted first, and only then
 * written, so a bad argument faults while stdout is not locked. */
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/log.h"
#include "core/fault/guarded_run.h"
#include "core/state/observer.h"
#include "device/format.h"

/* What one run of a kernel may print, as on the device. */
#define OUTPUT_CAP ((size_t)1 << 20)

/* Longer texts are formatted a second time, on the heap. */
#define SHORT_TEXT 1024

#define QUOTED_FORMAT 80
#define REMEMBERED_FORMATS 251

/* Two formats that share a slot may be reported again, but none is missed. */
static bool is_first_mistake_in(const char *format)
{
    static _Atomic uint64_t reported[REMEMBERED_FORMATS];
    uint64_t hash = 1;
    for (; *format; format++)
        hash = hash * 1000003 + (unsigned char)*format;
    /* Relaxed: pairs with itself, and only picks the caller that reports. */
    return atomic_exchange_explicit(&reported[hash % REMEMBERED_FORMATS], hash,
                                    memory_order_relaxed) != hash;
}

static void report_mistake(const char *format, const char *mistake)
{
    if (!is_first_mistake_in(format))
        return;
    char quoted[2 * QUOTED_FORMAT + 1];
    char *end = quoted;
    for (size_t i = 0; *format && i < QUOTED_FORMAT; i++, format++) {
        if (*format == '\n')
            end = stpcpy(end, "\\n");
        else
            *end++ = *format;
    }
    *end = '\0';
    aicpu_log_warning("printf", "%s\n  in the format \"%s\"%s", mistake, quoted,
                      *format ? "..." : "");
}

/* Returns how many of `length` bytes may be printed. The host has no cap. */
static size_t charge(struct aicpu_run *run, size_t length)
{
    if (!run)
        return length;
    if (run->printed > OUTPUT_CAP)
        return 0;
    const size_t left = OUTPUT_CAP - run->printed;
    run->printed += length;
    if (length <= left)
        return length;
    aicpu_log_warning("printf", "a kernel printed more than 1 MiB in one run; the rest of its "
                                "output is dropped, as on the device");
    return left;
}

/* Through stdio, so that what the host printed earlier comes out first. */
static void write_now(const char *bytes, size_t length)
{
    const struct aicpu_run *run = aicpu_run_current();
    if (run && run->sink) {
        run->sink(bytes, length);
        return;
    }
    flockfile(stdout);
    fwrite(bytes, 1, length, stdout);
    fflush(stdout);
    funlockfile(stdout);
}

static void print_long(size_t length, const char *format, const struct aicpu_abi_value *values,
                       unsigned count)
{
    struct aicpu_text text = { .bytes = malloc(length + 1), .capacity = length + 1 };
    if (!text.bytes) {
        aicpu_log_warning("printf", "there is no memory left for %zu bytes of output", length);
        return;
    }
    aicpu_format(&text, format, values, count);
    write_now(text.bytes, text.length < length ? text.length : length);
    free(text.bytes);
}

void aicpu_abi_printf(const char *format, const struct aicpu_abi_value *values, unsigned count)
{
    struct aicpu_run *run = aicpu_run_current();
    if (!format) {
        report_mistake("", "the format is a null pointer");
        return;
    }
    if (aicpu_observers)
        aicpu_format_observe(format, values, count, (uintptr_t)__builtin_return_address(0));

    aicpu_cancel_disable();
    char bytes[SHORT_TEXT];
    struct aicpu_text text = { .bytes = bytes, .capacity = sizeof bytes };
    aicpu_format(&text, format, values, count);
    if (text.mistake[0])
        report_mistake(format, text.mistake);

    const size_t length = charge(run, text.length);
    if (length >= sizeof bytes)
        print_long(length, format, values, count);
    else if (length > 0)
        write_now(bytes, length);
    aicpu_cancel_enable();
}

void aicpu_abi_assert_failed(const char *expression, const char *file, unsigned line)
{
    const struct aicpu_abi_value values[] = {
        { .kind = AICPU_ABI_TEXT, .size = sizeof(char *), .bits = (uintptr_t)expression },
        { .kind = AICPU_ABI_TEXT, .size = sizeof(char *), .bits = (uintptr_t)file },
        { .kind = AICPU_ABI_UNSIGNED, .size = sizeof line, .bits = line },
    };
    aicpu_abi_printf("[ASSERT]` %s ' at %s:%u\n", values, sizeof values / sizeof values[0]);
    if (aicpu_run_current())
        aicpu_run_fail("assert(%s) is false at %s:%u", expression, file, line);
    aicpu_log_error("assert", "assert(%s) is false at %s:%u, on the host", expression, file, line);
    abort();
}
