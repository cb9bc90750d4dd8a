/* stamps.h: a map from the bytes of one region of memory to the latest access of each.
 *
 * A stamp is a number that grows with time. The map is a tree with 32 slots in each node, which are
 * 32 KiB, 1 KiB, a data block and a byte wide. An access stamps the widest slots that it covers. So
 * a whole tile takes a few stores, and a single lane is still exact. A byte's stamp is the largest
 * on its path, so older stamps further down never need to be cleared.
 */
#ifndef AICPU_AICORE_HAZARD_STAMPS_H
#define AICPU_AICORE_HAZARD_STAMPS_H

#include <stddef.h>
#include <stdint.h>

#define REGION_BYTES (UINT32_C(1) << 20)

/* Gives out zeroed memory, which can only be taken back all at once. It starts as all zeros. */
struct node_pool {
    struct pool_chunk *chunks;
    size_t left; /* in the first chunk */
};

/* Fails the task if the host has no memory. */
void *node_pool_take(struct node_pool *pool, size_t size);
void node_pool_empty(struct node_pool *pool);

/* An empty map is NULL. */
struct stamp_node;

/* Stamps the bytes from `start` up to `end`. No stamp in the map may be larger. */
void stamps_set(struct stamp_node **map, struct node_pool *pool, uint32_t start, uint32_t end,
                uint64_t stamp);

/* Returns the largest stamp of those bytes, or `floor` if that is larger. */
uint64_t stamps_latest(const struct stamp_node *map, uint32_t start, uint32_t end, uint64_t floor);

#endif
