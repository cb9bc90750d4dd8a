#include "aicore/undefined/replay.h"

#include "aicore/memory/buffers.h"
#include "aicore/undefined/operand.h"

/* An image of a buffer, which has one byte of the cause of each of its bytes. */
struct plane {
    char *bytes;
    unsigned shift;
    aicpu_cause *entries; /* the next ones of the operand that is being walked */
};

static void put_span(const struct footprint *operand, struct span span, void *context)
{
    struct plane *plane = context;
    const struct extent extent = span_extent(operand, span);
    char *bytes = plane->bytes + operand->view->address;
    for (int64_t at = extent.start; at < extent.end; at++)
        bytes[at] = (char)(*plane->entries++ >> plane->shift);
}

static void take_span(const struct footprint *operand, struct span span, void *context)
{
    struct plane *plane = context;
    const struct extent extent = span_extent(operand, span);
    const char *bytes = plane->bytes + operand->view->address;
    for (int64_t at = extent.start; at < extent.end; at++)
        *plane->entries++ |= (aicpu_cause)((uint8_t)bytes[at] << plane->shift);
}

static char *image_of(struct aicore *core, enum aicore_buffer buffer, unsigned slot)
{
    return scratch_array(core, slot, buffer_capacity(core->arch, buffer) / sizeof(uint32_t));
}

void undefined_replay(struct aicore *core, const struct footprint *to,
                      const struct footprint *sources, size_t count, byte_mover *move,
                      const void *context)
{
    size_t first = 0;
    while (aicore_check_hooks() && first < count && operand_is_defined(core, &sources[first]))
        first++;
    if (!aicore_check_hooks() || first == count)
        return;
    const struct causes result = operand_blank(core, to, SCRATCH_RESULT_CAUSES);
    char *from_image = image_of(core, sources[first].buffer, SCRATCH_VALUES);
    char *to_image = image_of(core, to->buffer, SCRATCH_OWN_VALUES);
    for (unsigned shift = 0; shift < 8 * sizeof(aicpu_cause); shift += 8) {
        for (const struct footprint *from = sources; from < sources + count; from++)
            if (from->run)
                footprint_walk(from, put_span,
                               &(struct plane){ from_image, shift,
                                                operand_load(core, from, SCRATCH_CAUSES).entries });
        move(to_image, from_image, context);
        footprint_walk(to, take_span, &(struct plane){ to_image, shift, result.entries });
    }
    operand_store(core, to, result.entries, NULL);
}
