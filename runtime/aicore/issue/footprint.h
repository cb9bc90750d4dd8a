/* footprint.h: says exactly which memory an instruction touches through one operand.
 *
 * A footprint is a run of adjacent elements, which up to three nested loops repeat:
 *
 *     for (k = 0; k < loops[2].count; k++)
 *         for (j = 0; j < loops[1].count; j++)
 *             for (i = 0; i < loops[0].count; i++)
 *                 touch `run` elements at offset + i * loops[0].stride + j * ... + k * ...
 *
 * That also puts its elements in an order. For a vector call, the run is a data block, the first
 * loop goes over the blocks of a repeat, and the second goes over the repeats. For a copy, the run
 * is a burst. Every field that is left at 0 means the plainest case.
 */
#ifndef AICPU_AICORE_ISSUE_FOOTPRINT_H
#define AICPU_AICORE_ISSUE_FOOTPRINT_H

#include "aicore/state/aicore.h"

#define FOOTPRINT_LOOPS 3

/* What an instruction does with an operand. Those from ACCESS_UPDATE on write it. */
enum access {
    ACCESS_READ,
    ACCESS_READ_INDEX,      /* its values choose addresses, so each one must be defined */
    ACCESS_UPDATE,          /* reads and then writes. In global memory, that is atomic. */
    ACCESS_WRITE,           /* with values that come from what the instruction reads */
    ACCESS_WRITE_CONSTANT,  /* with values that do not, such as zeros for padding */
    ACCESS_WRITE_UNDEFINED, /* with values that a kernel must not rely on, as in scratch space */
};

/* A set of buffers has a bit for each: IN(UB) | IN(L1). */
#define IN(buffer) (1U << BUFFER_##buffer)

struct footprint_loop {
    size_t count;   /* 0 counts as 1 */
    int64_t stride; /* in bytes */
};

struct footprint {
    const char *role; /* names the operand in messages, as in "the source" */
    const struct aicore_tensor_view *view;
    uint8_t access;     /* an enum access */
    uint8_t buffers;    /* those in which the operand may be; 0 allows any */
    uint16_t alignment; /* of the view's address, in bytes; 0 is that of its buffer */
    uint16_t bits;      /* of one element; 0 counts as 8 */
    bool may_poll;      /* for a read of global memory that the call shows to the checker itself */
    bool is_pattern;    /* for an index whose bits only choose which elements are kept */

    int64_t offset; /* in bytes, from the view's address */
    size_t run;     /* in elements; with 0, the footprint is empty and is not checked */
    struct footprint_loop loops[FOOTPRINT_LOOPS];

    /* For a gather: the byte offset of each round of the first loop, which replaces its stride. */
    const uint32_t *offsets;
    /* A bit for each element in one pass of the first loop. It applies anew to each pass. An
     * element whose bit is 0 is no part of the footprint. */
    const uint64_t *mask;
    size_t limit; /* the footprint ends after this many elements */
    size_t group; /* see FLOW_BY_GROUP in instruction.h; 0 counts as 1 */

    /* aicore_issue() sets these two. */
    enum aicore_buffer buffer;
    char *data; /* where the view's address is on the host, without `offset` */
};

/* Elements of a footprint that are adjacent both in memory and in its order. */
struct span {
    int64_t first_bit; /* from the view's address */
    size_t count;
};

/* Bytes from `start` up to `end`, counted from the view's address. */
struct extent {
    int64_t start, end;
};

/* All zeros. GCC clears a compound literal of this size with a string instruction, which takes as
 * long to start as a short vector call takes in all. A copy of this takes a few moves. */
extern __attribute__((visibility("hidden"))) const struct footprint empty_footprint;

/* Describes `run` adjacent elements in UB. */
static inline void footprint_in_ub(struct footprint *footprint, const char *role,
                                   const struct aicore_tensor_view *view, enum access access,
                                   size_t bits, size_t run)
{
    *footprint = empty_footprint;
    footprint->role = role;
    footprint->view = view;
    footprint->access = (uint8_t)access;
    footprint->buffers = IN(UB);
    footprint->bits = (uint16_t)bits;
    footprint->run = run;
}

static inline bool footprint_writes(const struct footprint *footprint)
{
    return footprint->access >= ACCESS_UPDATE;
}

static inline size_t footprint_bits(const struct footprint *footprint)
{
    return footprint->bits ? footprint->bits : 8;
}

/* The bytes that hold any bit of the span. */
static inline struct extent span_extent(const struct footprint *footprint, struct span span)
{
    const int64_t end_bit = span.first_bit + (int64_t)(span.count * footprint_bits(footprint));
    return (struct extent){ span.first_bit >> 3, (end_bit + 7) >> 3 };
}

/* Calls `visit` for each span, in order. Spans are as long as they can be. */
typedef void span_visitor(const struct footprint *footprint, struct span span, void *context);
void footprint_walk(const struct footprint *footprint, span_visitor *visit, void *context);

/* From the first byte that is touched to the last. It is empty if none is. */
struct extent footprint_extent(const struct footprint *footprint);

/* Widens the extent of one run, so that it holds the run at each of the footprint's offsets. */
struct extent footprint_add_offsets(const struct footprint *footprint, struct extent run);

/* An extent that holds the exact one. It ignores the mask and the limit, and so takes no walk. */
static inline struct extent footprint_outline(const struct footprint *footprint)
{
    struct extent extent =
        span_extent(footprint, (struct span){ footprint->offset * 8, footprint->run });
    if (footprint->offsets)
        extent = footprint_add_offsets(footprint, extent);
    if ((footprint->loops[0].count | footprint->loops[1].count | footprint->loops[2].count) <= 1)
        return extent;
    for (size_t i = footprint->offsets ? 1 : 0; i < FOOTPRINT_LOOPS; i++) {
        const struct footprint_loop loop = footprint->loops[i];
        if (loop.count > 1 && loop.stride < 0)
            extent.start += (int64_t)(loop.count - 1) * loop.stride;
        else if (loop.count > 1)
            extent.end += (int64_t)(loop.count - 1) * loop.stride;
    }
    return extent;
}

#endif
