#include "aicore/hazard/stamps.h"

#include <stdlib.h>
#include <string.h>

#include "aicore/state/aicore.h"

#define SLOT_BITS 5
#define SLOTS (1U << SLOT_BITS)

/* A slot of the root is 1 << ROOT_SHIFT bytes wide. */
#define ROOT_SHIFT 15

#define CHUNK_BYTES ((size_t)60 << 10)

struct pool_chunk {
    struct pool_chunk *next;
    char bytes[CHUNK_BYTES];
};

struct stamp_node {
    uint64_t latest;              /* of all stamps in and below this node */
    struct stamp_node **children; /* one for each slot; NULL until a slot is stamped in part */
    uint64_t slots[SLOTS];
};

void *node_pool_take(struct node_pool *pool, size_t size)
{
    if (pool->left < size) {
        aicore_services->cancel_disable();
        struct pool_chunk *chunk = malloc(sizeof *chunk);
        if (chunk) {
            chunk->next = pool->chunks;
            *pool = (struct node_pool){ chunk, CHUNK_BYTES };
        }
        aicore_services->cancel_enable();
        AICORE_REQUIRE(chunk, "the host has no memory left");
    }
    pool->left -= size;
    return memset(pool->chunks->bytes + pool->left, 0, size);
}

/* This keeps one chunk, which is all that most cores need. */
void node_pool_empty(struct node_pool *pool)
{
    if (!pool->chunks)
        return;
    for (struct pool_chunk *next; (next = pool->chunks->next); pool->chunks = next)
        free(pool->chunks);
    pool->left = CHUNK_BYTES;
}

static struct stamp_node **child_of(struct stamp_node *node, struct node_pool *pool, uint32_t slot)
{
    if (!node->children)
        node->children = node_pool_take(pool, sizeof(struct stamp_node *[SLOTS]));
    return &node->children[slot];
}

/* In both walks, `start` and `end` count from the node's first byte. */
static void set(struct stamp_node **link, struct node_pool *pool, unsigned shift, uint32_t start,
                uint32_t end, uint64_t stamp)
{
    for (;; shift -= SLOT_BITS) {
        struct stamp_node *node = *link ? *link : (*link = node_pool_take(pool, sizeof **link));
        node->latest = stamp;
        const uint32_t width = 1U << shift, head = start & (width - 1), tail = end & (width - 1);
        const uint32_t first = start >> shift, last = end >> shift;
        for (uint32_t slot = first + (head != 0); slot < last; slot++)
            node->slots[slot] = stamp;
        if (head && first < last)
            set(child_of(node, pool, first), pool, shift - SLOT_BITS, head, width, stamp);
        if (!tail)
            return;
        link = child_of(node, pool, last);
        start = first == last ? head : 0;
        end = tail;
    }
}

void stamps_set(struct stamp_node **map, struct node_pool *pool, uint32_t start, uint32_t end,
                uint64_t stamp)
{
    set(map, pool, ROOT_SHIFT, start, end, stamp);
}

static uint64_t latest(const struct stamp_node *node, unsigned shift, uint32_t start, uint32_t end,
                       uint64_t floor)
{
    if (end - start == SLOTS << shift)
        return node->latest;
    const uint32_t width = 1U << shift;
    for (uint32_t slot = start >> shift, at = slot << shift; at < end; slot++, at += width) {
        floor = node->slots[slot] > floor ? node->slots[slot] : floor;
        const struct stamp_node *child = node->children ? node->children[slot] : NULL;
        if (child && child->latest > floor)
            floor = latest(child, shift - SLOT_BITS, start > at ? start - at : 0,
                           end - at < width ? end - at : width, floor);
    }
    return floor;
}

uint64_t stamps_latest(const struct stamp_node *map, uint32_t start, uint32_t end, uint64_t floor)
{
    return map && map->latest > floor ? latest(map, ROOT_SHIFT, start, end, floor) : floor;
}
