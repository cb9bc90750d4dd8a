/* operand.h: gets and sets the causes of a whole operand, in local or in global memory.
 *
 * They come as an array in the order of the footprint. It has an entry for each byte, or for each
 * element if those are smaller. Memory has one cause for a byte, so a byte that holds several
 * elements is undefined only if all of them are.
 *
 * Every operand must have passed bounds_check().
 */
#ifndef AICPU_AICORE_UNDEFINED_OPERAND_H
#define AICPU_AICORE_UNDEFINED_OPERAND_H

#include "aicore/issue/footprint.h"
#include "aicore/undefined/shadow.h"

struct causes {
    aicpu_cause *entries;
    size_t count;
};

static inline size_t entries_per_element(const struct footprint *operand)
{
    return (footprint_bits(operand) + 7) / 8;
}

/* A quick test. Only the answer true is certain. */
bool operand_is_defined(struct aicore *core, const struct footprint *operand);

size_t operand_entry_count(const struct footprint *operand);

/* These three return the core's scratch array of the given slot. The first fills it with zeros. */
struct causes operand_blank(struct aicore *core, const struct footprint *operand, unsigned slot);
struct causes operand_load(struct aicore *core, const struct footprint *operand, unsigned slot);

/* The operand's values, with a byte for each entry. An element of one bit gives 0 or 1. */
const uint8_t *operand_values(struct aicore *core, const struct footprint *operand, unsigned slot);

/* `values` are those that will be stored, or NULL. Only global memory keeps them. */
void operand_store(struct aicore *core, const struct footprint *operand, const aicpu_cause *entries,
                   const uint8_t *values);

/* Gives a whole local operand one cause. With 0, it becomes defined. */
void operand_fill(struct aicore *core, const struct footprint *operand, aicpu_cause cause);

/* The address in its buffer of the byte that has this entry. */
uint32_t operand_address_of(const struct footprint *operand, size_t entry);

#endif
