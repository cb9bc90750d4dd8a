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

/* A call that has been issued. Its operands are the destination, and then the sources. */
struct issued_call {
    struct lanes lanes;
    size_t count; /* of the operands */
    const struct aicore_vector_operand *operands[3];
    struct footprint footprints[3];
    bool is_one_run; /* the lanes of each operand are side by side */
    bool is_staged;  /* the mask has gaps, or a result may overwrite the source of another lane */
};

/* The first half of the long way (see rows.h). It returns false if the call has no lane to compute.
 * `arithmetic` is for struct instruction, and may be NULL. */
bool vector_issue(struct aicore *core, const struct aicore_vector_call *call,
                  bool reads_destination, const struct elementwise_job *arithmetic,
                  struct issued_call *issued);

/* The second half. */
void vector_compute(const struct issued_call *issued, struct lane_job job);

/* The footprint of an operand in UB that has an element for each lane. */
struct footprint vector_footprint(const struct lanes *lanes,
                                  const struct aicore_vector_operand *operand, enum access access,
                                  const char *role);

/* The same in place, which is quicker than assigning the result of vector_footprint(). */
void vector_describe(struct footprint *footprint, const struct lanes *lanes,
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
