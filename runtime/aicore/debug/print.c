#include "aicore/debug/print.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The text of one core. Only that core writes it, so it needs no lock. */
struct output {
    char *text;
    size_t length;
    size_t capacity;
};

/* If the host has no memory left, the text is dropped. */
static void append(struct output *output, const char *text, size_t length)
{
    if (output->length + length > output->capacity) {
        char *grown = realloc(output->text, 2 * (output->length + length));
        if (!grown)
            return;
        output->text = grown;
        output->capacity = 2 * (output->length + length);
    }
    memcpy(output->text + output->length, text, length);
    output->length += length;
}

/* With `has_prefix`, text that starts a line is preceded by the core's name, as in
 * "[AIV Block 3/8] ". The caller must have disabled cancellation. */
static void print_append(const struct aicore *core, const char *text, size_t length,
                         bool has_prefix)
{
    struct aicore_launch *launch = core->launch;
    pthread_mutex_lock(&launch->lock);
    if (!launch->outputs)
        launch->outputs = calloc(launch_core_count(launch), sizeof *launch->outputs);
    struct output *output = launch->outputs ? &launch->outputs[core->run] : NULL;
    pthread_mutex_unlock(&launch->lock);
    if (!output || !launch->kernel.prints)
        return;
    if (has_prefix && (!output->length || output->text[output->length - 1] == '\n')) {
        char prefix[64];
        const uint32_t count = launch->groups * (core->unit == UNIT_CUBE ? 1 : launch->vectors);
        append(output, prefix,
               (size_t)snprintf(prefix, sizeof prefix, "[%s Block %" PRIu32 "/%" PRIu32 "] ",
                                aicore_unit_name(core->unit), core->index, count));
    }
    append(output, text, length);
}

void print_format(const struct aicore *core, const char *format, ...)
{
    char text[256];
    va_list args;
    va_start(args, format);
    aicore_services->cancel_disable();
    (void)vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (*text)
        print_append(core, text, strlen(text), false);
    aicore_services->cancel_enable();
}

void print_collect(const char *text, size_t length)
{
    if (length <= MAX_PRINT_BYTES)
        print_append(aicore_current, text, length, true);
    else
        aicore_services->log_warning("printf", "a call of more than 30 KiB prints nothing");
}

void print_flush(struct aicore_launch *launch)
{
    if (!launch->outputs)
        return;
    flockfile(stdout);
    for (enum aicore_unit unit = UNIT_CUBE; unit <= UNIT_VECTOR; unit++) {
        for (uint32_t run = 0; run < launch_core_count(launch); run++) {
            const struct output *output = &launch->outputs[run];
            if (launch_unit_of(launch, run) != unit || !output->length)
                continue;
            fwrite(output->text, 1, output->length, stdout);
            if (output->text[output->length - 1] != '\n')
                putchar('\n');
            free(output->text);
        }
    }
    fflush(stdout);
    funlockfile(stdout);
    free(launch->outputs);
}
