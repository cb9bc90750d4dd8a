/* output.c: what cores print. It comes out when the launch ends, core by core. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/numeric/dtype.h"
#include "aicore/state/launch.h"
#include "aicore/memory/buffers.h"

#define MAX_CALL (30 << 10)

struct output {
    char *text;
    size_t length;
    size_t capacity;
};

/* Text that there is no memory for is dropped. */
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

/* Needs a shield. */
static void add(const struct core *core, const char *text, size_t length, bool has_prefix)
{
    struct gang *gang = core->gang;
    pthread_mutex_lock(&gang->lock);
    if (!gang->outputs)
        gang->outputs = calloc(gang_size(gang), sizeof *gang->outputs);
    struct output *output = gang->outputs ? &gang->outputs[core->run] : NULL;
    pthread_mutex_unlock(&gang->lock);
    if (!output || !gang->kernel.prints)
        return;
    if (has_prefix && (!output->length || output->text[output->length - 1] == '\n')) {
        char prefix[64];
        const uint32_t count = gang->groups * (core->unit == CORE_CUBE ? 1 : gang->vectors);
        append(output, prefix,
               (size_t)snprintf(prefix, sizeof prefix, "[%s Block %" PRIu32 "/%" PRIu32 "] ",
                                gang_unit_name(core->unit), core->index, count));
    }
    append(output, text, length);
}

void output_collect(const char *text, size_t length)
{
    if (length <= MAX_CALL)
        add(core_current, text, length, true);
    else
        core_runtime->log_warning("printf", "a call of more than 30 KiB prints nothing");
}

void output_flush(struct gang *gang)
{
    if (!gang->outputs)
        return;
    flockfile(stdout);
    for (enum core_unit unit = CORE_CUBE; unit <= CORE_VECTOR; unit++) {
        for (uint32_t run = 0; run < gang_size(gang); run++) {
            const struct output *output = &gang->outputs[run];
            if (gang_unit_of(gang, run) != unit || !output->length)
                continue;
            fwrite(output->text, 1, output->length, stdout);
            if (output->text[output->length - 1] != '\n')
                putchar('\n');
            free(output->text);
        }
    }
    fflush(stdout);
    funlockfile(stdout);
    free(gang->outputs);
}

void aicpu_abi_core_dump(const struct aicpu_span *tensor, enum aicpu_element element,
                         uint32_t description, uint32_t count)
{
    struct core *core = CORE_ENTER("DumpTensor");
    const enum core_buffer buffer = memory_buffer_of(tensor->position);
    CORE_NEED(buffer <= CORE_L1 || buffer == CORE_L0C, "it cannot read %s", memory_name(buffer));
    const size_t size = element_bytes(element, count);
    const char *data = memory_need(core, tensor, "the tensor", size, 1);
    memory_note(core, tensor, data, size, AICPU_DMA_READ);

    char text[256];
    core_runtime->cancel_disable();
    add(core, text,
        (size_t)snprintf(text, sizeof text,
                         "DumpTensor: desc=%" PRIu32 ", addr=%" PRIx64
                         ", data_type=%s, position=%s, dump_size=%" PRIu32 "\n[",
                         description, aicpu_abi_core_address(tensor), element_name(element),
                         memory_name(buffer), count),
        false);
    for (uint32_t i = 0; i < count; i++)
        add(core, text,
            (size_t)snprintf(text, sizeof text, "%s%.*Lf", i ? ", " : "",
                             element_is_real(element) ? 6 : 0, element_get(data, element, i)),
            false);
    add(core, "]\n", 2, false);
    core_runtime->cancel_enable();
}

void aicpu_abi_core_stop(const char *expression)
{
    if (!core_current)
        abort();
    CORE_ENTER(expression ? "assert" : "Trap");
    if (expression)
        core_fail("%s is false", expression);
    core_fail("the kernel stopped itself");
}
