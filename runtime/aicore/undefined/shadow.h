/* shadow.h: remembers which bytes of a core's local memory are undefined, and why.
 *
 * Each data block is in one of three states. It starts as untouched. It is defined when all of its
 * bytes are. Otherwise it is mixed, and only then does it have a cause for each byte. So a defined
 * tile costs one bit for each block.
 *
 * A kernel can write local memory unseen, through a pointer that it got from operator(). So bytes
 * count as unwritten only while they also hold the value that fresh memory has.
 */
#ifndef AICPU_AICORE_UNDEFINED_SHADOW_H
#define AICPU_AICORE_UNDEFINED_SHADOW_H

#include "aicore/state/aicore.h"

/* The compare register is followed as one more buffer, of one block, which starts as defined. */
#define SHADOW_COMPARE_REGISTER BUFFER_KINDS

/* Bytes of one local buffer. */
struct local_range {
    enum aicore_buffer buffer;
    size_t address, size;
};

/* The quick test. It is false if any block that the range touches is not wholly defined. The range
 * may run past the end of its buffer. */
bool local_is_defined(struct aicore *core, struct local_range range);

/* Gets the cause of each byte. An unwritten one gets a cause that names the running call. */
void local_load_causes(struct aicore *core, struct local_range range, aicpu_cause *causes);

/* Sets the cause of each byte. */
void local_store_causes(struct aicore *core, struct local_range range, const aicpu_cause *causes);

/* Gives all bytes one cause. With 0, they become defined. */
void local_fill_causes(struct aicore *core, struct local_range range, aicpu_cause cause);

static inline const struct aicpu_undefined_hooks *undefined_hooks(void)
{
    return &aicore_check_hooks()->undefined;
}

static inline struct aicpu_core_call running_call(const struct aicore *core)
{
    return (struct aicpu_core_call){ core->call, core->caller };
}

/* The first of the causes that is not 0, or 0. */
static inline aicpu_cause any_cause(const aicpu_cause *causes, size_t count)
{
    aicpu_cause any = 0;
#pragma omp simd reduction(| : any)
    for (size_t i = 0; i < count; i++)
        any |= causes[i];
    while (any && !*causes)
        causes++;
    return any ? *causes : 0;
}

/* The first of the causes if none of them is 0, and otherwise 0. */
static inline aicpu_cause common_cause(const aicpu_cause *causes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!causes[i])
            return 0;
    return causes[0];
}

static inline void fill_causes(aicpu_cause *causes, size_t count, aicpu_cause cause)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        causes[i] = cause;
}

#endif
