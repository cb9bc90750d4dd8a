/* buffers.h: a core's local memory. Each hardware buffer is an array on the host's heap, which is
 * allocated when the core first uses it. */
#ifndef AICPU_AICORE_MEMORY_BUFFERS_H
#define AICPU_AICORE_MEMORY_BUFFERS_H

#include "aicore/state/aicore.h"

/* The largest UB of any product. */
#define MAX_UB_BYTES ((size_t)256 << 10)

/* How many Matmul objects of one core can each keep a tile. */
#define MAX_MATMUL_OBJECTS 8

/* Working arrays that the model needs, and that kernels cannot see. */
enum {
    SCRATCH_VECTOR, /* the results of a reduction, or the pattern of GatherMask */
    SCRATCH_A,      /* the inputs of a matrix product, as floats */
    SCRATCH_B,
    SCRATCH_PRODUCT, /* the strip of B that the loops of a product are at */
    SCRATCH_SUMS,
    SCRATCH_SPARSE_INDEX, /* the hardware's buffer for the indices of a sparse B */
    SCRATCH_OFFSETS,      /* of the elements that a gather or a sort reads */
    SCRATCH_STAGED,       /* its result, before that is stored */
    SCRATCH_WRITERS,      /* for rearrange/aliasing.c */
    SCRATCH_TAGS,         /* see tag.c */
    SCRATCH_LIFETIMES,    /* for the checker, like the next two; see lifetime.c */
    SCRATCH_RUNNING,      /* see issue/running_products.c */
    SCRATCH_WITHHELD,     /* see issue/withheld.c */
    SCRATCH_SHADOW,       /* this and the next five are for undefined/ */
    SCRATCH_CAUSES,
    SCRATCH_OTHER_CAUSES,
    SCRATCH_RESULT_CAUSES,
    SCRATCH_VALUES,
    SCRATCH_OWN_VALUES,
    SCRATCH_TILES, /* the first of the arrays in which Matmul objects keep their latest tile */
    SCRATCH_SLOTS = SCRATCH_TILES + MAX_MATMUL_OBJECTS
};

/* Kernels name a logical position, such as VECIN. This is the buffer in which it lies, on the
 * product of the running kernel. On the host, that is dav-2201. */
enum aicore_buffer buffer_of(enum aicore_position position);

static inline bool view_has_memory(const struct aicore_tensor_view *view)
{
    return view->position == AICORE_POSITION_GM ? view->address != 0
                                                : view->address < AICORE_NO_ADDRESS;
}

const char *buffer_name(enum aicore_buffer buffer);
size_t buffer_capacity(unsigned arch, enum aicore_buffer buffer);
size_t buffer_alignment(enum aicore_buffer buffer);

/* Gives bytes what local memory holds before a kernel writes it. */
void fill_as_fresh(void *at, size_t size);

/* Where address 0 of the buffer is on the host. The core may then touch it up to `end`. */
char *buffer_reach(struct aicore *core, enum aicore_buffer buffer, size_t end);

/* The same for all of the buffer. That makes the next core slower to start. */
static inline char *buffer_base(struct aicore *core, enum aicore_buffer buffer)
{
    return buffer_reach(core, buffer, SIZE_MAX);
}

/* Returns space for `count` 32-bit values. The contents stay, unless the array has to grow. */
void *scratch_array(struct aicore *core, unsigned which, size_t count);

/* Passes the memory of a core that has ended to a later core. */
void local_memory_release(struct aicore *core);

#endif
