#include "aicore/simd/reduce.h"

#include <math.h>
#include <string.h>

#include "aicore/numeric/integer.h"
#include "aicore/simd/convert.h"
#include "aicore/simd/reduce_loops.h"

/* How many elements are worked on at a time, on the stack. */
#define CHUNK 2048

#define FLOATS_PER_REPEAT 64

/* find_extreme() takes a multiple of this many values. */
#define SEARCH_STEP ((size_t)2 * FOLD_PADDING)

static enum fold fold_of(const struct reduction *how)
{
    if (how->kind != AICORE_REDUCE_SUM)
        return how->kind == AICORE_REDUCE_MAX ? FOLD_MAX : FOLD_MIN;
    if (how->dtype == AICORE_DTYPE_FLOAT)
        return FOLD_ADD;
    return how->saturates ? FOLD_ADD_SATURATED_HALF : FOLD_ADD_HALF;
}

uint64_t reduce_identity(const struct reduction *how)
{
    /* The identity of a sum is -0, because adding +0 would change a -0. */
    static const uint64_t floats[] = { 0x80000000, 0xFF800000, 0x7F800000 };
    static const uint64_t halves[] = { 0x8000, 0xFC00, 0x7C00 };
    const size_t bits = dtype_bits(how->dtype);
    const uint64_t sign = (uint64_t)dtype_infos[how->dtype].is_signed << (bits - 1);
    const uint64_t integers[] = { 0, sign, UINT64_MAX >> (64 - bits) ^ sign };
    uint64_t word = (how->dtype == AICORE_DTYPE_FLOAT  ? floats
                     : how->dtype == AICORE_DTYPE_HALF ? halves
                                                       : integers)[how->kind];
    for (size_t filled = bits; filled < 64; filled *= 2)
        word |= word << filled;
    return word;
}

/* Only dav-3510 reduces integers, so this does not need to be quick. A sum wraps around. */
static size_t reduce_integers(const struct reduction *how, void *to, const char *from, size_t count)
{
    const size_t size = dtype_bytes(how->dtype, 1);
    const uint64_t sign = (uint64_t)dtype_infos[how->dtype].is_signed << (8 * size - 1);
    uint64_t result = 0;
    size_t place = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        memcpy(&value, from + i * size, size);
        /* With the sign bit flipped, signed numbers are in the order of unsigned ones. */
        const bool is_better = how->kind == AICORE_REDUCE_MAX ? (value ^ sign) > (result ^ sign)
                                                              : (value ^ sign) < (result ^ sign);
        if (how->kind == AICORE_REDUCE_SUM) {
            result += (value ^ sign) - sign;
        } else if (is_better || !i) {
            result = value;
            place = i;
        }
    }
    memcpy(to, &result, dtype_bytes(how->result, 1));
    return place;
}

static const float *as_floats(float *room, const void *from, enum aicore_dtype dtype, size_t count)
{
    if (dtype == AICORE_DTYPE_FLOAT)
        return from;
    convert_to_float(room, from, dtype, count);
    return room;
}

static void store_floats(const struct reduction *how, void *to, const float *values, size_t count)
{
    if (how->dtype == AICORE_DTYPE_FLOAT)
        memcpy(to, values, count * sizeof *values);
    else
        convert_from_float(to, values, how->dtype, count);
    if (how->saturates)
        convert_to_finite(to, how->dtype, count);
}

static void reduce_chunk(const struct reduction *how, void *to, uint32_t *indexes, const void *from,
                         size_t count, size_t width)
{
    const struct reduce_loops *loops = CHOSEN_VARIANT(reduce_loops);
    const size_t groups = count >> __builtin_ctzll(width);
    _Alignas(64) float room[CHUNK];
    _Alignas(64) float results[CHUNK / 2];
    const float *values = as_floats(room, from, how->dtype, count);
    if (how->kind == AICORE_REDUCE_SUM || width < FLOATS_PER_REPEAT ||
        !loops->extremes(fold_of(how), results, values, groups, width))
        loops->tree(fold_of(how), results, values, count, width);
    for (size_t i = 0; indexes && i < groups; i++)
        indexes[i] = (uint32_t)loops->find(values + i * width, results[i]);
    store_floats(how, to, results, groups);
}

void reduce_groups(const struct reduction *how, void *to, uint32_t *indexes, const void *from,
                   size_t count, size_t width)
{
    const bool is_floating = dtype_is_floating(how->dtype);
    for (size_t done = 0; done < count; done += is_floating ? CHUNK : width) {
        const size_t group = done >> __builtin_ctzll(width);
        char *result = (char *)to + dtype_bytes(how->result, group);
        const char *part = (const char *)from + dtype_bytes(how->dtype, done);
        if (is_floating) {
            reduce_chunk(how, result, indexes ? indexes + group : NULL, part,
                         min_size(count - done, CHUNK), width);
            continue;
        }
        const size_t place = reduce_integers(how, result, part, width);
        if (indexes)
            indexes[group] = (uint32_t)place;
    }
}

/* A reduction that is under way. */
struct total {
    float value;
    size_t place; /* of an extreme */
    size_t count; /* of the values so far */
};

static inline void extend(struct total *total, enum fold fold, const float *values, size_t count)
{
    const bool is_sum = fold != FOLD_MAX && fold != FOLD_MIN;
    size_t skipped = 0;
    if (!total->count) {
        skipped = is_sum || count < SEARCH_STEP ? 1 : count - count % SEARCH_STEP;
        total->place =
            skipped > 1 ? CHOSEN_VARIANT(reduce_loops)->find_extreme(fold, values, skipped) : 0;
        total->value = values[total->place];
    }
    if (is_sum) {
        total->value = CHOSEN_VARIANT(reduce_loops)
                           ->add_in_order(fold, total->value, values + skipped, count - skipped);
    } else {
        for (size_t i = skipped; i < count; i++) {
            const float best = total->value;
            if (__builtin_expect(!(fold == FOLD_MAX ? best >= values[i] : best <= values[i]), 0) &&
                !isnan(best)) {
                total->value = values[i];
                total->place = total->count + i;
            }
        }
    }
    total->count += count;
}

size_t reduce_in_order(const struct reduction *how, void *to, const void *from, size_t count)
{
    if (!dtype_is_floating(how->dtype))
        return reduce_integers(how, to, from, count);
    struct total total = { 0 };
    float room[CHUNK];
    while (total.count < count) {
        const size_t part = min_size(count - total.count, CHUNK);
        const char *next = (const char *)from + dtype_bytes(how->dtype, total.count);
        extend(&total, fold_of(how), as_floats(room, next, how->dtype, part), part);
    }
    store_floats(how, to, &total.value, 1);
    return total.place;
}

size_t reduce_find_float(const float *from, float extreme)
{
    return CHOSEN_VARIANT(reduce_loops)->find(from, extreme);
}

float reduce_floats(enum aicore_reduction kind, const float *from, size_t count)
{
    static const float identities[] = { -0.0F, -INFINITY, INFINITY };
    const struct reduce_loops *loops = CHOSEN_VARIANT(reduce_loops);
    const enum fold fold = fold_of(&(struct reduction){ kind, .dtype = AICORE_DTYPE_FLOAT });
    _Alignas(64) float results[CHUNK / 2];
    struct total total = { 0 };
    for (size_t part; count >= FLOATS_PER_REPEAT; from += part, count -= part) {
        part = min_size(count - count % FLOATS_PER_REPEAT, CHUNK);
        const bool is_done =
            kind != AICORE_REDUCE_SUM && loops->extremes(fold, results, from, 1, part);
        if (!is_done)
            loops->tree(fold, results, from, part, FLOATS_PER_REPEAT);
        extend(&total, fold, results, is_done ? 1 : part / FLOATS_PER_REPEAT);
    }
    if (count) {
        for (size_t i = 0; i < FLOATS_PER_REPEAT; i++)
            results[i] = identities[kind];
        memcpy(results, from, count * sizeof *from);
        loops->tree(fold, results, results, FLOATS_PER_REPEAT, FLOATS_PER_REPEAT);
        extend(&total, fold, results, 1);
    }
    return total.value;
}
