#include "aicore/undefined/arithmetic.h"

#include <string.h>

#include "aicore/memory/buffers.h"
#include "aicore/numeric/dtype.h"
#include "aicore/simd/elementwise.h"

/* One source of an operation, and what it is combined with. */
struct pair {
    const struct elementwise_job *job;
    const struct footprint *source, *other; /* `other` is NULL for a scalar */
    aicpu_cause *entries;
    size_t count, size; /* of the entries, and of an element */
};

/* The values of the other operand, in the same order, and which of them are undefined. */
struct partner {
    const uint8_t *values;
    const aicpu_cause *causes; /* NULL for a scalar */
};

static struct partner load_partner(struct aicore *core, const struct pair *pair)
{
    if (!pair->other)
        return (struct partner){ (const uint8_t *)pair->job->b, NULL };
    return (struct partner){ operand_values(core, pair->other, SCRATCH_VALUES),
                             operand_load(core, pair->other, SCRATCH_OTHER_CAUSES).entries };
}

/* A byte counts as defined if the other operand decides any of its bits. */
static void filter_bits(struct aicore *core, const struct pair *pair, uint8_t neutral)
{
    const struct partner other = load_partner(core, pair);
    for (size_t i = 0; i < pair->count; i++)
        if (other.causes ? !other.causes[i] && other.values[i] != neutral
                         : other.values[i % pair->size] != neutral)
            pair->entries[i] = 0;
}

/* A NaN or an infinity survives both x * 0 and x - x. Fresh local memory is a NaN, so a value that
 * is finite here has as a rule come from integers or from a clamp, and is finite on the device. */
static bool is_finite(const uint8_t *element, enum aicore_dtype dtype)
{
    if (!dtype_is_floating(dtype))
        return true;
    const unsigned exponent = dtype == AICORE_DTYPE_HALF ? 0x7C00 : 0x7F80;
    uint16_t top;
    memcpy(&top, element + dtype_bytes(dtype, 1) - sizeof top, sizeof top);
    return (top & exponent) != exponent;
}

static bool is_zero(const uint8_t *element, size_t size)
{
    uint64_t bits = 0;
    memcpy(&bits, element, size);
    return !bits;
}

/* Clears each finite element. With `factor`, only those which it multiplies by a defined zero. */
static void filter_finite(struct aicore *core, const struct pair *pair,
                          const struct partner *factor)
{
    const uint8_t *values = operand_values(core, pair->source, SCRATCH_OWN_VALUES);
    for (size_t i = 0; i < pair->count; i += pair->size) {
        if (!pair->entries[i] && !pair->entries[i + pair->size - 1])
            continue;
        const bool vanishes =
            !factor || (factor->causes ? !any_cause(factor->causes + i, pair->size) &&
                                             is_zero(factor->values + i, pair->size)
                                       : is_zero(factor->values, pair->size));
        if (vanishes && is_finite(values + i, pair->job->from_dtype))
            fill_causes(pair->entries + i, pair->size, 0);
    }
}

static bool are_same(const struct footprint *a, const struct footprint *b)
{
    return b && a->data == b->data && a->run == b->run &&
           memcmp(a->loops, b->loops, sizeof a->loops) == 0;
}

/* A byte of the result is undefined only if all its bits come from bytes that are. */
static void shift(const struct pair *pair, bool goes_left)
{
    const int64_t width = 8 * (int64_t)pair->size;
    const int64_t distance = (uint8_t)pair->job->b[0];
    for (aicpu_cause *element = pair->entries; element < pair->entries + pair->count;
         element += pair->size) {
        aicpu_cause before[sizeof(uint64_t)];
        memcpy(before, element, pair->size * sizeof *before);
        for (int64_t bit = 0; bit < width; bit += 8) {
            const int64_t from = goes_left ? bit - distance : bit + distance;
            element[bit / 8] =
                from >= 0 && from + 8 <= width && before[(from + 7) / 8] ? before[from / 8] : 0;
        }
    }
}

static void clamp(const struct pair *pair)
{
    for (size_t i = 0; i < pair->count; i++)
        pair->entries[i] |= pair->entries[i] ? AICPU_CAUSE_CLAMPED : 0;
}

void arithmetic_filter(struct aicore *core, const struct instruction *instruction,
                       const struct footprint *source, struct causes causes)
{
    /* The operands are the destination, and then one or two sources. */
    const struct footprint *operands = instruction->operands;
    if (source == operands)
        return;
    const struct footprint *other =
        instruction->operand_count == 3 ? &operands[source == &operands[1] ? 2 : 1] : NULL;
    const struct pair pair = {
        instruction->arithmetic, source,       other,
        causes.entries,          causes.count, entries_per_element(source),
    };
    switch (pair.job->operation) {
    case AICORE_OP_AND:
    case AICORE_OP_OR:
        filter_bits(core, &pair, pair.job->operation == AICORE_OP_AND ? 0xFF : 0);
        break;
    case AICORE_OP_MUL:
    case AICORE_OP_MUL_ADD_DST:
    case AICORE_OP_AXPY: {
        const struct partner factor = load_partner(core, &pair);
        filter_finite(core, &pair, &factor);
        break;
    }
    case AICORE_OP_SUB:
        if (are_same(source, other))
            filter_finite(core, &pair, NULL);
        break;
    case AICORE_OP_SHIFT_LEFT:
    case AICORE_OP_SHIFT_RIGHT:
    case AICORE_OP_SHIFT_AND_ROUND:
        shift(&pair, pair.job->operation == AICORE_OP_SHIFT_LEFT);
        break;
    case AICORE_OP_MIN:
    case AICORE_OP_MAX:
        clamp(&pair);
        break;
    default:
        break;
    }
}
