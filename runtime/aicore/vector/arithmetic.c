/* vector.c: the vector unit's calls, and the rules on their operands. */
#include <string.h>

#include "aicore/numeric/dtype.h"
#include "aicore/memory/buffers.h"

/* What the unit takes in one step. */
#define REPEAT_SIZE 256
#define MAX_REPEATS 255

static char *need_operand(struct core *core, const struct aicpu_span *span, const char *role,
                          size_t size)
{
    return memory_need_in(core, span, CORE_UB, role, size, CORE_BLOCK);
}

/* A destination that starts inside a source overwrites what has yet to be read. */
static const char *need_source(struct core *core, const struct aicpu_span *span, const char *role,
                               size_t size, const char *to)
{
    const char *from = need_operand(core, span, role, size);
    CORE_NEED(to <= from || to >= from + size, "the destination overlaps %s in part", role);
    return from;
}

static bool has_work(const struct core *core, int64_t count)
{
    CORE_NEED(count >= 0, "the count is %" PRId64, count);
    return count && core_has_unit(core, CORE_VECTOR);
}

void aicpu_abi_core_vector(const struct aicpu_vector_call *call)
{
    struct core *core = CORE_ENTER(call->name);
    if (!has_work(core, call->count))
        return;
    const size_t unit = element_bytes(call->element, 1);
    const size_t size = unit * (size_t)call->count;
    char *to = need_operand(core, call->to, "the destination", size);
    const char *a = call->a ? need_source(core, call->a, "the first source", size, to) : NULL;
    const char *b = call->b ? need_source(core, call->b, "the second source", size, to) : a;
    if (!call->scalar) {
        element_combine(call->operation, call->element, to, a, b, size / unit);
        return;
    }

    _Alignas(CORE_BLOCK) char scalars[REPEAT_SIZE];
    for (size_t at = 0; at < sizeof scalars; at += unit)
        memcpy(scalars + at, call->scalar, unit);
    for (size_t done = 0; done < size; done += sizeof scalars) {
        const size_t part = size - done < sizeof scalars ? size - done : sizeof scalars;
        if (a)
            element_combine(call->operation, call->element, to + done, a + done, scalars,
                            part / unit);
        else
            memcpy(to + done, scalars, part);
    }
}

/* As a tree of neighbouring pairs, each rounded to the type. Leaves the result first. */
static void fold(const struct aicpu_vector_call *call, char *values, size_t count)
{
    const size_t unit = element_bytes(call->element, 1);
    for (size_t step = 1; step < count; step *= 2)
        for (size_t i = 0; i + step < count; i += 2 * step)
            element_combine(call->operation, call->element, values + i * unit, values + i * unit,
                            values + (i + step) * unit, 1);
}

void aicpu_abi_core_reduce(const struct aicpu_vector_call *call, const struct aicpu_reduction *how)
{
    struct core *core = CORE_ENTER(call->name);
    const size_t unit = element_bytes(call->element, 1);
    CORE_NEED(how->mask >= 0 && (size_t)how->mask * unit <= REPEAT_SIZE,
              "the mask, %" PRId32 ", is out of range: it is at most %zu", how->mask,
              REPEAT_SIZE / unit);
    CORE_NEED(how->repeats <= MAX_REPEATS, "repeatTime is at most %d", MAX_REPEATS);
    CORE_NEED(how->to_stride >= 0 && how->block_stride >= 0 && how->from_stride >= 0,
              "a stride is negative");
    if (!how->mask || !has_work(core, how->repeats))
        return;
    const size_t size = (size_t)how->mask * unit;
    const size_t blocks = core_divide_up(size, CORE_BLOCK);
    const size_t last = (size_t)how->repeats - 1;
    const size_t to_pitch = (size_t)how->to_stride * unit;
    const size_t from_pitch = (size_t)how->from_stride * CORE_BLOCK;
    const size_t block_pitch = (size_t)how->block_stride * CORE_BLOCK;
    char *to =
        memory_need_in(core, call->to, CORE_UB, "the destination", last * to_pitch + unit, unit);
    const char *from = need_operand(core, call->a, "the source",
                                    last * from_pitch + (blocks - 1) * block_pitch + CORE_BLOCK);
    for (size_t repeat = 0; repeat <= last; repeat++) {
        _Alignas(CORE_BLOCK) char values[REPEAT_SIZE];
        for (size_t block = 0; block < blocks; block++)
            memcpy(values + block * CORE_BLOCK, from + repeat * from_pitch + block * block_pitch,
                   CORE_BLOCK);
        fold(call, values, (size_t)how->mask);
        memcpy(to + repeat * to_pitch, values, unit);
    }
}

void aicpu_abi_core_cast(const struct aicpu_vector_call *call, enum aicpu_element from_element,
                         enum aicpu_rounding rounding)
{
    struct core *core = CORE_ENTER(call->name);
    if (!has_work(core, call->count))
        return;
    const size_t count = (size_t)call->count;
    const enum aicpu_element element = call->element;
    char *to = need_operand(core, call->to, "the destination", element_bytes(element, count));
    const char *from =
        need_source(core, call->a, "the source", element_bytes(from_element, count), to);
    CORE_NEED(element_bits(element) <= element_bits(from_element) || from < to ||
                  from >= to + element_bytes(element, count) - element_bytes(from_element, count),
              "the destination is wider than the source, and overwrites it");

    const bool is_apart = from >= to + element_bytes(element, count) || from < to;
    if (is_apart && element == AICPU_E_FLOAT && element_bits(from_element) == 16 &&
        element_is_real(from_element)) {
        element_widen((float *)to, from, from_element, count);
    } else if (is_apart && from_element == AICPU_E_FLOAT && element_bits(element) == 16 &&
               element_is_real(element) && rounding <= AICPU_ROUND_EVEN) {
        element_narrow(to, (const float *)from, element, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            const long double value = element_get(from, from_element, i);
            const bool makes_whole = element == from_element && rounding != AICPU_ROUND_NONE;
            element_put(to, element, i, makes_whole ? element_round(value, rounding) : value,
                        rounding);
        }
    }
}
