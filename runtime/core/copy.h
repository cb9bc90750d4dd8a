/* copy.h: the task that copies memory. */
#ifndef AICPU_CORE_COPY_H
#define AICPU_CORE_COPY_H

#include "core/stream.h"

struct aicpu_copy {
    void *destination;
    const void *source;
    size_t size;
};

/* Copies on the calling thread. */
aclError aicpu_copy_now(const struct aicpu_copy *copy);

aclError aicpu_copy_submit(struct aicpu_stream *stream, const struct aicpu_copy *copy);

/* Takes the source's bytes at once, and queues only their delivery. */
aclError aicpu_copy_submit_staged(struct aicpu_stream *stream, const struct aicpu_copy *copy);

/* Waits for the stream's earlier tasks, and copies before its later ones. */
aclError aicpu_copy_in_order(struct aicpu_stream *stream, const struct aicpu_copy *copy);

#endif
