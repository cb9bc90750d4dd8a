/* copy.h: the tasks that copy and fill memory. */
#ifndef AICPU_CORE_MEMORY_COPY_H
#define AICPU_CORE_MEMORY_COPY_H

#include <acl/acl_rt_types.h>

#include "core/stream/stream.h"

/* `rows` runs of `width` bytes. With no source, it repeats the pattern instead. */
struct aicpu_copy {
    void *destination;
    const void *source;
    size_t width;
    size_t rows;
    size_t destination_pitch;
    size_t source_pitch;
    uint32_t pattern;
    /* Unless it is 0, one row is combined with what the destination holds: see reduce.h. */
    aclrtReduceKind reduction;
    aclDataType type;
    /* For observers. Set when it runs: a copy that nobody waits for cannot use pageable memory. */
    bool needs_pinned_source;
    bool needs_pinned_destination;
};

/* Copies on the calling thread. */
aclError aicpu_copy_now(const struct aicpu_copy *copy);

aclError aicpu_copy_submit(struct aicpu_stream *stream, const struct aicpu_copy *copy);

/* For one row. Takes the source's bytes at once, and queues only their delivery. */
aclError aicpu_copy_submit_staged(struct aicpu_stream *stream, const struct aicpu_copy *copy);

/* Waits for the stream's earlier tasks, and copies before its later ones. */
aclError aicpu_copy_in_order(struct aicpu_stream *stream, const struct aicpu_copy *copy);

#endif
