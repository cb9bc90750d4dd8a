#include "aicore/undefined/flow.h"

#include "aicore/memory/buffers.h"
#include "aicore/numeric/integer.h"
#include "aicore/undefined/arithmetic.h"
#include "aicore/undefined/compare_register.h"
#include "aicore/undefined/operand.h"

static void report(const struct aicore *core, enum aicpu_use_kind kind, aicpu_cause cause,
                   const struct footprint *operand, size_t entry)
{
    const struct aicpu_undefined_use use = { kind, cause, buffer_name(operand->buffer),
                                             operand_address_of(operand, entry) };
    undefined_hooks()->uses(&use, running_call(core));
}

/* An element is undefined only if all of its bytes are. Returns the entry at which the first such
 * element starts, or the count. It skips elements whose cause has any of the `harmless` bits. */
static size_t find_element(struct causes causes, size_t size, unsigned harmless)
{
    size_t at = any_cause(causes.entries, causes.count) ? 0 : causes.count;
    while (at < causes.count &&
           (!common_cause(causes.entries + at, size) || causes.entries[at] & harmless))
        at += size;
    return at;
}

static void check_use(struct aicore *core, const struct footprint *operand,
                      enum aicpu_use_kind kind)
{
    if (operand->buffer == BUFFER_GM || operand_is_defined(core, operand))
        return;
    const struct causes causes = operand_load(core, operand, SCRATCH_CAUSES);
    /* A scalar may be a struct, of which the kernel uses only some fields. */
    const size_t size = kind == AICPU_USE_AS_SCALAR ? causes.count : entries_per_element(operand);
    const size_t at =
        find_element(causes, size, kind == AICPU_USE_AS_INDEX ? AICPU_CAUSE_CLAMPED : 0);
    if (at < causes.count)
        report(core, kind, causes.entries[at], operand, at);
}

void undefined_check_index(struct aicore *core, const struct footprint *indices)
{
    check_use(core, indices, indices->is_pattern ? AICPU_USE_AS_PATTERN : AICPU_USE_AS_INDEX);
}

aicpu_cause undefined_find(struct aicore *core, const struct footprint *operand)
{
    if (operand_is_defined(core, operand))
        return 0;
    const struct causes causes = operand_load(core, operand, SCRATCH_CAUSES);
    const size_t at = find_element(causes, entries_per_element(operand), 0);
    return at < causes.count ? causes.entries[at] : 0;
}

void undefined_check_register(const struct aicore *core, aicpu_cause cause)
{
    if (cause)
        undefined_hooks()->uses(
            &(struct aicpu_undefined_use){ AICPU_USE_AS_SCALAR, .cause = cause },
            running_call(core));
}

static size_t group_entries(const struct footprint *operand)
{
    return (operand->group ? operand->group : 1) * entries_per_element(operand);
}

/* A result keeps the first cause that reaches it, so the destination's own comes first. */
static void merge_entries(struct causes result, struct causes source)
{
    const size_t count = min_size(result.count, source.count);
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        result.entries[i] = result.entries[i] ? result.entries[i] : source.entries[i];
}

/* The source reaches `size` entries of each group of the result, from the entry `first` on. */
static void merge_groups(struct causes result, const struct footprint *to, struct causes source,
                         const struct footprint *from, size_t first, size_t size)
{
    const size_t to_step = group_entries(to);
    const size_t step = group_entries(from);
    for (size_t in = 0, out = first; in < source.count && out < result.count;
         in += step, out += to_step) {
        const struct causes group = { source.entries + in, min_size(step, source.count - in) };
        const size_t at = find_element(group, entries_per_element(from), 0);
        if (at < group.count && !result.entries[out])
            fill_causes(result.entries + out, min_size(size, result.count - out),
                        group.entries[at]);
    }
}

/* Between elements of one size, each byte goes its own way. Kernels move small types as large ones,
 * so the end of the data may lie inside an element. */
static bool is_bytewise(const struct footprint *to, const struct footprint *from)
{
    return to == from ||
           (footprint_bits(to) == footprint_bits(from) && to->group <= 1 && from->group <= 1);
}

static bool is_source(const struct footprint *operand)
{
    return operand->run && (operand->access == ACCESS_READ || operand->access == ACCESS_UPDATE);
}

/* Returns false if the store has been reported. A part of a store may be padding, which is harmless
 * if nothing looks at its target later. So such a part only makes that target undefined. */
static bool check_atomic(const struct aicore *core, const struct footprint *from,
                         struct causes source)
{
    const aicpu_cause cause = common_cause(source.entries, source.count);
    if (cause)
        report(core, AICPU_USE_IN_ATOMIC, cause, from, 0);
    return !cause;
}

static void flow_by_group(struct aicore *core, const struct instruction *instruction,
                          const struct footprint *to, struct causes result)
{
    const bool is_atomic = to->buffer == BUFFER_GM && to->access == ACCESS_UPDATE;
    const size_t part = group_entries(to) / (instruction->flow == FLOW_INTO_HALVES ? 2 : 1);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *from = &instruction->operands[i];
        if (!is_source(from) || (from != to && footprint_writes(from)) ||
            operand_is_defined(core, from))
            continue;
        const struct causes source = operand_load(core, from, SCRATCH_CAUSES);
        if (is_atomic && from != to && !check_atomic(core, from, source))
            continue;
        /* Such a source has no group for each group of the result, so its flow is not known. */
        if (divide_up(source.count, group_entries(from)) !=
            divide_up(result.count, group_entries(to)))
            continue;
        if (instruction->arithmetic)
            arithmetic_filter(core, instruction, from, source);
        if (is_bytewise(to, from))
            merge_entries(result, source);
        else
            merge_groups(result, to, source, from,
                         instruction->flow == FLOW_INTO_HALVES ? (i - 1) * part : 0, part);
    }
}

static void flow_by_selector(struct aicore *core, const struct instruction *instruction,
                             struct causes result)
{
    const struct footprint *operands = instruction->operands;
    const struct footprint selector =
        operands[3].view ? operands[3] : in_compare_register(core, operands[3]);
    const size_t size = entries_per_element(&operands[0]);
    const uint8_t *bits = operand_values(core, &selector, SCRATCH_VALUES);
    for (size_t side = 1; side <= 2; side++) {
        if (operand_is_defined(core, &operands[side]))
            continue;
        const struct causes source = operand_load(core, &operands[side], SCRATCH_CAUSES);
        for (size_t lane = 0, at = 0; at < result.count; lane++)
            for (const size_t end = at + size; at < end; at++)
                if (bits[lane] == (side == 1))
                    result.entries[at] = source.entries[at];
    }
    if (operand_is_defined(core, &selector))
        return;
    /* A comparison and a selection together may be a clamp. */
    const struct causes choices = operand_load(core, &selector, SCRATCH_CAUSES);
    for (size_t lane = 0; lane < result.count / size; lane++)
        if (choices.entries[lane])
            fill_causes(result.entries + lane * size, size,
                        choices.entries[lane] | AICPU_CAUSE_CLAMPED);
}

/* Checks the operands whose use matters. Returns whether any source may pass on undefined data. */
static bool check_sources(struct aicore *core, const struct instruction *instruction)
{
    const struct local_range compare_register = { SHADOW_COMPARE_REGISTER, 0, DATA_BLOCK_BYTES };
    bool has_undefined = instruction->flow == FLOW_SELECT && !instruction->operands[3].view &&
                         !local_is_defined(core, compare_register);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *operand = &instruction->operands[i];
        if (operand->run && operand->access == ACCESS_READ_INDEX)
            undefined_check_index(core, operand);
        else if (operand->run && operand->access == ACCESS_READ && instruction->pipe == PIPE_S)
            check_use(core, operand, AICPU_USE_AS_SCALAR);
        else if (is_source(operand) && instruction->flow != FLOW_UNKNOWN && !has_undefined)
            has_undefined = !operand_is_defined(core, operand);
    }
    return has_undefined;
}

static bool is_result(const struct footprint *operand)
{
    return operand->run && (operand->access == ACCESS_WRITE || operand->access == ACCESS_UPDATE);
}

/* Returns the causes of all results, one after another. A result may overwrite a source, so none is
 * stored until all are known. */
static const aicpu_cause *find_results(struct aicore *core, const struct instruction *instruction)
{
    const struct footprint *end = instruction->operands + instruction->operand_count;
    size_t count = 0;
    for (const struct footprint *to = instruction->operands; to < end; to++)
        count += is_result(to) ? operand_entry_count(to) : 0;
    aicpu_cause *all = scratch_array(core, SCRATCH_RESULT_CAUSES, count / 2 + 1);
    fill_causes(all, count, 0);
    struct causes result = { all, 0 };
    for (const struct footprint *to = instruction->operands; to < end; to++) {
        if (!is_result(to))
            continue;
        result = (struct causes){ result.entries + result.count, operand_entry_count(to) };
        if (instruction->flow == FLOW_SELECT)
            flow_by_selector(core, instruction, result);
        else
            flow_by_group(core, instruction, to, result);
    }
    return all;
}

/* The values that a plain copy will store in global memory, or NULL for any other instruction. */
static const uint8_t *copied_values(struct aicore *core, const struct instruction *instruction,
                                    const struct footprint *to)
{
    const struct footprint *from = &instruction->operands[0];
    return to->buffer == BUFFER_GM && to->access == ACCESS_WRITE && from != to && !from->bits &&
                   !to->bits && from->run == to->run
               ? operand_values(core, from, SCRATCH_VALUES)
               : NULL;
}

void undefined_follow(struct aicore *core, const struct instruction *instruction)
{
    const aicpu_cause *results =
        check_sources(core, instruction) ? find_results(core, instruction) : NULL;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct footprint *to = &instruction->operands[i];
        if (results && is_result(to)) {
            operand_store(core, to, results, copied_values(core, instruction, to));
            results += operand_entry_count(to);
        } else if (to->run && to->access == ACCESS_WRITE_UNDEFINED) {
            operand_fill(
                core, to,
                undefined_hooks()->cause_of(AICPU_LEFT_UNDEFINED, to->role, running_call(core)));
        } else if (to->run && to->access > ACCESS_UPDATE) {
            operand_fill(core, to, 0);
        }
    }
}
