#include "aicore/reduce/source.h"

#include <string.h>

#include "aicore/numeric/integer.h"

#define REPEAT_WORDS (REPEAT_BYTES / sizeof(uint64_t))

/* How many repeats are gathered on the stack at a time. */
#define BATCH 16

static bool is_stride(int32_t stride)
{
    return stride >= 0 && stride <= UINT16_MAX;
}

void source_open(struct source *source, const struct aicore *core,
                 const struct aicore_vector_call *call, const struct lanes *lanes,
                 enum aicore_reduction kind)
{
    const enum aicore_dtype dtype = call->a.dtype;
    const bool saturates = dtype == AICORE_DTYPE_HALF && !(core->control & CONTROL_KEEPS_INF_NAN);
    source->how = (struct reduction){ kind, dtype, call->to.dtype, saturates };
    source->lanes = lanes;
    source->operand = &call->a;
    /* A single repeat makes no use of the strides between repeats. */
    AICORE_REQUIRE(is_stride(call->a.block_stride) &&
                       (source->lanes->repeats < 2 ||
                        (is_stride(call->a.repeat_stride) && is_stride(call->to.repeat_stride))),
                   "a stride is negative, or above %d", UINT16_MAX);
}

bool source_is_contiguous(const struct source *source)
{
    const struct aicore_vector_operand *operand = source->operand;
    return !operand->has_strides || (operand->block_stride == 1 &&
                                     (operand->repeat_stride == REPEAT_BYTES / DATA_BLOCK_BYTES ||
                                      source->lanes->repeats == 1));
}

size_t source_enabled_lanes(const struct source *source)
{
    const struct lanes *lanes = source->lanes;
    if (!lanes->has_gaps)
        return lanes->used;
    return (size_t)__builtin_popcountll(lanes->mask[0]) +
           (size_t)__builtin_popcountll(lanes->mask[1]);
}

/* Sets every bit of the lanes that a repeat has enabled. */
static void mark_enabled(const struct source *source, size_t used, uint64_t marks[REPEAT_WORDS])
{
    const size_t size = dtype_bytes(source->how.dtype, 1);
    memset(marks, 0, REPEAT_BYTES);
    memset(marks, 0xFF, used * size);
    for (size_t lane = 0; source->lanes->has_gaps && lane < used; lane++)
        if (!lane_is_enabled(source->lanes, lane))
            memset((char *)marks + lane * size, 0, size);
}

void source_load(const struct source *source, size_t first, size_t count, struct repeat *to)
{
    const struct lanes *lanes = source->lanes;
    const uint64_t identity = reduce_identity(&source->how);
    uint64_t marks[REPEAT_WORDS] = { 0 };
    for (size_t i = 0, marked = SIZE_MAX; i < count; i++) {
        const size_t used = lanes_used_in(lanes, first + i);
        vector_load(lanes, source->operand, source->data, first + i, &to[i]);
        if (used == lanes->per_repeat && !lanes->has_gaps)
            continue;
        if (used != marked)
            mark_enabled(source, marked = used, marks);
        for (size_t w = 0; w < REPEAT_WORDS; w++) {
            uint64_t word;
            memcpy(&word, to[i].bytes + w * sizeof word, sizeof word);
            word = (word & marks[w]) | (identity & ~marks[w]);
            memcpy(to[i].bytes + w * sizeof word, &word, sizeof word);
        }
    }
}

/* If the extreme is the identity, the search may stop at a lane that is not enabled. */
static uint32_t enabled_from(const struct lanes *lanes, uint32_t lane)
{
    while (!lane_is_enabled(lanes, lane))
        lane++;
    return lane;
}

/* How many of the first repeats are one array, with every lane enabled. */
static size_t plain_repeats(const struct source *source)
{
    const struct lanes *lanes = source->lanes;
    if (!source_is_contiguous(source) || lanes->has_gaps || lanes->used != lanes->per_repeat)
        return 0;
    return lanes->repeats - (lanes->last_used != lanes->used);
}

static void reduce_repeats(const struct source *source, size_t first, size_t end, size_t width,
                           char *results, uint32_t *indexes)
{
    const struct lanes *lanes = source->lanes;
    const size_t result_bytes =
        dtype_bytes(source->how.result, lanes->per_repeat >> __builtin_ctzll(width));
    const size_t plain_end = min_size(plain_repeats(source), end);
    struct repeat batch[BATCH];
    for (size_t repeat = first, count; repeat < end; repeat += count) {
        const void *from = batch;
        if (repeat < plain_end) {
            count = plain_end - repeat;
            from = source->data + repeat * REPEAT_BYTES;
        } else {
            count = min_size(end - repeat, BATCH);
            source_load(source, repeat, count, batch);
        }
        reduce_groups(&source->how, results + (repeat - first) * result_bytes,
                      indexes ? indexes + (repeat - first) : NULL, from, count * lanes->per_repeat,
                      width);
    }
    for (size_t i = 0; indexes && lanes->has_gaps && i < end - first; i++)
        indexes[i] = enabled_from(lanes, indexes[i]);
}

void source_reduce(const struct source *source, size_t width, char *results, uint32_t *indexes)
{
    reduce_repeats(source, 0, source->lanes->repeats, width, results, indexes);
}

struct reduction_register source_find_extreme(const struct source *source, const char *results)
{
    const size_t per_repeat = source->lanes->per_repeat;
    struct reduction_register extreme = { .dtype = source->how.dtype };
    const size_t repeat =
        reduce_in_order(&source->how, &extreme.value, results, source->lanes->repeats);
    if (extreme.dtype == AICORE_DTYPE_FLOAT && repeat < plain_repeats(source)) {
        const float *lanes = (const float *)(const void *)source->data + repeat * per_repeat;
        float value;
        memcpy(&value, &extreme.value, sizeof value);
        extreme.index = (uint32_t)reduce_find_float(lanes, value);
    } else {
        reduce_repeats(source, repeat, repeat + 1, per_repeat, (char *)&extreme.value,
                       &extreme.index);
    }
    extreme.index += (uint32_t)(repeat * per_repeat);
    return extreme;
}
