/* source.h: takes the source of a reduction through its repeats, strides and mask. */
#ifndef AICPU_AICORE_REDUCE_SOURCE_H
#define AICPU_AICORE_REDUCE_SOURCE_H

#include "aicore/simd/reduce.h"
#include "aicore/vector/walk.h"

struct source {
    struct reduction how;
    const struct lanes *lanes;
    const struct aicore_vector_operand *operand;
    const char *data; /* the caller sets this, once it has issued the instruction */
};

/* Also checks the strides. The lanes must have a repeat. */
void source_open(struct source *source, const struct aicore *core,
                 const struct aicore_vector_call *call, const struct lanes *lanes,
                 enum aicore_reduction kind);

/* Whether each repeat is 256 adjacent bytes that follow those of the one before. */
bool source_is_contiguous(const struct source *source);

/* How many lanes are enabled in the first repeat. */
size_t source_enabled_lanes(const struct source *source);

/* Copies `count` repeats side by side. A lane that is not enabled gets the identity. */
void source_load(const struct source *source, size_t first, size_t count, struct repeat *to);

/* Reduces each `width` lanes of every repeat, as reduce_groups() does. Only a width of a whole
 * repeat may have indexes. */
void source_reduce(const struct source *source, size_t width, char *results, uint32_t *indexes);

/* Finds the extreme among the results of whole repeats. Its index counts the lanes of all repeats.
 */
struct reduction_register source_find_extreme(const struct source *source, const char *results);

#endif
