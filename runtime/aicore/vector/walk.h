/* walk.h: takes a call of the vector unit through its repeats, strides and mask, so that the loops
 * which compute see only plain arrays.
 *
 * As on the device, a repeat reads all its sources before it writes its result.
 */
#ifndef AICPU_AICORE_VECTOR_WALK_H
#define AICPU_AICORE_VECTOR_WALK_H

#include "aicore/issue/instruction.h"
#include "aicore/vector/mask.h"

/* Computes `count` lanes, and touches nothing after them. `to` is either equal to a source whose
 * elements are as wide as its own, or apart from it. A source that the call lacks is NULL. */
typedef void lane_loop(void *to, const void *a, const void *b, size_t count, const void *context);

struct lane_job {
    lane_loop *loop;
    const void *context;
    bool reads_destination; /* the loop finds the old values in `to` */
};

/* Does the whole of a call that computes each lane from the same lane of its sources. */
void vector_map(struct aicore *core, const struct aicore_vector_call *call, struct lane_job job);

/* The parts of vector_map(), for the calls that do more. */

/* The footprint of an operand in UB that has an element for each lane. */
struct footprint vector_footprint(const struct lanes *lanes,
                                  const struct aicore_vector_operand *operand, enum access access,
                                  const char *role);

/* Room for one operand's part of a repeat. */
struct repeat {
    _Alignas(64) char bytes[REPEAT_BYTES];
};

/* Copies the used lanes of a repeat side by side. `data` is that of the operand's footprint. */
void vector_load(const struct lanes *lanes, const struct aicore_vector_operand *operand,
                 const char *data, size_t repeat, struct repeat *values);

/* Copies the enabled lanes of a repeat back. */
void vector_store(const struct lanes *lanes, const struct aicore_vector_operand *operand,
                  char *data, size_t repeat, const struct repeat *values);

#endif
