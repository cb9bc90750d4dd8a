/* shape.c: keeps one copy of each ShapeInfo that a kernel has given to a tensor. Kernels copy
 * tensors all the time, and a shape is twice as large as the rest of one. */
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "aicore/state/aicore.h"

#define RECENT_SHAPES 16

static int compare_shapes(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct aicore_shape));
}

/* Returns NULL if memory has run out. */
static const struct aicore_shape *intern_shape(const struct aicore_shape *shape)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *all;
    pthread_mutex_lock(&lock);
    struct aicore_shape **found = tfind(shape, &all, compare_shapes);
    struct aicore_shape *kept = found ? *found : malloc(sizeof *kept);
    if (kept && !found) {
        *kept = *shape;
        if (!aicore_services->intern(kept, &all, compare_shapes)) {
            free(kept);
            kept = NULL;
        }
    }
    pthread_mutex_unlock(&lock);
    return kept;
}

const struct aicore_shape *aicpu_abi_core_keep_shape(const struct aicore_shape *shape)
{
    /* A kernel may set the same shapes in its inner loop, so a repeat must take no lock. */
    static _Thread_local const struct aicore_shape *recent[RECENT_SHAPES];
    static _Thread_local unsigned misses;
    AICORE_ENTER("SetShapeInfo");
    AICORE_REQUIRE(shape->dims <= AICORE_MAX_DIMS && shape->original_dims <= AICORE_MAX_DIMS,
                   "a shape has at most %d dimensions", AICORE_MAX_DIMS);
    for (unsigned i = 0; i < RECENT_SHAPES; i++)
        if (recent[i] && compare_shapes(recent[i], shape) == 0)
            return recent[i];
    aicore_services->cancel_disable();
    const struct aicore_shape *kept = intern_shape(shape);
    aicore_services->cancel_enable();
    AICORE_REQUIRE(kept, "the host has no memory left");
    return recent[misses++ % RECENT_SHAPES] = kept;
}
