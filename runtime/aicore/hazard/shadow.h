/* shadow.h: for each byte that a core has touched, its latest access of each kind by each pipe.
 *
 * The latest is enough. A flag or a barrier that orders it also orders the pipe's earlier accesses.
 */
#ifndef AICPU_AICORE_HAZARD_SHADOW_H
#define AICPU_AICORE_HAZARD_SHADOW_H

#include "aicore/hazard/stamps.h"
#include "aicore/issue/footprint.h"

enum use {
    USE_READ,
    USE_WRITE,
    USE_ATOMIC, /* an atomic store to global memory */
    USES
};

/* The accesses of one kind by one pipe are a track. A set of tracks has a bit for each. */
#define TRACKS (PIPES * USES)

static inline unsigned track_of(enum pipe pipe, enum use use)
{
    return pipe * USES + use;
}

#define REGION_BUCKETS 256

/* A local buffer is one region. Global memory has one for each MiB that the core has touched. */
struct region {
    struct stamp_node *maps[TRACKS];
    uint64_t number;
    struct region *next; /* in its bucket */
};

/* The accesses of one track to global memory that are not in its maps yet. Most kernels read some
 * tensors and write others, so nothing ever looks for these. */
struct backlog {
    struct unstamped *list; /* NULL until it is first needed */
    size_t count;
    uint64_t start, end; /* they all lie between these addresses */
};

/* It starts as all zeros. */
struct shadow {
    struct region local[BUFFER_KINDS];
    struct region *global[REGION_BUCKETS];
    struct backlog backlogs[TRACKS];
    struct node_pool local_pool, global_pool;
    uint32_t tracks[BUFFER_KINDS]; /* those that this core has stamped in each buffer */
};

/* For a new core, whose stamps will all be larger. Local buffers keep the old ones. */
void shadow_restart(struct shadow *shadow);

/* These take an operand that has passed bounds_check(). */

void shadow_stamp(struct shadow *shadow, const struct footprint *operand, unsigned track,
                  uint64_t stamp);

/* Returns the largest stamp of the operand's bytes, or `floor` if that is larger. */
uint64_t shadow_latest(struct shadow *shadow, const struct footprint *operand, unsigned track,
                       uint64_t floor);

/* Returns the address of a byte that has the stamp which shadow_latest() gave. This is slow. */
uint64_t shadow_locate(struct shadow *shadow, const struct footprint *operand, unsigned track,
                       uint64_t stamp);

#endif
